#include "ui/document/actor_shapes.h"

#include "core/scene/viewpoint.h"
#include "geometry/portable_math.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/links.h"
#include "ui/document/pictures.h"

namespace throng::ui {
namespace {

constexpr double cameraRadius = 0.25;

/// Degrees, from -180 to 180.
void turnHeading(std::optional<double>& heading, double radians) {
    if (heading)
        heading = std::round(std::remainder(*heading + toDegrees(radians), 360) * 1e6) / 1e6;
}

template <class Map>
void mapGoal(Goal& goal, const Map& map, double radians) {
    if (auto* circle = std::get_if<Circle>(&goal.shape))
        circle->centre = tidied(map(circle->centre));
    for (Vec2& corner : goal.queue)
        corner = tidied(map(corner));
    for (Place& place : goal.places) {
        place.position = tidied(map(place.position));
        turnHeading(place.face, radians);
    }
}

template <class Map>
void mapAgent(Agent& agent, const Map& map, double radians) {
    agent.position = tidied(map(agent.position));
    if (agent.path.empty())
        return;
    std::vector<PathKey> keys(agent.path.keys().begin(), agent.path.keys().end());
    for (PathKey& key : keys) {
        if (key.velocity)
            key.velocity = map(key.position + *key.velocity) - map(key.position);
        key.position = tidied(map(key.position));
        turnHeading(key.heading, radians);
    }
    agent.path = agent.path.withKeys(std::move(keys));
}

template <class Map>
void mapUnderlay(Underlay& underlay, const Map& map) {
    if (underlay.lines.empty()) {
        const Box box = boundsOf(underlay);
        underlay.position = tidied(map(box.centre()) - box.size() / 2);
        return;
    }
    const Vec2 origin = map(underlay.position);
    for (Ring& line : underlay.lines)
        for (Vec2& point : line)
            point = tidied(map(underlay.position + point) - origin);
    underlay.position = tidied(origin);
}

template <class Map>
void mapLink(Link& link, const Map& map) {
    for (Vec2* point : {&link.from.edge.from, &link.from.edge.to, &link.to.edge.from, &link.to.edge.to})
        *point = tidied(map(*point));
    for (Vec2& landing : link.landings)
        landing = tidied(map(landing));
    if (link.spiral)
        link.spiral->centre = tidied(map(link.spiral->centre));
}

template <class Map>
void mapCamera(Camera& camera, const Map& map) {
    const auto mapView = [&](Viewpoint& view) {
        view.position = tidied(map(view.position));
        view.aim = tidied(map(view.aim));
    };
    mapView(camera.view);
    for (CameraKey& key : camera.keys)
        mapView(key.view);
}

/// `radians` is how far the map turns.
template <class Map>
void mapPoints(Actor& actor, const Map& map, double radians = 0) {
    for (Ring* ring : ringsOf(actor))
        for (Vec2& corner : *ring)
            corner = tidied(map(corner));
    if (Segment* span = spanOf(actor))
        *span = {tidied(map(span->from)), tidied(map(span->to))};
    byKind(
        actor, [&](Agent& agent) { mapAgent(agent, map, radians); },
        [&](Goal& goal) { mapGoal(goal, map, radians); },
        [&](Underlay& underlay) { mapUnderlay(underlay, map); },
        [&](Area& area) {
            for (SpotHeight& spot : area.heights)
                spot.position = tidied(map(spot.position));
        },
        [&](Link& link) { mapLink(link, map); }, [&](Camera& camera) { mapCamera(camera, map); },
        [&](Zone& zone) {
            for (Vec2& point : zone.way)
                point = tidied(map(point));
        },
        [&](Lift& lift) {
            lift.door = {tidied(map(lift.door.from)), tidied(map(lift.door.to))};
        },
        [](OneOf<Obstacle, Crowd, Source, Door, Gauge, Cue, Level> auto&) {});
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
        [](const OneOf<Crowd, Source, Zone> auto& body) -> Shape { return &body.region; },
        [](const Area& area) -> Shape { return &area.shape; },
        [](const Door& door) -> Shape { return &door.span; },
        [](const Underlay& underlay) -> Shape { return &underlay; },
        [](const Link& link) -> Shape { return &link; },
        [](const Camera& camera) -> Shape {
            return Circle{viewpointAt(camera, 0).position, cameraRadius};
        },
        [](const Lift& lift) -> Shape { return &lift.shaft; },
        [](const OneOf<Cue, Level> auto&) { return Shape(); });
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
    if (const auto* link = actor.as<Link>())
        forEachSide(outlineOf(*link), visit);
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
                                [](const Link* link) { return boundsOf(outlineOf(*link).outline); },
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

Vec2 tidied(Vec2 point) {
    const auto rounded = [](double value) {
        return std::round(std::clamp(value, -largestCoordinate, largestCoordinate) * 1e6) / 1e6;
    };
    return {rounded(point.x), rounded(point.y)};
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
            tidied(capped(rotated(agent->velocity, direction), propertyOf(actor, "velocity")->most));
}

void stretch(Actor& actor, const OrientedBox& frame, const Box& to) {
    const auto ratio = [](double now, double before) { return before > 1e-9 ? now / before : 1; };
    const Vec2 scale{ratio(to.size().x, frame.box.size().x), ratio(to.size().y, frame.box.size().y)};
    const double evenScale = std::sqrt(scale.x * scale.y);
    // A goal that is resized by itself leaves its queue where it is, and a point goal its places too.
    // So does an area its slopes, on which things may stand.
    const std::optional<Actor> alone =
        (actor.as<Goal>() || actor.as<Area>()) && frameOf({&actor, 1}).box == frame.box ? std::optional(actor)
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
        [](OneOf<Agent, Obstacle, Area, Crowd, Source, Door, Cue, Gauge, Level, Link, Lift, Camera,
                 Zone> auto&) {});
    mapPoints(actor, [&](Vec2 point) {
        const Vec2 inside = frame.toLocal(point) - frame.box.low;
        return frame.toWorld(to.low + Vec2{inside.x * scale.x, inside.y * scale.y});
    });
    if (alone && actor.as<Area>())
        actor.as<Area>()->heights = alone->as<Area>()->heights;
    if (alone && actor.as<Goal>())
        actor.as<Goal>()->queue = alone->as<Goal>()->queue;
    if (alone && circleOf(actor))
        actor.as<Goal>()->places = alone->as<Goal>()->places;
}

void setWithinRange(Actor& actor, std::string_view key, double value) {
    const Property<Actor>& property = *propertyOf(actor, key);
    property.set(actor, std::clamp(value, property.least, property.most));
}

} // namespace throng::ui
