#include "core/formats/export_options.h"

#include "core/levels/link_shape.h"
#include "core/scene/actor_parts.h"
#include "core/scene/shapes.h"
#include "core/scene/visiting.h"

#include <set>

namespace throng {
namespace {

Box extentOf(const Actor& actor) {
    Box box;
    if (const Polygon* polygon = polygonOf(actor))
        box = boundsOf(polygon->outline);
    byKind(
        actor,
        [&](const Agent& agent) {
            box.add(boxAround(agent.position, agent.radius));
            for (const PathKey& key : agent.path.keys())
                box.add(key.position);
        },
        [&](const Goal& goal) {
            if (const auto* circle = std::get_if<Circle>(&goal.shape))
                box.add(boxAround(circle->centre, circle->radius));
            box.add(boundsOf(goal.queue));
            for (const Place& place : goal.places)
                box.add(place.position);
        },
        [&](const Obstacle& obstacle) {
            if (const auto* wall = std::get_if<Wall>(&obstacle.shape))
                box.add(boundsOf(wall->line).grown(wall->thickness / 2));
        },
        [&](const Door& door) {
            box.add(boundsOf(std::array{door.span.from, door.span.to}));
        },
        [&](const Link& link) {
            const LinkShape shape(link, [](ActorId, Vec2) { return 0.0; });
            box.add(boundsOf(shape.outline(0, shape.length()).outline));
        },
        [&](const Lift& lift) { box.add(boundsOf(lift.shaft.outline)); },
        [](const OneOf<Area, Crowd, Source, Underlay, Cue, Gauge, Level, Camera, Zone> auto&) {});
    return box;
}

} // namespace

Box extentOf(const Scene& scene) {
    const ActorId first = firstLevelOf(scene);
    const auto levelOf = [&](const Actor& actor) { return actor.level != 0 ? actor.level : first; };
    std::set<ActorId> bounded;
    Box box;
    for (const Actor& actor : scene.actors)
        if (actor.as<Area>() && bounded.insert(levelOf(actor)).second)
            box.add(extentOf(actor));
    for (const Actor& actor : scene.actors)
        if (!(isOnOneLevel(actor) && bounded.contains(levelOf(actor))) && isInLayout(actor, scene.settings))
            box.add(extentOf(actor));
    return box;
}

Vec2 localOriginOf(const Scene& scene) {
    const Box box = extentOf(scene);
    return box.empty() ? Vec2{} : Vec2{std::round(box.centre().x), std::round(box.centre().y)};
}

} // namespace throng
