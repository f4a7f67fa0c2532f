#include "ui/document/actor_edits.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/slopes.h"
#include "ui/document/text.h"
#include "ui/tools/corner_tool.h"
#include "ui/tools/snapping.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

/// A shorter drag, in metres, is a click.
constexpr double shortestSlope = 0.3;

class SlopeTool : public Tool {
public:
    using Tool::Tool;

protected:
    Drag dragFrom(const Pointer& start) override {
        const Snapper snap{_stage, _options};
        return [this, start, snap, foot = snap(start),
                ground = groundInHand(document(), _stage.framing.visible())](const Pointer& pointer) {
            const Segment slope{foot, snap(pointer, foot)};
            if (length(slope) < shortestSlope)
                return asClick(start);
            Actor actor = ground;
            Area& area = *actor.as<Area>();
            const double base = heightOn(area, foot);
            setHeight(area, foot, base);
            setHeight(area, slope.to, base + _options.slopeRise);
            const QString label = Text::tr("%1 in %2, %3%")
                                      .arg(metresText(_options.slopeRise), metresText(length(slope)),
                                           numberText(100 * std::abs(_options.slopeRise) / length(slope), 0));
            return Proposal{{.arrows = {slope}, .label = label},
                            Text::tr("Slope Ground"),
                            putting({actor}),
                            [this, id = actor.id] { document().select({id}); }};
        };
    }

    void click(const Pointer& pointer) override {
        Actor actor = groundInHand(document(), _stage.framing.visible());
        setHeight(*actor.as<Area>(), Snapper{_stage, _options}(pointer), _options.slopeRise);
        document().apply(Text::tr("Add Spot Height"), putting({actor}));
        document().select({actor.id});
    }

    Sketch hover(const Pointer& pointer) const override {
        return {.mark = Snapper{_stage, _options}(pointer)};
    }
};

class TerraceTool : public CornerTool {
public:
    using CornerTool::CornerTool;

protected:
    Form form() const override { return Form::Span; }

    Drag dragFrom(const Pointer& start) override {
        if (!_front)
            return CornerTool::dragFrom(start);
        return [this](const Pointer& pointer) { return asClick(pointer); };
    }

    void click(const Pointer& pointer) override {
        _front ? build(pointer.place) : CornerTool::click(pointer);
    }

    Sketch hover(const Pointer& pointer) const override {
        if (!_front)
            return CornerTool::hover(pointer);
        const SeatRows rows(*_front, pointer.place, _options.terraceRiser);
        const Goal seats = rows.seats();
        return {.ghosts = {{0, {}, seats}},
                .label = Text::tr("Click behind the last row. Rows: %1, seats: %2, rise: %3")
                             .arg(QString::number(rows.rows()), QString::number(seats.places.size()),
                                  metresText(rows.rise()))};
    }

    Sketch sketchOf(const Ring& corners) const override {
        return {.lengths = {{corners.front(), corners.back()}}, .label = Text::tr("The front row")};
    }

    void take(const Ring& corners) override { _front = {corners.front(), corners.back()}; }
    bool forget() override { return std::exchange(_front, {}).has_value() || CornerTool::forget(); }

private:
    void build(Vec2 back) {
        const SeatRows rows(*std::exchange(_front, {}), back, _options.terraceRiser);
        Actor seats = newActor(document(), Text::tr("Terrace"), rows.seats());
        Actor ground = groundInHand(document(), boundsOf(seats));
        rows.raise(*ground.as<Area>());
        seats.id += ground.id == seats.id ? 1 : 0;
        document().apply(Text::tr("Add Terrace"), putting({ground, seats}));
        document().select({seats.id});
    }

    std::optional<Segment> _front;
};

} // namespace

std::unique_ptr<Tool> slopeTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<SlopeTool>(stage, options);
}

std::unique_ptr<Tool> terraceTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<TerraceTool>(stage, options);
}

} // namespace throng::ui
