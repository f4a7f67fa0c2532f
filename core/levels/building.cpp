#include "core/levels/building.h"

#include "core/levels/clearance.h"
#include "geometry/portable_math.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace throng {
namespace {

constexpr double quarterTurn = toRadians(91);

/// The ground beyond a seam is known for so many metres, but no more than half the headroom up or down, so
/// that it never lies over or under other ground of the same plan. Past the end of a short link, less will
/// do.
constexpr double deepestApron = 2;
constexpr double shortestApron = 1.2;

double reachFrom(const Rung& rung, double direction, const Linkway& link) {
    constexpr double stride = 0.05;
    const LinkShape& shape = link.shape;
    const bool isMouth = rung.along == 0 || rung.along == shape.length();
    // The aprons at the two ends of a link within one level must not meet.
    const double most = isMouth && link.levels[0] == link.levels[1] ? shape.length() / 2 - 0.01 : infinity;
    double depth = 0;
    while (depth + stride < std::min(deepestApron, most)) {
        const double along = rung.along + direction * (depth + stride);
        const Rung next = shape.rungAt(along);
        if (along < 0 || along > shape.length())
            return rung.along + direction * std::max(depth, isMouth ? shortestApron : deepestApron);
        if (std::abs(next.z() - rung.z()) > headroom / 2 - 0.02 || turnBetween(rung, next) > quarterTurn)
            break;
        depth += stride;
    }
    return rung.along + direction * depth;
}

/// Whether there is ground of the level on the right of any part of an edge.
bool adjoins(const Storey& storey, const Segment& edge) {
    return std::ranges::any_of(std::array{0.5, 0.3, 0.7, 0.1, 0.9}, [&](double share) {
        return storey.covers(lerp(edge.from, edge.to, share) - normalOf(edge) * (sill - 0.005));
    });
}

std::string groundOf(const Storey& storey) {
    return storey.id != 0 ? fmt::format("the level \"{}\"", storey.name) : "the area";
}

} // namespace

int Shaft::stopAt(PatchIndex level) const {
    const auto found = std::ranges::find(stops, level, &Stop::level);
    return found != stops.end() ? static_cast<int>(found - stops.begin()) : -1;
}

int Shaft::stopNearest(double z) const {
    return static_cast<int>(
        std::ranges::min_element(stops, {}, [&](const Stop& stop) { return std::abs(stop.z - z); }) -
        stops.begin());
}

Building::Building(const Scene& scene) {
    addStoreys(scene);
    _seamsOf.resize(_storeys.size());
    for (const Actor& actor : scene.actors)
        if (actor.as<Link>())
            addLink(actor);
        else if (actor.as<Lift>())
            addLift(actor);
    cutUnderStoreys(_storeys, _faults);
}

void Building::addStoreys(const Scene& scene) {
    for (const Actor& actor : scene.actors)
        if (const auto* level = actor.as<Level>()) {
            _patchOfLevel[actor.id] = static_cast<PatchIndex>(_storeys.size());
            _storeys.push_back({actor.id, actor.name, level->elevation});
        }
    if (_storeys.empty())
        _storeys.emplace_back();
    for (const Actor& actor : scene.actors) {
        const auto* area = actor.as<Area>();
        if (area == nullptr || _storeys[patchOf(actor.level)].area)
            continue;
        std::vector<Vec2> points;
        std::vector<double> heights;
        for (const SpotHeight& spot : area->heights) {
            points.push_back(spot.position);
            heights.push_back(spot.height);
        }
        Storey& storey = _storeys[patchOf(actor.level)];
        storey.area = area->shape;
        storey.relief = Relief(points, heights);
        storey.riser = area->riser;
        storey.isSurveyed = actor.imported && !scene.set.file.empty();
    }
}

void Building::addLink(const Actor& actor) {
    const Link& plan = *actor.as<Link>();
    Linkway link{actor.id,
                 actor.name,
                 plan.kind,
                 plan.moves() ? plan.speed : 0,
                 LinkShape(plan, [&](ActorId level, Vec2 point) { return heightAt(patchOf(level), point); }),
                 {patchOf(plan.from.level), patchOf(plan.to.level)}};
    const auto refuse = [&](std::size_t end, const std::string& cause) {
        _faults.push_back({.kind = Problem::Kind::BadShape,
                           .message = fmt::format("nobody can use the {} \"{}\", which {}",
                                                  nounFor(plan.kind), actor.name, cause),
                           .actor = actor.id,
                           .place = middleOf((end == 0 ? plan.from : plan.to).edge),
                           .level = _storeys[link.levels.at(end)].id});
    };
    if (!link.shape.fault().empty())
        return refuse(0, link.shape.fault());
    const std::array mouths{link.shape.rungs().front().edge, reversed(link.shape.rungs().back().edge)};
    for (std::size_t end = 0; end < 2; ++end)
        if (const Storey& storey = _storeys[link.levels.at(end)]; !adjoins(storey, mouths.at(end)))
            return refuse(end,
                          fmt::format("has its edge at ({:.1f}, {:.1f}) off {}", middleOf(mouths.at(end)).x,
                                      middleOf(mouths.at(end)).y, groundOf(storey)));
    cutAround(link, _storeys);
    _links.push_back(std::move(link));
    addFlights();
}

