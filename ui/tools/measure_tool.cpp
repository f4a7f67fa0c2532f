#include "geometry/portable_math.h"
#include "ui/document/text.h"
#include "ui/tools/snapping.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

class MeasureTool : public Tool {
public:
    MeasureTool(Stage& stage, const ToolOptions& options, std::function<void(const Segment&)> measured)
        : Tool(stage, options), _measured(std::move(measured)) {}

protected:
    Drag dragFrom(const Pointer& start) override {
        return [this, start](const Pointer& pointer) {
            if (!_from)
                click(start);
            return Proposal{.sketch = hover(pointer), .finish = [this, pointer] { click(pointer); }};
        };
    }

    void click(const Pointer& pointer) override {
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

    Sketch hover(const Pointer& pointer) const override {
        const Vec2 end = endAt(pointer);
        if (!_from)
            return {.mark = end,
                    .label = _measured ? Text::tr("Click one end of a length that you know") : QString()};
        return {.lengths = {{*_from, end}},
                .mark = end,
                .label = Text::tr("%1 at %2°")
                             .arg(metresText(distance(*_from, end)),
                                  numberText(toDegrees(angleOf(end - *_from)), 1))};
    }

    void paintStanding(QPainter& painter) const override {
        if (!_line)
            return;
        paintSketch(painter, {.lengths = {*_line}, .mark = _line->from});
        paintSketch(painter, {.mark = _line->to});
    }

    bool forget() override {
        const bool hadLine = _from || _line;
        _from.reset();
        _line.reset();
        return hadLine;
    }

private:
    Vec2 endAt(const Pointer& pointer) const {
        return _measured ? pointer.place : Snapper{_stage, _options}(pointer, _from);
    }

    std::function<void(const Segment&)> _measured;
    std::optional<Vec2> _from;
    std::optional<Segment> _line;
};

} // namespace

std::unique_ptr<Tool> measureTool(Stage& stage, const ToolOptions& options,
                                  std::function<void(const Segment&)> measured) {
    return std::make_unique<MeasureTool>(stage, options, std::move(measured));
}

} // namespace throng::ui
