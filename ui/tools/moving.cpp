#include "ui/canvas/traces.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/level_edits.h"
#include "ui/document/links.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"
#include "ui/tools/handles.h"
#include "ui/tools/snapping.h"

namespace throng::ui {
namespace {

constexpr std::size_t mostArrows = 60;
constexpr std::size_t mostBadges = 30;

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
    if (const auto* link = actor.as<Link>())
        nearest = link->spiral ? link->spiral->centre : middleOf(link->from.edge);
    if (const auto* underlay = actor.as<Underlay>(); underlay && !underlay->lines.empty())
        nearest = underlay->position;
    return nearest.value_or(boundsOf(actor).centre());
}

/// The goals of other levels that are in view, those of the nearest levels first. None covers another.
std::vector<ActorId> goalsElsewhere(const Stage& stage) {
    const Document& document = stage.document;
    std::multimap<double, const Actor*> byHeight;
    for (const Actor& actor : document.scene().actors)
        if (actor.as<Goal>() && !actor.hidden && !document.isInHand(actor) &&
            !document.find(document.levelMeant(actor.level))->hidden &&
            stage.framing.visible().contains(boundsOf(actor).centre()))
            byHeight.emplace(
                std::abs(elevationOf(document, actor.level) - elevationOf(document, document.level())),
                &actor);
    std::vector<ActorId> goals;
    for (const auto& entry : byHeight) {
        const auto covers = [&](ActorId other) {
            return distance(*stage.placeOf(other), *stage.placeOf(entry.second->id)) * stage.framing.scale <
                   2 * badgeRadius;
        };
        if (goals.size() < mostBadges && std::ranges::none_of(goals, covers))
            goals.push_back(entry.second->id);
    }
    return goals;
}

/// A badge lies over the level in hand, but gives way to a goal of that level which is in the same place.
const Actor* goalAt(const Stage& stage, Vec2 place, std::span<const ActorId> badges) {
    const Actor* here = stage.document.find(stage.pick(place, Stage::Pick::NewGoals));
    for (const ActorId id : badges)
        if (distance(*stage.placeOf(id), place) * stage.framing.scale <= badgeRadius &&
            !(here &&
              distance(*stage.placeOf(here->id), *stage.placeOf(id)) * stage.framing.scale < badgeRadius))
            return stage.document.find(id);
    return here;
}

Proposal sending(const std::vector<Actor>& walkers, const Actor& goal, const Pointer& pointer,
                 const Stage& stage) {
    const StackEnd end = pointer.shift() ? StackEnd::Bottom : StackEnd::Top;
    const bool hasGoals = std::any_of(walkers.begin(), walkers.end(),
                                      [](const Actor& actor) { return !intentOf(actor)->goals.empty(); });
    const QString label = !hasGoals              ? Text::tr("Go to %1")
                          : end == StackEnd::Top ? Text::tr("Go to %1 first (Shift: last)")
                                                 : Text::tr("Go to %1 last");
    const ActorId level = stage.levelOf(goal.id);
    Sketch sketch{
        .label = label.arg(level == stage.document.level()
                               ? labelOf(goal)
                               : Text::tr("%1 on %2").arg(labelOf(goal), levelName(stage.document, level)))};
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

Proposal shifting(std::vector<Actor> actors, Vec2 offset, ActorId startLevel, const Stage& stage) {
    Document& document = stage.document;
    Proposal proposal{{.label = Text::tr("%1, %2").arg(metresText(offset.x), metresText(offset.y))}};
    if (const ActorId level = document.level(); level != startLevel) {
        proposal.sketch.label = Text::tr("Move to %1").arg(levelName(document, level));
        for (Actor& actor : actors)
            putOnLevel(actor, level, elevationOf(document, level) - elevationOf(document, actor.level));
    }
    Edit edit = moved(actors, offset);
    if (stage.isLive() && std::ranges::all_of(actors, [](const Actor& actor) { return intentOf(actor); })) {
        // They walk on until it is clear that they are to be moved, and not sent somewhere.
        for (const Edit::Put& put : edit.put) {
            const Pose* pose = pathOf(put.actor) ? stage.poseOf(put.actor.id) : nullptr;
            proposal.sketch.ghosts.push_back(pose ? Actor{0,
                                                          {},
                                                          Agent{.position = pose->position + offset,
                                                                .radius = put.actor.as<Agent>()->radius}}
                                                  : put.actor);
        }
        proposal.finish = [&document, edit] { document.apply(Text::tr("Move"), edit); };
        return proposal;
    }
    if (actors.size() == 1 && !isOnOneLevel(actors[0]))
        proposal.sketch.fault = verdictOn(document, edit.put[0].actor).fault;
    proposal.step = Text::tr("Move");
    proposal.preview = std::move(edit);
    return proposal;
}

} // namespace

Drag movingSelection(ActorId grabbed, const Pointer& start, const Stage& stage, const ToolOptions& options) {
    const std::vector<Actor> actors = stage.movableSelection();
    const auto held =
        std::find_if(actors.begin(), actors.end(), [&](const Actor& a) { return a.id == grabbed; });
    if (held == actors.end())
        return {};
    if (actors.size() == 1 && held->as<Camera>())
        return movingCamera(*held, start, stage, options);
    const Vec2 anchor = anchorOf(*held, start.place);
    const bool snaps = !isApproved(*held); // their start is nowhere in particular
    const bool areWalkers =
        std::all_of(actors.begin(), actors.end(), [](const Actor& a) { return intentOf(a); });

    const bool takeGoals = areWalkers && std::ranges::none_of(actors, [&](const Actor& actor) {
                               return pathOf(actor) || isBouncing(actor, stage.document.scene());
                           });

    const bool carries =
        stage.document.levels().size() > 1 && std::ranges::all_of(actors, [](const Actor& actor) {
            return isOnOneLevel(actor) && !actor.as<Area>();
        });

    return [=, &stage, level = stage.document.level(),
            snap = Snapper{stage, options, true}](const Pointer& pointer) {
        const bool seeksGoal = takeGoals && !pointer.isFree();
        const std::vector<ActorId> badges = seeksGoal ? goalsElsewhere(stage) : std::vector<ActorId>();
        const Actor* goal = seeksGoal ? goalAt(stage, pointer.place, badges) : nullptr;
        // Someone who stands in a region can be moved about in it.
        if (goal && stage.levelOf(goal->id) == level && polygonOf(*goal) &&
            contains(*polygonOf(*goal), start.place))
            goal = nullptr;

        Vec2 offset =
            snaps ? snap.carried(anchor, start, pointer) - anchor : tidied(pointer.place - start.place);
        if (pointer.shift())
            (std::abs(offset.x) < std::abs(offset.y) ? offset.x : offset.y) = 0;
        // What is dropped on the list of levels goes straight up or down.
        if (stage.document.level() != level && !stage.framing.visible().contains(pointer.place)) {
            offset = {};
            goal = nullptr;
        }
        Proposal proposal = goal ? sending(actors, *goal, pointer, stage)
                                 : shifting(actors, offset, carries ? level : stage.document.level(), stage);
        proposal.sketch.elsewhere = badges;
        proposal.carries = carries;
        return proposal;
    };
}

} // namespace throng::ui
