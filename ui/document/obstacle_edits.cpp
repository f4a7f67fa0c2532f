#include "ui/document/obstacle_edits.h"

#include "core/render/shapes.h"
#include "core/scene/shapes.h"
#include "geometry/boolean.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

/// A polygon that is deeper than this, in metres, is no wall.
constexpr double thickestWall = 1.5;

std::vector<Actor> selectedObstacles(const Document& document) {
    std::vector<Actor> actors = document.selectedActors();
    std::erase_if(actors, [&](const Actor& actor) {
        return !actor.as<Obstacle>() || actor.locked || !isInLayout(actor, document.scene().settings) ||
               !document.isInHand(actor);
    });
    return actors;
}

std::vector<Polygon> piecesOf(std::span<const Actor> obstacles) {
    std::vector<Polygon> pieces;
    for (const Actor& actor : obstacles)
        for (Polygon& piece : piecesOf(*actor.as<Obstacle>()))
            pieces.push_back(std::move(piece));
    return pieces;
}

/// Replaces obstacles with shapes. These take after the first obstacle, and the first shape has its id.
template <class Shape>
Edit replacement(const Document& document, std::span<const Actor> obstacles, std::vector<Shape> shapes) {
    Edit edit;
    for (const Actor& actor : obstacles.subspan(shapes.empty() ? 0 : 1))
        edit.remove.push_back(actor.id);
    Namer namer(document.scene());
    ActorId id = document.freshId();
    for (Shape& shape : shapes) {
        Actor actor = obstacles.front();
        actor.as<Obstacle>()->shape = std::move(shape);
        if (!edit.put.empty()) {
            actor.id = id++;
            actor.name = namer.take(actor.name);
        }
        edit.put.push_back({std::move(actor)});
    }
    return edit;
}

/// The way from the middle of an opening in a polygon's side straight through to the polygon's far side.
std::optional<Vec2> wayThrough(const Polygon& polygon, const Segment& opening) {
    const Vec2 start = lerp(opening.from, opening.to, 0.5);
    Vec2 inward = leftOf(unit(opening.to - opening.from));
    if (!contains(polygon, start + inward * 0.002))
        inward = -inward;
    double depth = infinity;
    forEachSide(polygon, [&](const Segment& side) {
        if (crosses({start + inward * 0.002, start + inward * thickestWall}, side))
            depth = std::min(depth, cross(side.from - start, side.to - side.from) /
                                        cross(inward, side.to - side.from));
    });
    return depth < infinity ? std::optional(inward * depth) : std::nullopt;
}

std::vector<Wall> wallsBeside(const Wall& wall, const Doorway& door) {
    const auto isSide = [&](Vec2 from, Vec2 to) { return Segment{from, to} == door.side; };
    const auto after = std::adjacent_find(wall.line.begin(), wall.line.end(), isSide) + 1;
    std::vector<Ring> lines{{wall.line.begin(), after}, {after, wall.line.end()}};
    lines[0].push_back(door.opening.from);
    lines[1].insert(lines[1].begin(), door.opening.to);
    if (isLoop(wall.line)) {
        lines[1].insert(lines[1].end(), lines[0].begin(), lines[0].end());
        lines.erase(lines.begin());
    }
    std::vector<Wall> walls;
    for (Ring& line : lines) {
        line.erase(
            std::unique(line.begin(), line.end(), [](Vec2 a, Vec2 b) { return distance(a, b) < 1e-3; }),
            line.end());
        if (line.size() > 1)
            walls.push_back({line, wall.thickness});
    }
    return walls;
}

} // namespace

Edit mergedSelection(const Document& document) {
    const std::vector<Actor> obstacles = selectedObstacles(document);
    return obstacles.size() < 2 ? Edit{} : replacement(document, obstacles, merged(piecesOf(obstacles)));
}

Edit subtractedSelection(const Document& document) {
    std::vector<Actor> obstacles = selectedObstacles(document);
    if (obstacles.size() < 2)
        return {};
    const auto extentOf = [](const Actor& actor) { return lengthSquared(boundsOf(actor).size()); };
    std::iter_swap(obstacles.begin(),
                   std::max_element(obstacles.begin(), obstacles.end(), [&](const Actor& a, const Actor& b) {
                       return extentOf(a) < extentOf(b);
                   }));
    const std::span<const Actor> all(obstacles);
    return replacement(document, all, subtracted(piecesOf(all.first(1)), piecesOf(all.subspan(1))));
}

Polygon Doorway::hole() const {
    // A little deeper than the wall, so that rounding leaves no skin across the opening.
    const Vec2 aside = leftOf(unit(side.to - side.from)) * (depth / 2 + 0.01);
    return {{opening.from - aside, opening.to - aside, opening.to + aside, opening.from + aside}};
}

std::optional<Doorway> doorNear(const Document& document, Vec2 point, double reach, double width) {
    const Scene& scene = document.scene();
    std::optional<Doorway> nearest;
    for (const Actor& actor : scene.actors) {
        if (!actor.as<Obstacle>() || actor.hidden || actor.locked || !isInLayout(actor, scene.settings) ||
            !document.isInHand(actor))
            continue;
        const Wall* wall = wallOf(actor);
        forEachEdge(actor, [&](const Segment& side) {
            const double gap = distance(side, point) - (wall ? wall->thickness / 2 : 0);
            const double span = distance(side.from, side.to);
            if (gap >= reach || span < leastSize)
                return;
            const Vec2 along = unit(side.to - side.from);
            const double half = std::min(width, span) / 2;
            const Vec2 middle =
                side.from + along * std::clamp(dot(point - side.from, along), half, span - half);
            Doorway door{actor.id, side, {middle - along * half, middle + along * half}};
            if (wall) {
                door.depth = wall->thickness;
            } else if (const auto way = wayThrough(*polygonOf(actor), door.opening)) {
                door.depth = length(*way);
                door.side = {side.from + *way / 2, side.to + *way / 2};
                door.opening = {door.opening.from + *way / 2, door.opening.to + *way / 2};
            } else {
                return;
            }
            nearest = door;
            reach = gap;
        });
    }
    return nearest;
}

Doorway doorBetween(Doorway door, Vec2 from, Vec2 to) {
    if (dot(to - from, door.side.to - door.side.from) < 0)
        std::swap(from, to);
    door.opening = {nearestPoint(door.side, from), nearestPoint(door.side, to)};
    return door;
}

Edit doorCut(const Document& document, const Doorway& door) {
    const Actor* actor = document.find(door.obstacle);
    if (!actor || distance(door.opening.from, door.opening.to) < leastSize)
        return {};
    if (const Wall* wall = wallOf(*actor))
        return replacement(document, {actor, 1}, wallsBeside(*wall, door));
    return replacement(document, {actor, 1}, subtracted(piecesOf({actor, 1}), std::array{door.hole()}));
}

std::vector<std::string> layoutsOf(const Scene& scene) {
    std::vector<std::string> layouts;
    std::unordered_set<std::string_view> seen;
    const auto add = [&](const std::string& layout) {
        if (!layout.empty() && seen.insert(layout).second)
            layouts.push_back(layout);
    };
    for (const Actor& actor : scene.actors)
        if (const auto* obstacle = actor.as<Obstacle>())
            add(obstacle->layout);
    add(scene.settings.layout);
    return layouts;
}

void chooseLayout(Document& document, const std::string& layout) {
    Settings settings = document.scene().settings;
    settings.layout = layout;
    document.apply(Text::tr("Switch Layout"), {.settings = std::move(settings)});
}

} // namespace throng::ui
