#include "ui/document/actor_edits.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/obstacle_edits.h"
#include "ui/document/text.h"
#include "ui/tools/snapping.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

/// How near to a wall the pointer must come, in pixels.
constexpr double wallReach = 14;

class DoorTool : public Tool {
public:
    using Tool::Tool;

protected:
    Drag dragFrom(const Pointer& start) override {
        const std::optional<Doorway> first = doorAt(start);
        if (!first)
            return {};
        return [this, first, start, snap = Snapper{_stage, _options}](const Pointer& pointer) {
            const Doorway door = doorBetween(*first, snap(start), snap(pointer));
            if (distance(door.opening.from, door.opening.to) < leastSize)
                return asClick(start);
            return Proposal{.sketch = sketchOf(door), .finish = [this, door] { cut(door); }};
        };
    }

    void click(const Pointer& pointer) override {
        if (const auto door = doorAt(pointer))
            cut(*door);
    }

    Sketch hover(const Pointer& pointer) const override {
        const auto door = doorAt(pointer);
        return door ? sketchOf(*door) : Sketch{};
    }

private:
    std::optional<Doorway> doorAt(const Pointer& pointer) const {
        const auto near = [&](Vec2 place) {
            return doorNear(document(), place, wallReach / _stage.framing.scale, _options.doorWidth);
        };
        const auto door = near(pointer.place);
        return door ? near(nearestPoint(door->side, Snapper{_stage, _options}(pointer))).value_or(*door)
                    : door;
    }

    static Sketch sketchOf(Doorway door) {
        door.depth += 0.2;
        return {.ghosts = {{0, {}, Area{door.hole()}}}, .lengths = {door.opening}};
    }

    void cut(const Doorway& door) const {
        Edit edit = doorCut(document(), door);
        Actor leaf = newActor(document(), Text::tr("Door"),
                              Door{door.opening, std::min(door.depth, Door().thickness)});
        leaf.id += edit.put.size();
        if (_options.doorShuts)
            edit.put.push_back({leaf});
        document().apply(Text::tr("Cut Door"), edit);
        document().select({leaf.id});
    }
};

} // namespace

std::unique_ptr<Tool> doorTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<DoorTool>(stage, options);
}

} // namespace throng::ui
