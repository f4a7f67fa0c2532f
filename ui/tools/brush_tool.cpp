#include "geometry/boolean.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/rooms.h"
#include "ui/document/text.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

constexpr int brushCorners = 12;

class BrushTool : public Tool {
public:
    using Tool::Tool;

protected:
    Drag dragFrom(const Pointer& start) override {
        _region = dabAt(start.place);
        return [this, last = start.place](const Pointer& pointer) mutable {
            if (distance(last, pointer.place) >= _options.brushRadius / 2) {
                std::vector<Polygon> pieces =
                    wallPieces(std::array{last, pointer.place}, 2 * _options.brushRadius);
                pieces.insert(pieces.end(), {_region, dabAt(pointer.place)});
                const std::vector<Polygon> joined = merged(pieces);
                _region =
                    *std::max_element(joined.begin(), joined.end(), [](const Polygon& a, const Polygon& b) {
                        return areaOf(a) < areaOf(b);
                    });
                last = pointer.place;
            }
            Sketch sketch = hover(pointer);
            sketch.ghosts.push_back({0, {}, Area{_region}});
            sketch.label = Text::tr("People: %1").arg(_options.crowdCount);
            return Proposal{.sketch = sketch, .finish = [this] { fill(_region); }};
        };
    }

    void click(const Pointer& pointer) override {
        const Actor* actor = document().find(_stage.pick(pointer.place, Stage::Pick::Anything));
        if (actor && actor->as<Goal>() && polygonOf(*actor))
            fill(*polygonOf(*actor));
        else
            fill(roomAround(document().scene(), pointer.place, document().level())
                     .value_or(dabAt(pointer.place)));
    }

    Sketch hover(const Pointer& pointer) const override {
        return {.ghosts = {{0, {}, Goal{Circle{pointer.place, _options.brushRadius}}}}};
    }

private:
    void fill(const Polygon& region) const {
        add(Text::tr("Crowd"), Crowd{region, static_cast<int>(_options.crowdCount), _options.mix});
    }

    Polygon dabAt(Vec2 place) const { return regularPolygon(place, _options.brushRadius, brushCorners); }

    Polygon _region;
};

} // namespace

std::unique_ptr<Tool> brushTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<BrushTool>(stage, options);
}

} // namespace throng::ui
