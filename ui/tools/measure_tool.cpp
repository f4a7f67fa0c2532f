#include "ui/tools/measure_tool.h"

#include "geometry/portable_math.h"
#include "ui/document/text.h"
#include "ui/tools/snapping.h"

namespace throng::ui {

Drag MeasureTool::dragFrom(const Pointer& start) {
    return [this, start](const Pointer& pointer) {
        if (!_from)
            click(start);
        return Proposal{.sketch = hover(pointer), .finish = [this, pointer] { click(pointer); }};
    };
}

void MeasureTool::click(const Pointer& pointer) {
    const Vec2 end = endAt(pointer);
    if (!_from) {
        _line.reset();
        _from = end;
    } else if (end != *_from) {
        const Segment line{*std::exchange(_from, {}), end};
        _line = line;
        if (_measured)
            _measured(line);
    }
}

Sketch MeasureTool::hover(const Pointer& pointer) const {
    const Vec2 end = endAt(pointer);
    if (!_from)
        return {.mark = end,
                .label = _measured ? Text::tr("Click one end of a length that you know") : QString()};
    return {.lengths = {{*_from, end}},
            .mark = end,
            .label =
                Text::tr("%1 at %2°")
                    .arg(metresText(distance(*_from, end)), numberText(toDegrees(angleOf(end - *_from)), 1))};
}

void MeasureTool::paintStanding(QPainter& painter) const {
    if (!_line)
        return;
    paintSketch(painter, {.lengths = {*_line}, .mark = _line->from});
    paintSketch(painter, {.mark = _line->to});
}

bool MeasureTool::forget() {
    const bool hadLine = _from || _line;
    _from.reset();
    _line.reset();
    return hadLine;
}

Vec2 MeasureTool::endAt(const Pointer& pointer) const {
    return _measured ? pointer.place : Snapper{_stage, _options}(pointer, _from);
}

} // namespace throng::ui