/// Of the last link.
void Building::addFlights() {
    const Linkway& link = _links.back();
    const std::span<const Rung> rungs = link.shape.rungs();
    PatchIndex before = link.levels[0];
    for (std::size_t first = 0, last = 1; last < rungs.size(); first = last++) {
        double turn = turnBetween(rungs[first], rungs[last]);
        while (last + 1 < rungs.size() && (turn += turnBetween(rungs[last], rungs[last + 1])) < quarterTurn)
            ++last;
        const auto flight = static_cast<PatchIndex>(patchCount());
        _flights.push_back({_links.size() - 1, first, last});
        _seamsOf.emplace_back();
        addSeam(std::exchange(before, flight), flight, rungs[first]);
    }
    addSeam(before, link.levels[1], rungs.back());
}

void Building::addSeam(PatchIndex before, PatchIndex after, const Rung& rung) {
    const Linkway& link = _links.back();
    const LinkShape& shape = link.shape;
    for (const bool forward : {true, false}) {
        Seam seam{forward ? rung.edge : reversed(rung.edge),
                  forward ? before : after,
                  forward ? after : before,
                  _links.size() - 1,
                  rung.along,
                  reachFrom(rung, forward ? 1 : -1, link)};
        if (isLevel(seam.patch)) {
            seam.apron.push_back(
                shape.outline(std::min(seam.along, seam.reach), std::max(seam.along, seam.reach)));
            if (seam.reach > shape.length())
                seam.apron.push_back(bandBeside(shape.rungs().back().edge, 0, seam.reach - shape.length()));
            if (seam.reach < 0)
                seam.apron.push_back(bandBeside(shape.rungs().front().edge, seam.reach, 0));
            for (const Polygon& piece : seam.apron)
                seam.bounds.add(boundsOf(piece.outline));
        }
        _seamsOf[seam.patch].push_back(_seams.size());
        _seams.push_back(std::move(seam));
    }
}

void Building::addLift(const Actor& actor) {
    const Lift& plan = *actor.as<Lift>();
    const Vec2 middle = middleOf(plan.door);
    const auto tell = [&](const std::string& fault, ActorId level) {
        _faults.push_back({.kind = Problem::Kind::BadShape,
                           .message = fmt::format("the lift \"{}\" {}", actor.name, fault),
                           .actor = actor.id,
                           .place = middle,
                           .level = level});
    };
    const ActorId anyLevel = plan.levels.empty() ? 0 : plan.levels.front();
    const auto isOnSide = [&](Vec2 point) {
        return distance(nearestPointOnBorder(plan.shaft, point), point) < sill - 0.01;
    };
    if (length(plan.door) < 0.1 ||
        !std::ranges::all_of(std::array{plan.door.from, middle, plan.door.to}, isOnSide))
        return tell("cannot be used, as its door does not lie along a side of its shaft", anyLevel);
    const bool facesIn = contains(plan.shaft, middle + normalOf(plan.door) * sill);
    Shaft shaft{actor.id,      actor.name, plan.shaft, facesIn ? plan.door : reversed(plan.door),
                plan.capacity, plan.speed, {}};
    for (PatchIndex level = 0; level < _storeys.size(); ++level) {
        const Storey& storey = _storeys[level];
        const bool isNamed = std::ranges::count(plan.levels, storey.id) > 0;
        if ((isNamed || plan.levels.empty()) && adjoins(storey, shaft.door))
            shaft.stops.push_back({level, storey.heightAt(middle)});
        else if (isNamed)
            tell(fmt::format("does not stop at \"{}\", as its door is off that level", storey.name),
                 storey.id);
    }
    if (shaft.stops.size() < 2)
        return tell("cannot be used, as it has no two levels to stop at", anyLevel);
    std::ranges::stable_sort(shaft.stops, {}, &Shaft::Stop::z);
    for (Storey& storey : _storeys)
        if (const double z = storey.heightAt(middle);
            z >= shaft.stops.front().z && z < shaft.stops.back().z + headroom)
            storey.wells.push_back(shaft.outline);
    _shafts.push_back(std::move(shaft));
}

PatchIndex Building::patchOf(ActorId level) const {
    const auto found = _patchOfLevel.find(level);
    return found != _patchOfLevel.end() ? found->second : 0;
}

PatchIndex Building::levelOf(PatchIndex patch, double z) const {
    const Linkway* link = linkOf(patch);
    if (link == nullptr)
        return patch;
    const std::span<const Rung> rungs = link->shape.rungs();
    return link->levels[std::abs(rungs.back().z() - z) < std::abs(rungs.front().z() - z) ? 1 : 0];
}

