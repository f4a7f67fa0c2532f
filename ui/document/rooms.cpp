#include "ui/document/rooms.h"

#include "core/scene/actor_parts.h"
#include "core/scene/shapes.h"
#include "geometry/boolean.h"
#include "ui/document/actor_shapes.h"

#include <utility>

namespace throng::ui {
namespace {

/// The widest gap that ends a room, in metres: a double door, or for a corridor a single one.
constexpr std::array doorways{2.1, 1.1};

/// Tables, seats and pillars are neither as thin nor as long as walls.
bool isFurniture(const Actor& obstacle) {
    const Vec2 size = frameOf({&obstacle, 1}).box.size();
    return !wallOf(obstacle) && std::min(size.x, size.y) >= 0.35 && std::max(size.x, size.y) <= 3;
}

/// All that lies within `reach` of the borders of the shapes.
std::vector<Polygon> rimsOf(std::span<const Polygon> shapes, double reach) {
    std::vector<Polygon> rims;
    for (Ring& ring : ringsOf(shapes)) {
        ring.push_back(ring.front());
        for (Polygon& piece : wallPieces(ring, 2 * reach))
            rims.push_back(std::move(piece));
    }
    return rims;
}

std::optional<Polygon> pieceAt(std::span<const Polygon> pieces, Vec2 place) {
    for (const Polygon& piece : pieces)
        if (contains(piece, place))
            return piece;
    return {};
}

/// Shrinking the floor closes its doorways. Each part that is left grows back into a room.
std::optional<Polygon> roomIn(const Polygon& floor, Vec2 place, double doorway) {
    const double reach = doorway / 2;
    for (const Polygon& core : subtracted({&floor, 1}, rimsOf({&floor, 1}, reach))) {
        if (!boundsOf(core.outline).grown(reach).contains(place))
            continue;
        std::vector<Polygon> grown = rimsOf({&core, 1}, reach);
        grown.push_back(core);
        if (auto room = pieceAt(merged(grown), place))
            return room;
    }
    return {};
}

/// With no area, a margin round the walls stands for the open.
std::optional<Polygon> roomAmong(std::span<const Polygon> walls, const Polygon* area, Vec2 place) {
    Box built;
    for (const Polygon& wall : walls)
        built.add(boundsOf(wall.outline));
    if (!area && built.empty())
        return {};
    const Polygon ground = area ? *area : rectangle(built.grown(4 * doorways.front()));
    const auto floor = pieceAt(subtracted({&ground, 1}, walls), place);
    if (!floor)
        return {};
    for (const double doorway : doorways)
        if (const auto room = roomIn(*floor, place, doorway))
            return area || built.grown(doorway).contains(boundsOf(room->outline).low) ? room : std::nullopt;
    return {};
}

/// Rounding leaves corners along straight sides, each of which would get a handle.
void straighten(Ring& ring) {
    for (std::size_t before = 0; std::exchange(before, ring.size()) != ring.size();)
        for (std::size_t i = ring.size(); i-- > 0 && ring.size() > 3;)
            if (const Segment side{ring[(i + ring.size() - 1) % ring.size()], ring[(i + 1) % ring.size()]};
                distance(side, ring[i]) < 0.005)
                ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
}

} // namespace

std::optional<Polygon> roomAround(const Scene& scene, Vec2 place, ActorId level) {
    const ActorId first = firstLevelOf(scene);
    std::vector<Polygon> walls;
    for (const Actor& actor : scene.actors)
        if (actor.as<Obstacle>() && isOn(actor, level, first) && isInLayout(actor, scene.settings) &&
            !isFurniture(actor))
            for (Polygon& piece : piecesOf(*actor.as<Obstacle>()))
                walls.push_back(std::move(piece));

    // Most rooms are small, and all the walls of a large plan would take seconds.
    const Box nearby = boxAround(place, 25);
    const auto farWalls = std::partition(walls.begin(), walls.end(), [&](const Polygon& wall) {
        return nearby.grown(2 * doorways.front()).overlaps(boundsOf(wall.outline));
    });
    std::optional<Polygon> room = roomAmong({walls.begin(), farWalls}, areaIn(scene, level), place);
    const auto isNearby = [&](Vec2 corner) { return nearby.contains(corner); };
    if (farWalls != walls.end() &&
        !(room && std::all_of(room->outline.begin(), room->outline.end(), isNearby)))
        room = roomAmong(walls, areaIn(scene, level), place);
    if (room) {
        straighten(room->outline);
        std::for_each(room->holes.begin(), room->holes.end(), straighten);
    }
    return room;
}

} // namespace throng::ui
