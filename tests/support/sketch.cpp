#include "tests/support/sketch.h"

#include "core/scene/actor_parts.h"
#include "core/scene/random_stream.h"
#include "core/scene/visiting.h"
#include "geometry/portable_math.h"

namespace throng {

ActorId Sketch::add(decltype(Actor::body) body, const std::string& name) {
    const ActorId id = scene.actors.size() + 1;
    scene.actors.push_back({id, name.empty() ? "actor " + std::to_string(id) : name, std::move(body)});
    scene.actors.back().level = isOnOneLevel(scene.actors.back()) ? level : 0;
    return id;
}

ActorId Sketch::addLevel(double elevation, Polygon ground) {
    level = add(Level{elevation}, "level " + std::to_string(scene.actors.size() + 1));
    area(std::move(ground));
    return level;
}

Agent& Sketch::person(Vec2 position, const std::vector<ActorId>& goals, const std::string& name) {
    Agent agent{position};
    for (const ActorId goal : goals)
        agent.intent.goals.push_back({{goal}});
    return *actor(add(agent, name)).as<Agent>();
}

void Sketch::people(const std::vector<Vec2>& places, const std::vector<ActorId>& goals) {
    for (const Vec2 place : places)
        person(place, goals);
}

std::vector<Vec2> scatter(std::size_t count, const Box& within, std::uint64_t seed, double spacing) {
    RandomStream dice(seed);
    std::vector<Vec2> places;
    while (places.size() < count) {
        const Vec2 place{dice.uniform(within.low.x, within.high.x),
                         dice.uniform(within.low.y, within.high.y)};
        if (std::ranges::none_of(places, [&](Vec2 other) { return distance(place, other) < spacing; }))
            places.push_back(place);
    }
    return places;
}

std::vector<Vec2> rows(double density, const Box& within, double shake, std::uint64_t seed) {
    RandomStream dice(seed);
    const int count = static_cast<int>(std::round(within.size().y * std::sqrt(density * 2 / std::sqrt(3.0))));
    const double depth = within.size().y / count;
    const double pitch = 1 / (density * depth);
    std::vector<Vec2> places;
    for (int row = 0; row < count; ++row)
        for (int column = 0; (column + 1) * pitch <= within.size().x; ++column)
            places.push_back(within.low +
                             Vec2{(column + (row % 2 == 0 ? 0.25 : 0.75)) * pitch, (row + 0.5) * depth} +
                             Vec2{dice.uniform(-shake, shake), dice.uniform(-shake, shake)});
    return places;
}

Scene transformed(Scene scene, double radians, Vec2 shift) {
    const auto move = [&](Vec2& point) { point = rotated(point, directionAt(radians)) + shift; };
    const auto moveAll = [&](Polygon& polygon) {
        std::ranges::for_each(polygon.outline, move);
        for (Ring& hole : polygon.holes)
            std::ranges::for_each(hole, move);
    };
    const auto moveGoal = [&](Goal& goal) {
        if (auto* circle = std::get_if<Circle>(&goal.shape))
            move(circle->centre);
        std::ranges::for_each(goal.queue, move);
        for (Place& place : goal.places) {
            move(place.position);
            if (place.face)
                place.face = std::remainder(*place.face + toDegrees(radians), 360);
        }
    };
    const auto moveEnds = [&](Segment& segment) {
        move(segment.from);
        move(segment.to);
    };
    for (Actor& actor : scene.actors) {
        if (Polygon* polygon = polygonOf(actor))
            moveAll(*polygon);
        byKind(
            actor, [&](Agent& agent) { move(agent.position); }, moveGoal,
            [&](Area& area) {
                for (SpotHeight& spot : area.heights)
                    move(spot.position);
            },
            [&](Obstacle& obstacle) {
                if (auto* wall = std::get_if<Wall>(&obstacle.shape))
                    std::ranges::for_each(wall->line, move);
            },
            [&](Door& door) { moveEnds(door.span); },
            [&](Gauge& gauge) {
                if (auto* line = std::get_if<Segment>(&gauge.shape))
                    moveEnds(*line);
            },
            [&](Link& link) {
                moveEnds(link.from.edge);
                moveEnds(link.to.edge);
                std::ranges::for_each(link.landings, move);
                if (link.spiral)
                    move(link.spiral->centre);
            },
            [&](Lift& lift) { moveEnds(lift.door); },
            [&](Zone& zone) { std::ranges::for_each(zone.way, move); },
            [](OneOf<Crowd, Source, Cue, Underlay, Level, Camera> auto&) {});
    }
    return scene;
}

} // namespace throng
