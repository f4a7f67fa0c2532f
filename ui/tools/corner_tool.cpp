#include "ui/tools/corner_tool.h"

#include "ui/document/actor_shapes.h"
#include "ui/tools/snapping.h"

#include <QLineF>

namespace throng::ui {
namespace {

/// A click this near to the first or last corner, in pixels, finishes.
constexpr double closingReach = 7;

} // namespace

Drag CornerTool::dragFrom(const Pointer& start) {
    if (!_corners.empty())
        return [this](const Pointer& pointer) { return asClick(pointer); };
    return [this, from = next(start)](const Pointer& pointer) {
        const Snapper snap{_stage, _options};
        const Ring corners = form() == Form::Region
                                 ? rectangle(boundsOf(std::array{from, snap(pointer)})).outline
                                 : Ring{from, snap(pointer, from)};
        // A hand that slips on the first click has not drawn a shape.
        const bool slipped = distance(from, pointer.place) * _stage.framing.scale < 2 * closingReach;
        return Proposal{.sketch = sketchOf(corners), .finish = [this, corners, from, slipped] {
                            _corners = slipped || !isShape(corners) ? Ring{from} : corners;
                            _clicked.reset();
                            finish();
                        }};
    };
}

void CornerTool::click(const Pointer& pointer) {
    const Vec2 corner = next(pointer);
    _clicked = pointer.place;
    const bool closes = _corners.size() > 2 && corner == _corners.front();
    const bool repeats = !_corners.empty() && corner == _corners.back();
    if (!repeats && (!closes || form() != Form::Region))
        _corners.push_back(corner);
    if (closes || repeats || form() == Form::Span)
        finish();
}

Sketch CornerTool::hover(const Pointer& pointer) const {
    Ring corners = _corners;
    corners.push_back(next(pointer));
    Sketch sketch = sketchOf(corners);
    sketch.mark = corners.back();
    return sketch;
}

void CornerTool::paintStanding(QPainter& painter) const {
    for (const Vec2 corner : _corners)
        paintSketch(painter, {.mark = corner});
}

bool CornerTool::wantsKey(int key) const {
    return !_corners.empty() && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Backspace);
}

void CornerTool::takeKey(int key) {
    _clicked.reset();
    key == Qt::Key_Backspace ? _corners.pop_back() : finish();
}

bool CornerTool::forget() {
    return !std::exchange(_corners, {}).empty();
}

Sketch CornerTool::measured(const Ring& corners, decltype(Actor::body) body) {
    Sketch sketch{.ghosts = {{0, {}, std::move(body)}}};
    for (std::size_t i = 1; i < corners.size(); ++i)
        sketch.lengths.push_back({corners[i - 1], corners[i]});
    return sketch;
}

Vec2 CornerTool::next(const Pointer& pointer) const {
    if (_corners.empty())
        return Snapper{_stage, _options}(pointer);
    if (_clicked && distance(*_clicked, pointer.place) * _stage.framing.scale <= closingReach / 2)
        return _corners.back();
    for (const Vec2 end : {_corners.back(), _corners.front()})
        if (QLineF(_stage.framing.toPixel(end), pointer.pixel).length() <= closingReach)
            return end;
    return Snapper{_stage, _options}(pointer, _corners.back());
}

bool CornerTool::isShape(const Ring& corners) const {
    return form() == Form::Region
               ? std::abs(signedArea(corners)) >= squared(leastSize)
               : distance(corners.front(), corners.back()) >= leastSize ||
                     (form() == Form::Line && length(boundsOf(corners).size()) >= leastSize);
}

void CornerTool::finish() {
    if (_corners.size() >= 2 && isShape(_corners))
        take(std::exchange(_corners, {}));
}

} // namespace throng::ui
