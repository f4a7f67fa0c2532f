#include "core/formats/import/roles.h"

#include "core/formats/errors.h"
#include "core/formats/import/doors.h"
#include "core/formats/import/layer_names.h"
#include "core/formats/import/linework.h"
#include "core/formats/json.h"
#include "core/formats/spelling.h"
#include "geometry/box_index.h"

#include <QRegularExpression>

#include <array>
#include <functional>

namespace throng {
namespace {

bool hasClosedShape(const Layer& layer) {
    return !layer.fills.empty() || std::ranges::any_of(layer.strokes, &Stroke::isClosed);
}

/// A point on each of a few hundred of the lines and rings that people would meet.
std::vector<Vec2> samplesOf(const Plan& plan, std::span<const LayerRole> roles) {
    std::vector<Vec2> all;
    for (std::size_t i = 0; i < roles.size(); ++i)
        if (isSolid(roles[i]))
            forEachOutline(plan.layers[i],
                           [&](const Ring& line) { all.push_back(lerp(line[0], line[1], 0.5)); });
    std::vector<Vec2> samples;
    for (std::size_t i = 0; i < all.size(); i += all.size() / 300 + 1)
        samples.push_back(all[i]);
    return samples;
}

void forEachClosedShape(const Layer& layer, const std::function<void(const Polygon&)>& visit) {
    std::ranges::for_each(layer.fills, visit);
    for (const Stroke& stroke : layer.strokes)
        if (stroke.isClosed())
            visit({stroke.points});
}

Polygon largestShapeOf(const Layer& layer) {
    Polygon largest;
    double most = 0;
    forEachClosedShape(layer, [&](const Polygon& shape) {
        if (const double area = areaOf(shape); area > most) {
            most = area;
            largest = shape;
        }
    });
    return largest;
}

/// As a room is, and the walls round it are not.
bool isBroad(const Polygon& shape) {
    double border = 0;
    forEachSide(shape, [&](const Segment& side) { border += distance(side.from, side.to); });
    return areaOf(shape) > squared(border) / 50;
}

/// Whether its shapes are broad, as floors are and walls are not.
bool isSurface(const Layer& layer) {
    double area = 0;
    forEachClosedShape(layer, [&](const Polygon& shape) { area += areaOf(shape); });
    const Vec2 size = boundsOf(layer).size();
    return std::ranges::all_of(layer.strokes, &Stroke::isClosed) && area > size.x * size.y / 4;
}

/// Straight lines that each cross the whole layer, several either way. No walls are without a gap like that.
bool isGrid(const Layer& layer) {
    const Vec2 size = boundsOf(layer).size();
    std::size_t across = 0;
    std::size_t along = 0;
    for (const Stroke& stroke : layer.strokes) {
        const Vec2 extent = boundsOf(stroke.points).size();
        across += extent.x > 0.9 * size.x && extent.y < 0.01 * size.y ? 1 : 0;
        along += extent.y > 0.9 * size.y && extent.x < 0.01 * size.x ? 1 : 0;
    }
    const auto isSpread = [&](double Vec2::*axis) { // unlike the two faces of the walls round a room
        const Box bounds = boundsOf(layer);
        return std::ranges::any_of(layer.strokes, [&](const Stroke& stroke) {
            const Box box = boundsOf(stroke.points).grown(size.*axis / 10);
            return box.low.*axis > bounds.low.*axis && box.high.*axis < bounds.high.*axis;
        });
    };
    return layer.fills.empty() && across >= 3 && along >= 3 && across + along == layer.strokes.size() &&
           isSpread(&Vec2::x) && isSpread(&Vec2::y);
}

LayerRole roleByName(const Layer& layer, bool planNamesItsWalls) {
    switch (subjectOf(layer.name)) {
    case Subject::WalkableArea:
        return hasClosedShape(layer) ? LayerRole::Area : LayerRole::Obstacles;
    case Subject::Doors:
    case Subject::Openings:
    case Subject::OutOfTheWay:
        return LayerRole::Underlay;
    case Subject::Rooms:
        return planNamesItsWalls ? LayerRole::Underlay : LayerRole::Obstacles;
    case Subject::Unknown:
        return isGrid(layer) ? LayerRole::Underlay : LayerRole::Obstacles;
    default:
        return LayerRole::Obstacles;
    }
}

/// Makes walls of the layers in which a door swings into a closed line, since that is a room.
void hollowRoomsWithDoors(const Plan& plan, std::span<LayerRole> roles) {
    std::vector<Box> places;
    for (const Layer& layer : plan.layers)
        if (isDoorSwings(layer))
            forEachOutline(layer, [&](const Ring& line) { places.push_back(boundsOf(line)); });
    const BoxIndex swings(places);
    const auto isRoom = [&](const Stroke& stroke) {
        if (!stroke.isClosed())
            return false;
        const Polygon room{stroke.points};
        return std::ranges::any_of(swings.overlapping(boundsOf(stroke.points)), [&](std::size_t i) {
            return areaOf(room) > 2 * lengthSquared(places[i].size()) && contains(room, places[i].centre());
        });
    };
    for (std::size_t i = 0; i < roles.size(); ++i)
        if (roles[i] == LayerRole::Obstacles && std::ranges::any_of(plan.layers[i].strokes, isRoom))
            roles[i] = LayerRole::Walls;
}

/// Whether other solid layers run along most of the border of its fills.
bool isWalledByOthers(std::size_t layer, const Plan& plan, std::span<const LayerRole> roles,
                      const Linework& lines) {
    std::map<const Linework::Shape*, bool> areWalls; // and not the fills of the rooms next door
    const auto isWallShape = [&](const Linework::Shape& shape) {
        const auto entry = areWalls.try_emplace(&shape, shape.layer != layer && isSolid(roles[shape.layer]));
        if (entry.second && shape.isFill && isBroad(plan.layers[shape.layer].fills[shape.index]))
            entry.first->second = false;
        return entry.first->second;
    };
    double border = 0;
    double walled = 0;
    for (const Polygon& fill : plan.layers[layer].fills) {
        const double reach = length(boundsOf(fill.outline).size()) / 30;
        forEachSide(fill.outline, [&](const Segment& side) {
            const double size = distance(side.from, side.to);
            const double steps = std::ceil(size / reach);
            for (int step = 0; step < steps; ++step) {
                const Vec2 point = lerp(side.from, side.to, (step + 0.5) / steps);
                const auto isWall = [&](std::size_t i) {
                    return lines.gap(i, point) < reach && isWallShape(lines.shapeOf(i));
                };
                walled += std::ranges::any_of(lines.near(point, reach), isWall) ? size / steps : 0;
            }
            border += size;
        });
    }
    return walled > 0.75 * border;
}

/// Finds the layers whose closed shapes are floors and rooms, which people are in and not beside.
void openFloors(const Plan& plan, std::span<LayerRole> roles, bool planNamesItsWalls) {
    const auto mayBeFloor = [&](std::size_t i) {
        return !plan.layers[i].role && !isSolid(subjectOf(plan.layers[i].name));
    };
    const auto hasArea = [&] { return std::ranges::count(roles, LayerRole::Area) > 0; };
    for (const auto [i, holdsAll] : enclosuresIn(plan, roles)) {
        const Layer& layer = plan.layers[i];
        const bool isAlone = layer.strokes.size() + layer.fills.size() == 1;
        const bool isPaint =
            mayBeFloor(i) && isSurface(layer) &&
            (subjectOf(layer.name) == Subject::Floor || (planNamesItsWalls && layer.strokes.empty()));
        roles[i] = holdsAll && isAlone && !layer.role && !hasArea() ? LayerRole::Area
                   : isPaint                                        ? LayerRole::Underlay
                                                                    : LayerRole::Walls;
    }
    hollowRoomsWithDoors(plan, roles);

    const Vec2 size = boundsOfChosen(plan, roles).size();
    const auto hasLargeShape = [&](std::size_t i) {
        return areaOf(largestShapeOf(plan.layers[i])) > size.x * size.y / 100;
    };
    std::optional<Linework> lines;
    std::vector<std::size_t> floors;
    for (std::size_t i = 0; i < roles.size(); ++i)
        if (isSolid(roles[i]) && plan.layers[i].strokes.empty() && mayBeFloor(i) && hasLargeShape(i) &&
            isBroad(largestShapeOf(plan.layers[i])) &&
            isWalledByOthers(i, plan, roles, lines ? *lines : lines.emplace(plan)))
            floors.push_back(i);
    for (const std::size_t i : floors)
        roles[i] = LayerRole::Underlay;
    if (floors.empty() && !hasArea() && isMostlySolid(plan, roles)) {
        for (std::size_t i = 0; i < roles.size(); ++i)
            if (roles[i] == LayerRole::Obstacles && !plan.layers[i].role && hasLargeShape(i))
                roles[i] =
                    mayBeFloor(i) && !plan.layers[i].fills.empty() ? LayerRole::Area : LayerRole::Walls;
    }
    for (std::size_t i = 0; i < roles.size(); ++i) {
        const Subject subject = roles[i] == LayerRole::Obstacles && mayBeFloor(i)
                                    ? subjectOf(plan.layers[i].name)
                                    : Subject::Unknown;
        if (subject == Subject::Rooms)
            roles[i] = LayerRole::Walls;
        else if (subject == Subject::Floor && isSurface(plan.layers[i]))
            roles[i] = LayerRole::Underlay;
    }
}

} // namespace

std::string_view roleName(LayerRole role) {
    constexpr std::array names{"nothing", "obstacles", "walls", "area", "underlay"};
    return names.at(static_cast<std::size_t>(role));
}

std::vector<LayerRole> usualRoles(const Plan& plan) {
    const auto isLeftOut = [](const Layer& layer) { return layer.hidden || isAnnotation(layer.name); };
    const bool wouldLeaveNothing = std::ranges::all_of(plan.layers, isLeftOut);
    std::vector<LayerRole> roles;
    roles.reserve(plan.layers.size());
    for (const Layer& layer : plan.layers)
        roles.push_back((wouldLeaveNothing ? layer.hidden : isLeftOut(layer))
                            ? LayerRole::Nothing
                            : layer.role.value_or(LayerRole::Obstacles));
    return roles;
}

std::vector<LayerRole> guessedRoles(const Plan& plan) {
    const std::vector<LayerRole> usual = usualRoles(plan);
    const bool namesItsWalls = std::ranges::any_of(plan.layers, [](const Layer& layer) {
        return !layer.hidden && !isDoorSwings(layer) && subjectOf(layer.name) == Subject::Walls;
    });
    std::vector<LayerRole> roles = usual;
    for (std::size_t i = 0; i < roles.size(); ++i)
        if (roles[i] == LayerRole::Obstacles && !plan.layers[i].role)
            roles[i] = roleByName(plan.layers[i], namesItsWalls);
    // A name is no reason if it leaves nothing to walk round.
    if (std::ranges::none_of(roles, [](LayerRole role) { return isSolid(role) || role == LayerRole::Area; }))
        roles = usual;
    openFloors(plan, roles, namesItsWalls);
    return roles;
}

std::vector<std::size_t> layersNamed(const Plan& plan, const std::string& name) {
    const auto composed = [](const std::string& text) {
        return QString::fromStdString(text).normalized(QString::NormalizationForm_C);
    };
    const QString pattern = QRegularExpression::escape(composed(name)).replace("\\*", ".*");
    const QRegularExpression wanted("(?i)(^|/)" + pattern + "(?<within>[/=]|$)");
    std::vector<std::size_t> found;
    std::vector<std::size_t> hiddenWithin;
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < plan.layers.size(); ++i) {
        names.push_back(plan.layers[i].name);
        const QRegularExpressionMatch match = wanted.match(composed(plan.layers[i].name));
        const bool isItsOwnName = match.captured("within").isEmpty() && name.find('*') == name.npos;
        if (match.hasMatch())
            (plan.layers[i].hidden && !isItsOwnName ? hiddenWithin : found).push_back(i);
    }
    if (found.empty() && hiddenWithin.empty())
        throw InputError("no layer with lines or shapes is called " + inQuotes(name) +
                         suggestionFor(name, names));
    return found.empty() ? hiddenWithin : found;
}

