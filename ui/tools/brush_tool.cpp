#include "geometry/boolean.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/rooms.h"
#include "ui/document/text.h"
#include "ui/document/waiting.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

constexpr int brushCorners = 12;

/// Paints a region with a drag. A click takes a room, or the region of a goal.
class BrushTool : public Tool {
public:
    /// `make` gets the region and the line of the stroke, which is empty after a click.
    using Make = std::function<Actor(const Polygon&, const Ring&)>;

    BrushTool(Stage& stage, const ToolOptions& options, Make make)
        : Tool(stage, options), _make(std::move(make)) {}

protected:
    Drag dragFrom(const Pointer& start) override {
        _region = dabAt(start.place);
        _stroke = {tidied(start.place)};
        return [this](const Pointer& pointer) {
            if (distance(_stroke.back(), pointer.place) >= _options.brushRadius / 2) {
                std::vector<Polygon> pieces =
                    wallPieces(std::array{_stroke.back(), pointer.place}, 2 * _options.brushRadius);
                pieces.insert(pieces.end(), {_region, dabAt(pointer.place)});
                const std::vector<Polygon> joined = merged(pieces);
                _region =
                    *std::max_element(joined.begin(), joined.end(), [](const Polygon& a, const Polygon& b) {
                        return areaOf(a) < areaOf(b);
                    });
                _stroke.push_back(tidied(pointer.place));
            }
            Sketch sketch = hover(pointer);
            sketch.ghosts.push_back({0, {}, Area{_region}});
            if (const Actor made = _make(_region, _stroke); made.as<Crowd>())
                sketch.label = Text::tr("People: %1").arg(made.as<Crowd>()->count);
            return Proposal{.sketch = sketch, .finish = [this] { fill(_region, _stroke); }};
        };
    }

    void click(const Pointer& pointer) override {
        const Actor* actor = document().find(_stage.pick(pointer.place, Stage::Pick::Anything));
        if (actor && actor->as<Goal>() && polygonOf(*actor))
            fill(*polygonOf(*actor));
        else
            fill(awaited([&] {
                     return roomAround(document().scene(), pointer.place, document().level());
                 }).value_or(dabAt(pointer.place)));
    }

    Sketch hover(const Pointer& pointer) const override {
        return {.ghosts = {{0, {}, Goal{Circle{pointer.place, _options.brushRadius}}}}};
    }

private:
    void fill(const Polygon& region, const Ring& stroke = {}) const {
        const Actor made = _make(region, stroke);
        add(toQt(made.name), made.body);
    }

    Polygon dabAt(Vec2 place) const { return regularPolygon(place, _options.brushRadius, brushCorners); }

    Make _make;
    Polygon _region;
    Ring _stroke;
};

} // namespace

std::unique_ptr<Tool> brushTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<BrushTool>(
        stage, options, [&options](const Polygon& region, const Ring& /*stroke*/) {
            return Actor{0, Text::tr("Crowd").toStdString(),
                         Crowd{region, static_cast<int>(options.crowdCount), options.mix}};
        });
}

std::unique_ptr<Tool> zoneTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<BrushTool>(stage, options, [&options](const Polygon& region, const Ring& stroke) {
        Actor zone{0, Text::tr("Zone").toStdString(),
                   Zone{.region = region, .way = stroke.size() > 1 ? stroke : Ring()}};
        propertyOf(zone, "rule")->set(zone, options.zoneRule);
        return zone;
    });
}

} // namespace throng::ui
