#include "core/direction/populating.h"
#include "core/scene/shapes.h"
#include "ui/document/rooms.h"
#include "ui/document/text.h"
#include "ui/document/waiting.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

/// In metres: half the side of what a click fills where nothing bounds the ground.
constexpr double openReach = 12;

class PopulateTool : public Tool {
public:
    PopulateTool(Stage& stage, const ToolOptions& options, std::function<void(const Polygon&)> fill)
        : Tool(stage, options), _fill(std::move(fill)) {}

protected:
    Drag dragFrom(const Pointer& start) override {
        return [this, start](const Pointer& pointer) {
            const Box box = boundsOf(std::array{start.place, pointer.place});
            if (std::min(box.size().x, box.size().y) < 1)
                return asClick(start);
            return Proposal{.sketch = {.ghosts = {{0, {}, Area{rectangle(box)}}}},
                            .finish = [this, box] { _fill(rectangle(box)); }};
        };
    }

    void click(const Pointer& pointer) override { _fill(groundAt(pointer)); }

    Sketch hover(const Pointer& pointer) const override {
        const Actor* camera = cameraAt(pointer);
        if (!camera)
            return {};
        return {.ghosts = {{0, {}, Area{groundAt(pointer)}}},
                .label = Text::tr("What %1 sees").arg(toQt(camera->name))};
    }

private:
    const Actor* cameraAt(const Pointer& pointer) const {
        const Actor* actor = document().find(_stage.pick(pointer.place, Stage::Pick::Anything));
        return actor && actor->as<Camera>() ? actor : nullptr;
    }

    Polygon groundAt(const Pointer& pointer) const {
        const Scene& scene = document().scene();
        std::optional<Polygon> ground;
        if (const Actor* camera = cameraAt(pointer))
            ground = groundSeenBy(*camera->as<Camera>(), document().level(), scene);
        else if (!pointer.shift())
            ground = awaited([&] { return roomAround(scene, pointer.place, document().level()); });
        const Polygon* area = areaIn(scene, document().level());
        return ground.value_or(area ? *area : rectangle(boxAround(pointer.place, openReach)));
    }

    std::function<void(const Polygon&)> _fill;
};

} // namespace

std::unique_ptr<Tool> populateTool(Stage& stage, const ToolOptions& options,
                                   std::function<void(const Polygon&)> fill) {
    return std::make_unique<PopulateTool>(stage, options, std::move(fill));
}

} // namespace throng::ui
