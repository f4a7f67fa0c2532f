#include "core/scene/limits.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/level_edits.h"
#include "ui/document/links.h"
#include "ui/document/text.h"
#include "ui/tools/corner_tool.h"
#include "ui/tools/snapping.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

/// How far the border of an area pulls the end of a link, in pixels.
constexpr double borderReach = 10;

constexpr double usualShaft = 2;
constexpr double smallestShaft = 0.8;
constexpr double usualLiftDoor = 1.1;

/// A new link or lift, with the levels that it needs.
class Connection {
public:
    Connection(Document& document, Storeys storeys, const QString& noun, decltype(Actor::body) body)
        : _document(document), _storeys(std::move(storeys)), _noun(noun),
          _actor(newActor(document, noun, std::move(body))) {
        _actor.id += _storeys.additions.size();
    }

    Sketch sketch() const {
        const Verdict verdict = verdictOn(_document, _actor, _storeys.additions);
        Sketch sketch{.label = _storeys.additions.empty() ? verdict.summary
                                                          : Text::tr("%1. Adds a level").arg(verdict.summary),
                      .fault = verdict.fault};
        if (verdict.shape)
            sketch.links = {{*verdict.shape, _actor.as<Link>()->kind}};
        else
            sketch.ghosts = {{0, {}, _actor.body}};
        // Where it has to arrive.
        if (const Actor* area = _storeys.to != _storeys.from ? areaOn(_document, _storeys.to) : nullptr)
            sketch.ghosts.push_back({0, {}, Gauge{area->as<Area>()->shape}});
        return sketch;
    }

    void add() const {
        std::vector<Actor> actors = _storeys.additions;
        actors.push_back(_actor);
        _document.apply(Text::tr("Add %1").arg(_noun), putting(std::move(actors)));
        _document.select({_actor.id});
    }

private:
    Document& _document;
    Storeys _storeys;
    QString _noun;
    Actor _actor;
};

class LinkTool : public CornerTool {
public:
    LinkTool(Stage& stage, const ToolOptions& options, LinkKind kind)
        : CornerTool(stage, options), _kind(kind) {}

protected:
    Form form() const override {
        return isSpiral() || _kind == LinkKind::Escalator ? Form::Span : Form::Line;
    }

    Sketch sketchOf(const Ring& corners) const override {
        Ring course = corners;
        course.erase(std::unique(course.begin(), course.end()), course.end());
        if (course.size() > 1)
            return connectionAlong(course).sketch();
        return {.label = isSpiral()                    ? Text::tr("Start at its centre")
                         : kind() == LinkKind::Walkway ? Text::tr("Start where people step on")
                         : _options.linksLeadDown      ? Text::tr("Start at its head")
                                                       : Text::tr("Start at its foot")};
    }

    void take(const Ring& corners) override { connectionAlong(corners).add(); }

private:
    bool isSpiral() const { return _kind == LinkKind::Stair && _options.stairIsSpiral; }

    LinkKind kind() const {
        return _kind == LinkKind::Escalator && _options.escalatorIsWalkway ? LinkKind::Walkway : _kind;
    }

    /// An end that stops just short of its level would lead nowhere.
    Vec2 onLevel(Vec2 end, ActorId level) const {
        const Actor* area = areaOn(document(), level);
        if (!area || pointer().isFree() || contains(*polygonOf(*area), end))
            return end;
        const Vec2 border = nearestPointOnBorder(*polygonOf(*area), end);
        return distance(border, end) * _stage.framing.scale < borderReach ? border : end;
    }

    Connection connectionAlong(Ring course) const {
        course.resize(std::min(course.size(), mostLandings + 2));
        const Storeys storeys =
            kind() == LinkKind::Walkway
                ? Storeys{{}, document().level(), document().level()}
                : storeyToward(document(), _options.linksLeadDown ? Toward::Down : Toward::Up, course.back());
        if (!isSpiral()) {
            course.front() = onLevel(course.front(), storeys.from);
            course.back() = onLevel(course.back(), storeys.to);
        }
        Link link = isSpiral() ? spiralRound(course.front(), course.back(), _options.linkWidth)
                               : linkAlong(course, _options.linkWidth);
        link.kind = kind();
        link.from.level = storeys.from;
        link.to.level = storeys.to;
        return {document(), storeys, singularOf(kind()), std::move(link)};
    }

    LinkKind _kind;
};

class LiftTool : public Tool {
public:
    using Tool::Tool;

protected:
    Drag dragFrom(const Pointer& start) override {
        return [this, start, snap = Snapper{_stage, _options}](const Pointer& pointer) {
            const Box box = boundsOf(std::array{snap(start), snap(pointer)});
            if (std::min(box.size().x, box.size().y) < smallestShaft)
                return asClick(start);
            const Connection lift = liftIn(box);
            Sketch sketch = lift.sketch();
            sketch.lengths = {{box.low, {box.low.x, box.high.y}}, {{box.low.x, box.high.y}, box.high}};
            return Proposal{.sketch = sketch, .finish = [lift] { lift.add(); }};
        };
    }

    void click(const Pointer& pointer) override { liftAt(pointer).add(); }
    Sketch hover(const Pointer& pointer) const override { return liftAt(pointer).sketch(); }

private:
    Connection liftAt(const Pointer& pointer) const {
        return liftIn(boxAround(Snapper{_stage, _options}(pointer), usualShaft / 2));
    }

    /// It stops everywhere, and its door faces the middle of the level.
    Connection liftIn(const Box& box) const {
        const Actor* area = areaOn(document(), document().level());
        const Vec2 way = (area ? boundsOf(*area).centre() : _stage.framing.centre) - box.centre();
        const Vec2 side = std::abs(way.x) > std::abs(way.y) ? Vec2{std::copysign(box.size().x, way.x), 0}
                                                            : Vec2{0, std::copysign(box.size().y, way.y)};
        const Polygon shaft = rectangle({tidied(box.low), tidied(box.high)});
        return {document(), document().levels().size() < 2 ? newStorey(document(), Toward::Up) : Storeys{},
                singularOf(Kind::Lift), Lift{shaft, doorOn(shaft, box.centre() + side / 2, usualLiftDoor)}};
    }
};

} // namespace

std::unique_ptr<Tool> stairTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<LinkTool>(stage, options, LinkKind::Stair);
}

std::unique_ptr<Tool> rampTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<LinkTool>(stage, options, LinkKind::Ramp);
}

std::unique_ptr<Tool> escalatorTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<LinkTool>(stage, options, LinkKind::Escalator);
}

std::unique_ptr<Tool> liftTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<LiftTool>(stage, options);
}

} // namespace throng::ui
