#include "ui/tools/brush_tool.h"

#include "geometry/boolean.h"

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
            sketch.label = tr("People: %1").arg(_options.crowdCount);
            return Proposal{.sketch = sketch, .finish = [this, pointer] { click(pointer); }};
        };
    }

    void click(const Pointer& /*pointer*/) override {
        add(tr("Crowd"), Crowd{_region, static_cast<int>(_options.crowdCount), _options.mix});
    }

    Sketch hover(const Pointer& pointer) const override {
        return {.ghosts = {{0, {}, Goal{Circle{pointer.place, _options.brushRadius}}}}};
    }

private:
    Polygon dabAt(Vec2 place) const { return regularPolygon(place, _options.brushRadius, brushCorners); }

    Polygon _region;
};

} // namespace

std::unique_ptr<Tool> brushTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<BrushTool>(stage, options);
}

} // namespace throng::ui
