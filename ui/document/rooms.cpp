#include "ui/document/rooms.h"

#include "core/scene/shapes.h"
#include "geometry/boolean.h"
#include "ui/document/actor_shapes.h"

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

} // namespace

std::optional<Polygon> roomAround(const Scene& scene, Vec2 place) {
    std::vector<Polygon> walls;
    Box built;
    for (const Actor& actor : scene.actors) {
        if (!actor.as<Obstacle>() || isFurniture(actor))
            continue;
        built.add(boundsOf(actor));
        for (Polygon& piece : piecesOf(*actor.as<Obstacle>()))
            walls.push_back(std::move(piece));
    }
    const Polygon* area = areaIn(scene);
    if (!area && built.empty())
        return {};
    // With no area, a margin that is wider than any doorway stands for the open.
    const Polygon ground = area ? *area : rectangle(built.grown(4 * doorways.front()));
    const auto floor = pieceAt(subtracted({&ground, 1}, walls), place);
    if (!floor)
        return {};
    for (const double doorway : doorways)
        if (const auto room = roomIn(*floor, place, doorway))
            return area || built.grown(doorway).contains(boundsOf(room->outline).low) ? room : std::nullopt;
    return {};
}

} // namespace throng::ui
