#include "geometry/portable_math.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/goal_edits.h"
#include "ui/document/text.h"
#include "ui/tools/corner_tool.h"
#include "ui/tools/snapping.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

const Actor* goalFor(const Document& document, Vec2 point, bool takesSelected) {
    for (const ActorId id : document.selection())
        if (const Actor* actor = document.find(id);
            takesSelected && actor->as<Goal>() && !actor->locked && document.isInHand(*actor))
            return actor;
    return goalNearest(document, point);
}

Sketch lackOfGoal() {
    return {.label = Text::tr("Add a goal first")};
}

class QueueTool : public CornerTool {
public:
    using CornerTool::CornerTool;

protected:
    Form form() const override { return Form::Line; }

    Drag dragFrom(const Pointer& start) override {
        if (!hasCorners())
            _takesSelected = start.shift();
        return CornerTool::dragFrom(start);
    }

    Sketch sketchOf(const Ring& corners) const override {
        const bool isHovering = corners.size() == 1;
        const Actor* goal =
            goalFor(document(), corners.front(), isHovering ? pointer().shift() : _takesSelected);
        if (!goal)
            return lackOfGoal();
        const Ring line = queueOutside(*goal, corners);
        Sketch sketch = measured(line, Goal{.shape = goal->as<Goal>()->shape, .queue = line});
        sketch.label = Text::tr("Queue for %1").arg(labelOf(*goal));
        return sketch;
    }

    void take(const Ring& corners) override {
        const Actor* goal = goalFor(document(), corners.front(), _takesSelected);
        if (!goal)
            return;
        const ActorId id = goal->id;
        document().apply(Text::tr("Draw Queue"), queueGiven(document(), *goal, queueOutside(*goal, corners)));
        document().select({id});
    }

private:
    bool _takesSelected = false;
};

class PlaceTool : public Tool {
public:
    using Tool::Tool;

protected:
    Drag dragFrom(const Pointer& start) override {
        return [this, start, snap = Snapper{_stage, _options}](const Pointer& pointer) {
            const double face =
                std::round(toDegrees(snap.angle(pointer, angleOf(pointer.place - start.place))));
            const std::optional<Actor> goal = withPlace(start, face);
            return Proposal{.sketch = sketchOf(goal), .finish = [this, goal] { put(goal); }};
        };
    }

    void click(const Pointer& pointer) override { put(withPlace(pointer, {})); }
    Sketch hover(const Pointer& pointer) const override { return sketchOf(withPlace(pointer, {})); }

private:
    std::optional<Actor> withPlace(const Pointer& pointer, std::optional<double> face) const {
        const Actor* found = goalFor(document(), pointer.place, pointer.shift());
        if (!found)
            return {};
        Actor actor = *found;
        Goal& goal = *actor.as<Goal>();
        const Vec2 position = Snapper{_stage, _options}(pointer);
        goal.seats = goal.places.empty() ? _options.placesAreSeats : goal.seats;
        std::erase_if(goal.places, [&](const Place& place) { return place.position == position; });
        goal.places.push_back({position, face});
        return actor;
    }

    static Sketch sketchOf(const std::optional<Actor>& goal) {
        if (!goal)
            return lackOfGoal();
        const QString label = goal->as<Goal>()->seats ? Text::tr("Seat at %1") : Text::tr("Place at %1");
        return {.ghosts = {*goal}, .label = label.arg(labelOf(*goal))};
    }

    void put(const std::optional<Actor>& goal) const {
        if (!goal)
            return;
        document().apply(Text::tr("Add Place"), putting({*goal}));
        document().select({goal->id});
    }
};

} // namespace

std::unique_ptr<Tool> queueTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<QueueTool>(stage, options);
}

std::unique_ptr<Tool> placeTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<PlaceTool>(stage, options);
}

} // namespace throng::ui
