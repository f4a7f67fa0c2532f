#include "ui/document/actor_shapes.h"

#include "geometry/portable_math.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/pictures.h"

namespace throng::ui {
namespace {

/// To the micrometre, so that saved scenes hold 0.3 and not 0.30000000000000004, and within
/// the range that they can be read back with.
Vec2 tidy(Vec2 point) {
    const auto tidied = [](double value) {
        return std::round(std::clamp(value, -largestCoordinate, largestCoordinate) * 1e6) / 1e6;
    };
    return {tidied(point.x), tidied(point.y)};
}

/// Degrees, from -180 to 180.
void turnHeading(std::optional<double>& heading, double radians) {
    if (heading)
        heading = std::round(std::remainder(*heading + toDegrees(radians), 360) * 1e6) / 1e6;
}

template <class Map>
void mapGoal(Goal& goal, const Map& map, double radians) {
    if (auto* circle = std::get_if<Circle>(&goal.shape))
        circle->centre = tidy(map(circle->centre));
    for (Vec2& corner : goal.queue)
        corner = tidy(map(corner));
    for (Place& place : goal.places) {
        place.position = tidy(map(place.position));
        turnHeading(place.face, radians);
    }
}

template <class Map>
void mapAgent(Agent& agent, const Map& map, double radians) {
    agent.position = tidy(map(agent.position));
    if (agent.path.empty())
        return;
    std::vector<PathKey> keys(agent.path.keys().begin(), agent.path.keys().end());
    for (PathKey& key : keys) {
        if (key.velocity)
            key.velocity = map(key.position + *key.velocity) - map(key.position);
        key.position = tidy(map(key.position));
        turnHeading(key.heading, radians);
    }
    agent.path = Path(std::move(keys), {agent.path.states().begin(), agent.path.states().end()});
}

template <class Map>
void mapUnderlay(Underlay& underlay, const Map& map) {
    if (underlay.lines.empty()) {
        const Box box = boundsOf(underlay);
        underlay.position = tidy(map(box.centre()) - box.size() / 2);
        return;
    }
    const Vec2 origin = map(underlay.position);
    for (Ring& line : underlay.lines)
        for (Vec2& point : line)
            point = tidy(map(underlay.position + point) - origin);
    underlay.position = tidy(origin);
}

/// `radians` is how far the map turns.
template <class Map>
void mapPoints(Actor& actor, const Map& map, double radians = 0) {
    for (Ring* ring : ringsOf(actor))
        for (Vec2& corner : *ring)
            corner = tidy(map(corner));
    if (Segment* span = spanOf(actor))
        *span = {tidy(map(span->from)), tidy(map(span->to))};
    byKind(
        actor, [&](Agent& agent) { mapAgent(agent, map, radians); },
        [&](Goal& goal) { mapGoal(goal, map, radians); },
        [&](Underlay& underlay) { mapUnderlay(underlay, map); },
        [](OneOf<Obstacle, Area, Crowd, Source, Door, Gauge, Cue> auto&) {});
}

template <class Form>
std::optional<Form> shapeAs(const Actor& actor) {
    const Shape shape = shapeOf(actor);
    return std::holds_alternative<Form>(shape) ? std::optional(std::get<Form>(shape)) : std::nullopt;
}

bool isRectangle(const Ring& ring) {
    if (ring.size() != 4)
        return false;
    const double diagonal = distance(ring[0], ring[2]);
    return distance(ring[0] + ring[2], ring[1] + ring[3]) < 1e-4 * diagonal &&
           std::abs(diagonal - distance(ring[1], ring[3])) < 1e-4 * diagonal;
}

} // namespace

Shape shapeOf(const Actor& actor) {
    const Overloads asShape{[](const Circle& circle) -> Shape { return circle; },
                            [](const auto& shape) -> Shape { return &shape; }};
    return byKind(
        actor,
        [](const Agent& agent) -> Shape {
            return Circle{agent.path.empty() ? agent.position : agent.path.keys().front().position,
                          agent.radius};
        },
        [&](const OneOf<Goal, Obstacle, Gauge> auto& body) { return std::visit(asShape, body.shape); },
        [](const OneOf<Crowd, Source> auto& people) -> Shape { return &people.region; },
        [](const Area& area) -> Shape { return &area.shape; },
        [](const Door& door) -> Shape { return &door.span; },
        [](const Underlay& underlay) -> Shape { return &underlay; }, [](const Cue&) { return Shape(); });
}

std::optional<Circle> circleOf(const Actor& actor) {
    return shapeAs<Circle>(actor);
}

const Wall* wallOf(const Actor& actor) {
    return shapeAs<const Wall*>(actor).value_or(nullptr);
}

const Segment* spanOf(const Actor& actor) {
    return shapeAs<const Segment*>(actor).value_or(nullptr);
}

Segment* spanOf(Actor& actor) {
    return const_cast<Segment*>(spanOf(std::as_const(actor)));
}

double thicknessOf(const Actor& actor) {
    return wallOf(actor) ? wallOf(actor)->thickness : actor.as<Door>() ? actor.as<Door>()->thickness : 0;
}

std::vector<const Ring*> ringsOf(const Actor& actor) {
    std::vector<const Ring*> rings;
    if (const Wall* wall = wallOf(actor))
        rings.push_back(&wall->line);
    if (const Polygon* polygon = polygonOf(actor)) {
        rings.push_back(&polygon->outline);
        for (const Ring& hole : polygon->holes)
            rings.push_back(&hole);
    }
    return rings;
}

std::vector<Ring*> ringsOf(Actor& actor) {
    std::vector<Ring*> rings;
    for (const Ring* ring : ringsOf(std::as_const(actor)))
        rings.push_back(const_cast<Ring*>(ring));
    return rings;
}

void forEachEdge(const Actor& actor, const std::function<void(const Segment&)>& visit) {
    if (const Polygon* polygon = polygonOf(actor))
        forEachSide(*polygon, visit);
    if (const Segment* span = spanOf(actor))
        visit(*span);
    if (const Wall* wall = wallOf(actor))
        for (std::size_t i = 1; i < wall->line.size(); ++i)
            visit({wall->line[i - 1], wall->line[i]});
}

Box boundsOf(const Actor& actor) {
    return std::visit(Overloads{[](std::monostate) { return Box(); },
                                [](const Circle& circle) { return boxAround(circle.centre, circle.radius); },
                                [](const Polygon* polygon) { return boundsOf(polygon->outline); },
                                [](const Wall* wall) { return boundsOf(wall->line); },
                                [](const Segment* span) {
                                    return boundsOf(Ring{span->from, span->to});
                                },
                                [](const Underlay* underlay) { return boundsOf(*underlay); }},
                      shapeOf(actor));
}

Box boundsOf(std::span<const Actor> actors) {
    Box box;
    for (const Actor& actor : actors)
        box.add(boundsOf(actor));
    return box;
}

OrientedBox frameOf(std::span<const Actor> actors) {
    const Polygon* polygon = actors.size() == 1 ? polygonOf(actors[0]) : nullptr;
    if (!polygon || !isRectangle(polygon->outline))
        return {.box = boundsOf(actors)};
    OrientedBox frame{unit(polygon->outline[1] - polygon->outline[0], {1, 0}), {}};
    while (frame.axis.x < std::abs(frame.axis.y))
        frame.axis = leftOf(frame.axis);
    for (const Vec2 corner : polygon->outline)
        frame.box.add(frame.toLocal(corner));
    return frame;
}

void move(Actor& actor, Vec2 offset) {
    if (offset != Vec2{})
        mapPoints(actor, [&](Vec2 point) { return point + offset; });
}

void turn(Actor& actor, Vec2 pivot, double radians) {
    const Vec2 direction = directionAt(radians);
    mapPoints(
        actor, [&](Vec2 point) { return pivot + rotated(point - pivot, direction); }, radians);
    if (auto* agent = actor.as<Agent>())
        agent->velocity =
            tidy(capped(rotated(agent->velocity, direction), propertyOf(actor, "velocity")->most));
}

void stretch(Actor& actor, const OrientedBox& frame, const Box& to) {
    const auto ratio = [](double now, double before) { return before > 1e-9 ? now / before : 1; };
    const Vec2 scale{ratio(to.size().x, frame.box.size().x), ratio(to.size().y, frame.box.size().y)};
    const double evenScale = std::sqrt(scale.x * scale.y);
    // A goal that is resized by itself leaves its queue where it is, and a point goal its places too.
    const std::optional<Goal> alone = actor.as<Goal>() && frameOf({&actor, 1}).box == frame.box
                                          ? std::optional(*actor.as<Goal>())
                                          : std::nullopt;
    // The sizes that are no corners.
    byKind(
        actor,
        [&](Underlay& underlay) {
            if (!underlay.lines.empty())
                return;
            const Vec2 centre = boundsOf(underlay).centre();
            setWithinRange(actor, "width", underlay.width * evenScale);
            underlay.position += centre - boundsOf(underlay).centre();
        },
        [&](Goal&) {
            if (const auto circle = circleOf(actor))
                setWithinRange(actor, "radius", circle->radius * evenScale);
        },
        [](OneOf<Agent, Obstacle, Area, Crowd, Source, Door, Cue, Gauge> auto&) {});
    mapPoints(actor, [&](Vec2 point) {
        const Vec2 inside = frame.toLocal(point) - frame.box.low;
        return frame.toWorld(to.low + Vec2{inside.x * scale.x, inside.y * scale.y});
    });
    if (alone)
        actor.as<Goal>()->queue = alone->queue;
    if (alone && circleOf(actor))
        actor.as<Goal>()->places = alone->places;
}

void setWithinRange(Actor& actor, std::string_view key, double value) {
    const Property<Actor>& property = *propertyOf(actor, key);
    property.set(actor, std::clamp(value, property.least, property.most));
}

} // namespace throng::ui