Box boundsOfChosen(const Plan& plan, std::span<const LayerRole> roles) {
    Box bounds;
    for (std::size_t i = 0; i < roles.size(); ++i)
        if (roles[i] != LayerRole::Nothing)
            bounds.add(boundsOf(plan.layers[i]));
    return bounds;
}

std::vector<Enclosure> enclosuresIn(const Plan& plan, std::span<const LayerRole> roles) {
    const std::vector<Vec2> samples = samplesOf(plan, roles);
    std::multimap<double, Enclosure> bySize;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        const Polygon shape = roles[i] == LayerRole::Obstacles ? largestShapeOf(plan.layers[i]) : Polygon{};
        const Box bounds = boundsOf(shape.outline);
        std::size_t inside = 0;
        std::size_t outside = 0;
        for (const Vec2 point : samples) {
            if (!bounds.contains(point))
                ++outside;
            else if (distance(nearestPointOnBorder(shape, point), point) > 1e-3 * length(bounds.size()))
                ++(contains(shape, point) ? inside : outside);
        }
        if (inside > 0 && 3 * inside >= outside)
            bySize.emplace(-areaOf(shape), Enclosure{i, inside > 20 * outside});
    }
    std::vector<Enclosure> enclosures;
    enclosures.reserve(bySize.size());
    for (const auto& entry : bySize)
        enclosures.push_back(entry.second);
    return enclosures;
}

bool isMostlySolid(const Plan& plan, std::span<const LayerRole> roles) {
    constexpr int side = 16;
    const Box bounds = boundsOfChosen(plan, roles);
    std::vector<Vec2> free;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            free.push_back(bounds.low +
                           Vec2{bounds.size().x * (column + 0.5), bounds.size().y * (row + 0.5)} / side);
    const auto cover = [&](const Polygon& shape) {
        const Box box = boundsOf(shape.outline);
        std::erase_if(free, [&](Vec2 point) { return box.contains(point) && contains(shape, point); });
    };
    for (std::size_t i = 0; i < roles.size(); ++i)
        if (roles[i] == LayerRole::Obstacles)
            forEachClosedShape(plan.layers[i], cover);
    return free.size() < side * side / 4;
}

} // namespace throng
