#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"
#include "ui/tools/handles.h"
#include "ui/tools/snapping.h"

namespace throng::ui {
namespace {

constexpr std::size_t mostArrows = 60;

/// The cosine of 20 degrees. An outline that turns by less is a curve.
constexpr double straightestCorner = 0.94;

bool isCorner(const Ring& ring, std::size_t i) {
    const Vec2 before = ring[(i + ring.size() - 1) % ring.size()];
    const Vec2 after = ring[(i + 1) % ring.size()];
    return dot(unit(ring[i] - before, {}), unit(after - ring[i], {})) < straightestCorner;
}

/// The point that snaps: the corner nearest to the grip, or the middle of what has no corners.
Vec2 anchorOf(const Actor& actor, Vec2 grip) {
    std::optional<Vec2> nearest;
    for (const Ring* ring : ringsOf(actor))
        for (std::size_t i = 0; i < ring->size(); ++i)
            if (isCorner(*ring, i) && (!nearest || distance((*ring)[i], grip) < distance(*nearest, grip)))
                nearest = (*ring)[i];
    if (const Segment* span = spanOf(actor))
        nearest = distance(span->from, grip) < distance(span->to, grip) ? span->from : span->to;
    if (const auto* underlay = actor.as<Underlay>(); underlay && !underlay->lines.empty())
        nearest = underlay->position;
    return nearest.value_or(boundsOf(actor).centre());
}

Proposal sending(const std::vector<Actor>& walkers, const Actor& goal, const Pointer& pointer,
                 const Stage& stage) {
    const StackEnd end = pointer.shift() ? StackEnd::Bottom : StackEnd::Top;
    const bool hasGoals = std::any_of(walkers.begin(), walkers.end(),
                                      [](const Actor& actor) { return !intentOf(actor)->goals.empty(); });
    const QString label = !hasGoals              ? Text::tr("Go to %1")
                          : end == StackEnd::Top ? Text::tr("Go to %1 first (Shift: last)")
                                                 : Text::tr("Go to %1 last");
    Sketch sketch{.label = label.arg(labelOf(goal))};
    if (!goal.as<Agent>())
        sketch.ghosts = {goal};
    const auto startOf = [&](const Actor& walker) {
        const Pose* pose = stage.isLive() ? stage.poseOf(walker.id) : nullptr;
        return pose ? pose->position : boundsOf(walker).centre();
    };
    for (const Actor& walker : std::span(walkers).first(std::min(walkers.size(), mostArrows)))
        sketch.arrows.push_back({startOf(walker), pointer.place});
    return {.sketch = sketch, .finish = [&document = stage.document, id = goal.id, end] {
                document.apply(Text::tr("Give Goal"), sentTo(document.selectedActors(), id, end));
            }};
}

} // namespace

Drag movingSelection(ActorId grabbed, const Pointer& start, const Stage& stage, const ToolOptions& options) {
    const std::vector<Actor> actors = stage.movableSelection();
    const auto held =
        std::find_if(actors.begin(), actors.end(), [&](const Actor& a) { return a.id == grabbed; });
    if (held == actors.end())
        return {};
    const Vec2 anchor = anchorOf(*held, start.place);
    const bool areWalkers =
        std::all_of(actors.begin(), actors.end(), [](const Actor& a) { return intentOf(a); });

    const bool takeGoals = areWalkers && std::ranges::none_of(actors, [&](const Actor& actor) {
                               return pathOf(actor) || isBouncing(actor, stage.document.scene());
                           });

    return [=, &stage, snap = Snapper{stage, options, true}](const Pointer& pointer) {
        // Someone who stands in a region can be moved about in it.
        const Actor* goal = takeGoals && !pointer.isFree()
                                ? stage.document.find(stage.pick(pointer.place, Stage::Pick::NewGoals))
                                : nullptr;
        if (goal && !(polygonOf(*goal) && contains(*polygonOf(*goal), start.place)))
            return sending(actors, *goal, pointer, stage);

        Vec2 offset = snap.carried(anchor, start, pointer) - anchor;
        if (pointer.shift())
            (std::abs(offset.x) < std::abs(offset.y) ? offset.x : offset.y) = 0;
        Proposal proposal{{.label = Text::tr("%1, %2").arg(metresText(offset.x), metresText(offset.y))}};
        Edit edit = moved(actors, offset);
        if (areWalkers && stage.isLive()) {
            // They walk on until it is clear that they are to be moved, and not sent somewhere.
            for (const Edit::Put& put : edit.put)
                proposal.sketch.ghosts.push_back(put.actor);
            proposal.finish = [&document = stage.document, edit] { document.apply(Text::tr("Move"), edit); };
        } else {
            proposal.step = Text::tr("Move");
            proposal.preview = std::move(edit);
        }
        return proposal;
    };
}

} // namespace throng::ui
