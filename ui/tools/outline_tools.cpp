#include "ui/document/level_edits.h"
#include "ui/document/text.h"
#include "ui/tools/corner_tool.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

using Body = decltype(Actor::body);
using Form = CornerTool::Form;

class OutlineTool : public CornerTool {
public:
    OutlineTool(Stage& stage, const ToolOptions& options, QString noun, Form form,
                std::function<Body(const Ring&)> make)
        : CornerTool(stage, options), _noun(std::move(noun)), _form(form), _make(std::move(make)) {}

protected:
    Form form() const override { return _form; }
    Sketch sketchOf(const Ring& corners) const override { return measured(corners, _make(corners)); }

    void take(const Ring& corners) override {
        Body body = _make(corners);
        const Actor* old =
            std::holds_alternative<Area>(body) ? areaOn(document(), document().level()) : nullptr;
        if (!old) {
            add(_noun, std::move(body));
            return;
        }
        // A level has one walkable area, so a new one takes the place of the old. Its slopes stay.
        Actor actor{
            .id = old->id, .name = old->name, .body = old->body, .colour = old->colour, .level = old->level};
        actor.as<Area>()->shape = std::get<Area>(body).shape;
        document().apply(Text::tr("Redraw Area"), putting({actor}));
    }

private:
    QString _noun;
    Form _form;
    std::function<Body(const Ring&)> _make;
};

class GaugeTool : public CornerTool {
public:
    using CornerTool::CornerTool;

protected:
    Form form() const override { return _options.gaugeIsRegion ? Form::Region : Form::Span; }
    Sketch sketchOf(const Ring& corners) const override { return measured(corners, gaugeOf(corners)); }

    void take(const Ring& corners) override {
        add(_options.gaugeIsRegion ? Text::tr("Region") : Text::tr("Line"), gaugeOf(corners));
    }

private:
    Gauge gaugeOf(const Ring& corners) const {
        return _options.gaugeIsRegion ? Gauge{Polygon{corners}}
                                      : Gauge{Segment{corners.front(), corners.back()}};
    }
};

} // namespace

std::unique_ptr<Tool> polygonTool(Stage& stage, const ToolOptions& options) {
    const auto make = [](const Ring& corners) { return Obstacle{Polygon{corners}}; };
    return std::make_unique<OutlineTool>(stage, options, Text::tr("Polygon"), Form::Region, make);
}

std::unique_ptr<Tool> wallTool(Stage& stage, const ToolOptions& options) {
    const auto make = [&](const Ring& corners) { return Obstacle{Wall{corners, options.wallThickness}}; };
    return std::make_unique<OutlineTool>(stage, options, Text::tr("Wall"), Form::Line, make);
}

std::unique_ptr<Tool> barrierTool(Stage& stage, const ToolOptions& options) {
    const auto make = [](const Ring& ends) {
        return Door{.span = {ends.front(), ends.back()}, .height = 1, .open = false};
    };
    return std::make_unique<OutlineTool>(stage, options, Text::tr("Barrier"), Form::Span, make);
}

std::unique_ptr<Tool> areaTool(Stage& stage, const ToolOptions& options) {
    const auto make = [](const Ring& corners) { return Area{{corners}}; };
    return std::make_unique<OutlineTool>(stage, options, Text::tr("Area"), Form::Region, make);
}

std::unique_ptr<Tool> crowdTool(Stage& stage, const ToolOptions& options) {
    const auto make = [&](const Ring& corners) {
        return Crowd{{corners}, static_cast<int>(options.crowdCount), options.mix};
    };
    return std::make_unique<OutlineTool>(stage, options, Text::tr("Crowd"), Form::Region, make);
}

std::unique_ptr<Tool> sourceTool(Stage& stage, const ToolOptions& options) {
    const auto make = [&](const Ring& corners) {
        return Source{.region = {corners}, .rate = options.sourceRate, .mix = options.mix};
    };
    return std::make_unique<OutlineTool>(stage, options, Text::tr("Source"), Form::Region, make);
}

std::unique_ptr<Tool> gaugeTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<GaugeTool>(stage, options);
}

} // namespace throng::ui
