#include "ui/document/actor_kinds.h"
#include "ui/document/paths.h"
#include "ui/document/text.h"
#include "ui/tools/corner_tool.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

/// A hand wobbles by about this many pixels, and no walker turns within this many metres.
constexpr double wobble = 14;
constexpr double tightestTurn = 0.3;

/// In m/s. Someone slower is taken to be at rest.
constexpr double leastPace = 0.3;

class PathTool : public CornerTool {
public:
    PathTool(Stage& stage, const ToolOptions& options, PinAndAmend pin)
        : CornerTool(stage, options), _pin(std::move(pin)) {}

protected:
    Form form() const override { return Form::Line; }

    Drag dragFrom(const Pointer& start) override {
        if (hasCorners())
            return CornerTool::dragFrom(start);
        _outset = outsetAt(start);
        return [this, start,
                stroke = Ring{_outset.place.value_or(start.place)}](const Pointer& pointer) mutable {
            stroke.push_back(pointer.place);
            if (lengthOf(stroke) * _stage.framing.scale < wobble)
                return asClick(start);
            const Path path = pathOn(smoothed(stroke, std::max(wobble / _stage.framing.scale, tightestTurn)));
            return Proposal{.sketch = sketchOf(path), .finish = [this, path] { give(path); }};
        };
    }

    Sketch sketchOf(const Ring& corners) const override {
        if (corners.size() > 1)
            return sketchOf(pathThrough(corners));
        const Outset outset = outsetAt(pointer());
        if (outset.person == 0)
            return {.ghosts = {{0, {}, Agent{.position = corners[0], .radius = _options.pathRadius}}}};
        return {.label = Text::tr("Draw the way of %1").arg(outset.name)};
    }

    void take(const Ring& corners) override { give(pathThrough(corners)); }

private:
    /// Who is to walk the path, and how they are when it begins.
    struct Outset {
        double time = 0;
        double radius = 0;
        bool isAtRest = true;
        ActorId person = 0;
        QString name = {};
        std::optional<Vec2> place = {};
    };

    Outset outsetAt(const Pointer& pointer) const {
        const double time = _stage.frame().time;
        const ActorId id = pointer.isFree() ? 0 : _stage.pick(pointer.place, Stage::Pick::Unlocked);
        const Pose* pose = _stage.poseOf(id);
        const CastMember* member = pose ? &(*_stage.frame().cast)[pose->member] : nullptr;
        // A pinned person is also picked by their path, far from where they are.
        if (!pose || distance(pose->position, pointer.place) > member->radius + wobble / _stage.framing.scale)
            return {time, _options.pathRadius, !_options.pathPassesThrough};
        const Actor* actor = document().find(id);
        const double entrance = !actor           ? 0
                                : pathOf(*actor) ? pathOf(*actor)->keys().front().time
                                                 : intentOf(*actor)->startTime;
        return {std::max(time, entrance), member->radius, length(pose->velocity) < leastPace, id,
                toQt(member->name),       pose->position};
    }

    Path pathOn(const Ring& line) const {
        return pathAlong(line,
                         {_outset.time, _options.pathSpeed, _outset.isAtRest, !_options.pathPassesThrough});
    }

    Path pathThrough(Ring corners) const {
        corners.front() = _outset.place.value_or(corners.front());
        return pathOn(curveThrough(corners));
    }

    Agent walkerOf(const Path& path) const {
        return {.position = path.keys().front().position,
                .radius = _outset.radius,
                .path = path,
                .leavesAtEnd = _options.pathPassesThrough};
    }

    Sketch sketchOf(const Path& path) const {
        if (path.empty())
            return {};
        const QString end = timeText(path.keys().back().time, document().scene().settings.frameRate);
        return {.ghosts = {{0, {}, walkerOf(path)}},
                .label = Text::tr("%1, there at %2").arg(metresText(lengthOf(lineOf(path))), end)};
    }

    void give(const Path& path) const {
        if (path.empty() || path.keys().back().time > latestTime)
            return;
        const auto amend = [path, leaves = _options.pathPassesThrough](Agent& agent) {
            agent.path = spliced(agent.path, path);
            agent.leavesAtEnd = leaves;
        };
        const Actor* found = document().find(_outset.person);
        if (_outset.person == 0) {
            add(Text::tr("Hero"), walkerOf(path));
        } else if (found && (pathOf(*found) || !(_stage.isLive() || _stage.isPreRolled()))) {
            Actor actor = *found;
            amend(*actor.as<Agent>());
            document().apply(Text::tr("Draw Path"), putting({actor}));
            document().select({actor.id});
        } else {
            _pin(_outset.person, amend);
        }
    }

    PinAndAmend _pin;
    Outset _outset;
};

} // namespace

std::unique_ptr<Tool> pathTool(Stage& stage, const ToolOptions& options, PinAndAmend pin) {
    return std::make_unique<PathTool>(stage, options, std::move(pin));
}

} // namespace throng::ui