LinkShape::Surface Building::surfaceAt(PatchIndex patch, Vec2 point) const {
    const FlightOfLink& flight = flightOf(patch);
    return _links[flight.link].shape.surfaceAt(point, flight.firstRung, flight.lastRung);
}

double Building::heightAt(PatchIndex patch, Vec2 point) const {
    if (isLevel(patch))
        return _storeys[patch].heightAt(point);
    const FlightOfLink& flight = flightOf(patch);
    return _links[flight.link].shape.heightAt(point, flight.firstRung, flight.lastRung);
}

Footing Building::footingAt(PatchIndex patch, Vec2 point) const {
    if (const Linkway* link = linkOf(patch)) {
        const LinkShape::Surface surface = surfaceAt(patch, point);
        return {surface.z, link->shape.treadAt(surface.z), surface.slope,
                surface.forward *
                    (link->speed / std::sqrt(1 + squared(dot(surface.slope, surface.forward))))};
    }
    const Storey& storey = _storeys[patch];
    const double above = storey.relief.heightAt(point);
    return {storey.elevation + above,
            storey.elevation + (storey.riser > 0 ? storey.riser * std::round(above / storey.riser) : above),
            storey.relief.slopeAt(point)};
}

PatchIndex Building::patchUnder(PatchIndex patch, Vec2 point) const {
    const auto isCrossed = [&](const Seam& seam) {
        return (!isLevel(seam.patch) || seam.bounds.contains(point)) &&
               sideOf(seam.span.from, seam.span.to, point) > 0 &&
               (!isLevel(seam.patch) || std::ranges::any_of(seam.apron, [&](const Polygon& piece) {
                   return contains(piece, point);
               }));
    };
    std::optional<std::size_t> crossed;
    for (const std::size_t index : _seamsOf[patch])
        if (isCrossed(_seams[index]) &&
            (!crossed || distance(_seams[index].span, point) < distance(_seams[*crossed].span, point)))
            crossed = index;
    if (!crossed)
        return patch;
    // The next seam of a link in the same direction is two further on, and may have been crossed too.
    std::size_t last = *crossed;
    while (!isLevel(_seams[last].beyond) && isCrossed(_seams[last % 2 == 0 ? last + 2 : last - 2]))
        last = last % 2 == 0 ? last + 2 : last - 2;
    return _seams[last].beyond;
}

bool Building::holds(PatchIndex flight, Vec2 point) const {
    const LinkShape& shape = linkOf(flight)->shape;
    const Rung& first = shape.rungs()[flightOf(flight).firstRung];
    const Rung& last = shape.rungs()[flightOf(flight).lastRung];
    return first.depthOf(point) >= 0 && last.depthOf(point) <= 0 &&
           contains(shape.outline(first.along, last.along), point);
}

PatchIndex Building::patchAt(PatchIndex level, Vec2 point) const {
    const Storey& storey = _storeys[level];
    const auto isOver = [&](const Polygon& piece) { return contains(piece, point); };
    if (_flights.empty() || (storey.covers(point) && std::ranges::none_of(storey.wells, isOver) &&
                             std::ranges::none_of(storey.solids, isOver)))
        return level;
    PatchIndex nearest = level;
    double least = infinity;
    for (auto flight = static_cast<PatchIndex>(_storeys.size()); flight < patchCount(); ++flight)
        if (std::ranges::count(linkOf(flight)->levels, level) > 0 && holds(flight, point))
            if (const double apart = std::abs(heightAt(flight, point) - storey.heightAt(point));
                apart < least) {
                least = apart;
                nearest = flight;
            }
    return nearest;
}

PatchIndex Building::patchNearest(Vec2 point, double z) const {
    if (const Shaft* shaft = shaftAt(point, z))
        return shaft->stops[shaft->stopNearest(z)].level;
    PatchIndex nearest = 0;
    std::pair best(true, infinity);
    for (PatchIndex patch = 0; patch < patchCount(); ++patch) {
        if (!isLevel(patch) && !holds(patch, point))
            continue;
        // A walkway is as high as the level that it lies on, and takes its place.
        const std::pair rank(isLevel(patch) && !_storeys[patch].covers(point),
                             std::abs(heightAt(patch, point) - z) - (isLevel(patch) ? 0 : 1e-6));
        if (rank < best) {
            best = rank;
            nearest = patch;
        }
    }
    return nearest;
}

PatchIndex Building::patchAlong(PatchIndex before, Vec2 point, std::optional<double> z) const {
    const PatchIndex patch = patchUnder(before, point);
    return !z || patchCount() == 1 || std::abs(heightAt(patch, point) - *z) < 0.3 ? patch
                                                                                  : patchNearest(point, *z);
}

const Shaft* Building::shaftAt(Vec2 point, double z) const {
    for (const Shaft& shaft : _shafts)
        if (z > shaft.stops.front().z - 1 && z < shaft.stops.back().z + 1 && contains(shaft.outline, point))
            return &shaft;
    return nullptr;
}

} // namespace throng
