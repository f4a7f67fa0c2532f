#include "ui/canvas/drawing.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/text.h"
#include "ui/tools/handles.h"
#include "ui/tools/snapping.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

using Body = decltype(Actor::body);

constexpr int circleCorners = 24;

/// An actor's body, and what to show of it while it is dragged out.
struct Draft {
    Body body;
    Sketch sketch = {};
};

struct Recipe {
    QString noun; ///< An agent is called after their kind instead.
    /// What a click makes. `size` is in metres, and suits the zoom.
    std::function<Body(Vec2 place, double size)> clicked;
    /// What a drag makes; nothing while it is too small. If unset, a drag is a click.
    std::function<std::optional<Draft>(Vec2 from, const Pointer& to, const Snapper& snap)> dragged = {};
};

class PlacingTool : public Tool {
public:
    PlacingTool(Stage& stage, const ToolOptions& options, Recipe recipe)
        : Tool(stage, options), _recipe(std::move(recipe)), _snap{stage, options} {}

    bool opensProperties(const Pointer& /*pointer*/) const override { return true; }

protected:
    Drag dragFrom(const Pointer& start) override {
        _pressedActor = existingAt(start);
        if (const Actor* actor = document().find(_pressedActor); actor && actor->as<Agent>()) {
            document().select({_pressedActor});
            return movingSelection(_pressedActor, start, _stage, _options);
        }
        return [this, start, from = _snap(start)](const Pointer& pointer) {
            std::optional<Draft> draft =
                _recipe.dragged ? _recipe.dragged(from, pointer, _snap) : std::nullopt;
            if (!draft)
                return asClick(start);
            draft->sketch.ghosts = {{0, {}, draft->body}};
            return Proposal{.sketch = draft->sketch, .finish = [this, draft] { place(draft->body); }};
        };
    }

    void click(const Pointer& pointer) override {
        if (_pressedActor != 0)
            document().select({_pressedActor});
        else
            place(clicked(pointer).body);
    }

    Sketch hover(const Pointer& pointer) const override {
        return existingAt(pointer) != 0 ? Sketch{}
                                        : Sketch{.ghosts = {clicked(pointer)}, .mark = _snap(pointer)};
    }

private:
    void place(const Body& body) const {
        const auto* agent = std::get_if<Agent>(&body);
        add(agent ? nounFor(agent->kind) : _recipe.noun, body);
    }

    Actor clicked(const Pointer& pointer) const {
        return {0, {}, _recipe.clicked(_snap(pointer), std::max(1.0, 2 * _stage.framing.gridStep()))};
    }

    /// A person or the like of what this tool makes, which a click selects rather than covers.
    ActorId existingAt(const Pointer& pointer) const {
        const Actor* actor = document().find(_stage.pick(pointer.place, Stage::Pick::Unlocked));
        return actor && !pathOf(*actor) && (actor->as<Agent>() || kindOf(*actor) == kindOf(clicked(pointer)))
                   ? actor->id
                   : 0;
    }

    Recipe _recipe;
    Snapper _snap;
    ActorId _pressedActor = 0;
};

/// A recipe for what is dragged out between two opposite corners. Shift makes the box square.
Recipe inBox(const QString& noun, const std::function<Body(const Box&)>& make) {
    return {noun, [make](Vec2 place, double size) { return make(boxAround(place, size / 2)); },
            [make](Vec2 from, const Pointer& to, const Snapper& snap) -> std::optional<Draft> {
                Vec2 span = snap(to) - from;
                if (const double side = std::max(std::abs(span.x), std::abs(span.y)); to.shift())
                    span = {std::copysign(side, span.x), std::copysign(side, span.y)};
                const Box box = boundsOf(std::array{from, from + span});
                if (std::min(box.size().x, box.size().y) < leastSize)
                    return {};
                const Vec2 upperLeft{box.low.x, box.high.y};
                return Draft{make(box), {.lengths = {{box.low, upperLeft}, {upperLeft, box.high}}}};
            }};
}

Recipe goalRecipe(const QString& noun, bool exit) {
    Recipe recipe = inBox(noun, [exit](const Box& box) { return Goal{rectangle(box), exit}; });
    recipe.clicked = [exit](Vec2 place, double /*size*/) { return Goal{Circle{place}, exit}; };
    return recipe;
}

Recipe agentRecipe(const std::function<Agent(Vec2)>& make) {
    return {{},
            [make](Vec2 place, double /*size*/) { return make(place); },
            [make](Vec2 from, const Pointer& to, const Snapper& snap) {
                Agent agent = make(from);
                const Framing& framing = snap.stage.framing;
                agent.velocity = velocityToward(to, agent, from, snap.stage, snap.options);
                const Vec2 tip = framing.toPlace(arrowTip(framing, {from, agent.radius}, agent.velocity));
                return Draft{agent, {.arrows = {{from, tip}}, .label = velocityText(agent.velocity)}};
            }};
}

} // namespace

std::unique_ptr<Tool> personTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<PlacingTool>(
        stage, options,
        agentRecipe([](Vec2 place) { return Agent{.position = place, .kind = std::string(usualMember)}; }));
}

std::unique_ptr<Tool> creatureTool(Stage& stage, const ToolOptions& options) {
    const auto make = [&](Vec2 place) {
        return agentOfKind(profileNamed(options.creature, stage.document.scene().profiles), place);
    };
    return std::make_unique<PlacingTool>(stage, options, agentRecipe(make));
}

std::unique_ptr<Tool> goalTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<PlacingTool>(stage, options, goalRecipe(Text::tr("Goal"), false));
}

std::unique_ptr<Tool> exitTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<PlacingTool>(stage, options, goalRecipe(Text::tr("Exit"), true));
}

std::unique_ptr<Tool> squareTool(Stage& stage, const ToolOptions& options) {
    const auto make = [](const Box& box) { return Obstacle{rectangle(box)}; };
    return std::make_unique<PlacingTool>(stage, options, inBox(Text::tr("Square"), make));
}

std::unique_ptr<Tool> triangleTool(Stage& stage, const ToolOptions& options) {
    const auto make = [](const Box& box) {
        return Obstacle{Polygon{{box.low, {box.high.x, box.low.y}, {box.centre().x, box.high.y}}}};
    };
    return std::make_unique<PlacingTool>(stage, options, inBox(Text::tr("Triangle"), make));
}

std::unique_ptr<Tool> circleTool(Stage& stage, const ToolOptions& options) {
    const auto clicked = [](Vec2 place, double size) {
        return Obstacle{regularPolygon(place, size / 2, circleCorners)};
    };
    const auto dragged = [clicked](Vec2 from, const Pointer& to,
                                   const Snapper& snap) -> std::optional<Draft> {
        const Vec2 rim = snap(to, from);
        if (distance(from, rim) < leastSize)
            return {};
        return Draft{clicked(from, 2 * distance(from, rim)), {.lengths = {{from, rim}}}};
    };
    return std::make_unique<PlacingTool>(stage, options, Recipe{Text::tr("Circle"), clicked, dragged});
}

} // namespace throng::ui
