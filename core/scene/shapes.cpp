#include "core/scene/shapes.h"

#include "core/scene/actor_parts.h"

#include <array>

namespace throng {

std::vector<Polygon> piecesOf(const Obstacle& obstacle) {
    if (const auto* wall = std::get_if<Wall>(&obstacle.shape))
        return wallPieces(wall->line, wall->thickness);
    return {std::get<Polygon>(obstacle.shape)};
}

std::vector<Polygon> piecesOf(const Door& door) {
    return wallPieces(std::array{door.span.from, door.span.to}, door.thickness);
}

std::vector<Polygon> obstaclePieces(const Scene& scene, ActorId level) {
    const ActorId first = firstLevelOf(scene);
    std::vector<Polygon> pieces;
    for (const Actor& actor : scene.actors)
        if (const auto* obstacle = actor.as<Obstacle>();
            obstacle != nullptr && isOn(actor, level, first) && isInLayout(actor, scene.settings))
            for (Polygon& piece : piecesOf(*obstacle))
                pieces.push_back(std::move(piece));
    return pieces;
}

const Polygon* areaIn(const Scene& scene, ActorId level) {
    const ActorId first = firstLevelOf(scene);
    for (const Actor& actor : scene.actors)
        if (const auto* area = actor.as<Area>(); area != nullptr && isOn(actor, level, first))
            return &area->shape;
    return nullptr;
}

} // namespace throng
