#include "ui/tools/outline_tools.h"

#include "ui/document/actor_shapes.h"
#include "ui/document/text.h"
#include "ui/tools/snapping.h"

#include <QLineF>

namespace throng::ui {
namespace {

using Body = decltype(Actor::body);

/// A click this near to the first or last corner, in pixels, finishes.
constexpr double closingReach = 7;

class OutlineTool : public Tool {
public:
    OutlineTool(Stage& stage, const ToolOptions& options, QString noun, std::function<Body(const Ring&)> make)
        : Tool(stage, options), _noun(std::move(noun)), _make(std::move(make)),
          _isWall(wallOf({0, {}, _make({})}) != nullptr) {}

protected:
    Drag dragFrom(const Pointer& start) override {
        if (!_corners.empty())
            return [this](const Pointer& pointer) { return asClick(pointer); };
        return [this, from = next(start)](const Pointer& pointer) {
            const Snapper snap{_stage, _options};
            const Ring corners = _isWall ? Ring{from, snap(pointer, from)}
                                         : rectangle(boundsOf(std::array{from, snap(pointer)})).outline;
            // A hand that slips on the first click has not drawn a shape.
            const bool slipped = distance(from, pointer.place) * _stage.camera.scale < 2 * closingReach;
            return Proposal{.sketch = sketchOf(corners), .finish = [this, corners, from, slipped] {
                                _corners = slipped || !isShape(corners) ? Ring{from} : corners;
                                finish();
                            }};
        };
    }

    void click(const Pointer& pointer) override {
        const Vec2 corner = next(pointer);
        const bool closes = _corners.size() > 2 && corner == _corners.front();
        const bool repeats = !_corners.empty() && corner == _corners.back();
        if (!repeats && (!closes || _isWall))
            _corners.push_back(corner);
        if (closes || repeats)
            finish();
    }

    Sketch hover(const Pointer& pointer) const override {
        Ring corners = _corners;
        corners.push_back(next(pointer));
        Sketch sketch = sketchOf(corners);
        sketch.mark = corners.back();
        return sketch;
    }

    void paintStanding(QPainter& painter) const override {
        for (const Vec2 corner : _corners)
            paintSketch(painter, {.mark = corner});
    }

    bool wantsKey(int key) const override {
        return !_corners.empty() &&
               (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Backspace);
    }

    void takeKey(int key) override { key == Qt::Key_Backspace ? _corners.pop_back() : finish(); }
    bool forget() override { return !std::exchange(_corners, {}).empty(); }

private:
    Vec2 next(const Pointer& pointer) const {
        if (_corners.empty())
            return Snapper{_stage, _options}(pointer);
        for (const Vec2 end : {_corners.back(), _corners.front()})
            if (QLineF(_stage.camera.toPixel(end), pointer.pixel).length() <= closingReach)
                return end;
        return Snapper{_stage, _options}(pointer, _corners.back());
    }

    Sketch sketchOf(const Ring& corners) const {
        Sketch sketch{.ghosts = {{0, {}, _make(corners)}}};
        for (std::size_t i = 1; i < corners.size(); ++i)
            sketch.lengths.push_back({corners[i - 1], corners[i]});
        return sketch;
    }

    bool isShape(const Ring& corners) const {
        return _isWall ? length(boundsOf(corners).size()) >= leastSize
                       : std::abs(signedArea(corners)) >= squared(leastSize);
    }

    void finish() {
        if (_corners.size() < 2 || !isShape(_corners))
            return;
        Body body = _make(std::exchange(_corners, {}));
        // A scene has one walkable area, so a new one takes the place of the old.
        for (const Actor& actor : document().scene().actors) {
            if (actor.as<Area>() && std::holds_alternative<Area>(body)) {
                document().apply(Text::tr("Redraw Area"),
                                 putting({{actor.id, actor.name, body, actor.colour}}));
                return;
            }
        }
        add(_noun, std::move(body));
    }

    QString _noun;
    std::function<Body(const Ring&)> _make;
    bool _isWall;
    Ring _corners;
};

} // namespace

std::unique_ptr<Tool> polygonTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<OutlineTool>(stage, options, Text::tr("Polygon"),
                                         [](const Ring& corners) { return Obstacle{Polygon{corners}}; });
}

std::unique_ptr<Tool> wallTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<OutlineTool>(stage, options, Text::tr("Wall"), [&options](const Ring& corners) {
        return Obstacle{Wall{corners, options.wallThickness}};
    });
}

std::unique_ptr<Tool> areaTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<OutlineTool>(stage, options, Text::tr("Area"),
                                         [](const Ring& corners) { return Area{{corners}}; });
}

std::unique_ptr<Tool> crowdTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<OutlineTool>(stage, options, Text::tr("Crowd"), [&options](const Ring& corners) {
        return Crowd{{corners}, static_cast<int>(options.crowdCount), options.mix};
    });
}

} // namespace throng::ui
