#include "tests/support/referee.h"

#include "core/levels/building.h"
#include "core/navigation/destination.h"
#include "core/scene/shapes.h"
#include "geometry/layers.h"

#include <numeric>

#include <unordered_map>
#include <utility>

namespace throng {
namespace {

constexpr double step = Simulation::stepSeconds;

/// Contacts leave 1 mm, as the README says. Merging moves a wall by up to 1 mm more.
constexpr double overlapTolerance = 0.001 + 1e-9;
constexpr double wallTolerance = 0.002;
constexpr double onTheGround = 1e-6;

/// Visits the stretches of a link that may lie within reach of a point.
void forEachStretch(const Linkway& link, Vec2 point, double reach, auto visit) {
    const std::span<const Rung> rungs = link.shape.rungs();
    if (distance(rungs.front().edge, point) < 2 * link.shape.length() + reach + sill)
        for (std::size_t i = 1; i < rungs.size(); ++i)
            visit(rungs[i - 1], rungs[i]);
}

bool isNearWayOut(const Building& building, Vec2 point, double radius) {
    bool isNear = std::ranges::any_of(building.shafts(), [&](const Shaft& shaft) {
        return contains(shaft.outline, point) || distance(shaft.door, point) < radius + sill;
    });
    for (const Linkway& link : building.links())
        forEachStretch(link, point, radius, [&](const Rung& from, const Rung& to) {
            isNear = isNear ||
                     std::min(distance(from.edge, point), distance(to.edge, point)) < radius + sill ||
                     contains(Polygon{{from.edge.from, from.edge.to, to.edge.to, to.edge.from}}, point);
        });
    return isNear;
}

/// Leaves out the first and the last tenth of the times, which are in order.
double flowOf(const std::vector<double>& times) {
    const std::size_t first = times.size() / 10;
    const std::size_t last = times.size() * 9 / 10;
    return last > first ? static_cast<double>(last - first) / (times[last] - times[first]) : 0;
}

} // namespace

double worstOverlapIn(const Frame& frame) {
    struct Body : Disk {
        double z;
    };
    std::vector<Body> bodies;
    double largest = 0;
    for (const Pose& pose : frame.poses) {
        bodies.push_back(
            {{pose.position, leastRadiusOf((*frame.cast)[pose.member].radius, pose.activity)}, pose.z});
        largest = std::max(largest, bodies.back().radius);
    }
    std::sort(bodies.begin(), bodies.end(),
              [](const Disk& a, const Disk& b) { return a.centre.x < b.centre.x; });
    double worst = 0;
    for (auto one = bodies.begin(); one != bodies.end(); ++one)
        for (auto other = one + 1; other != bodies.end() && other->centre.x < one->centre.x + 2 * largest;
             ++other)
            if (areLevel(one->z, other->z))
                worst = std::max(worst, one->radius + other->radius - distance(one->centre, other->centre));
    return worst;
}

double Referee::Track::length() const {
    double total = 0;
    for (std::size_t i = 1; i < positions.size(); ++i)
        total += distance(positions[i - 1], positions[i]);
    return total;
}

Referee::Referee(Scene scene) : simulation(std::move(scene)) {
    watch();
}

Referee& Referee::play(double seconds) {
    for (const double end = simulation.time() + seconds;
         simulation.time() < end - step / 2 && !simulation.finished();) {
        simulation.step();
        watch();
    }
    return *this;
}

void Referee::watch() {
    const Frame frame = simulation.frame();
    tracks.resize(frame.cast->size());
    _headings.resize(frame.cast->size());
    const bool edited = std::exchange(_scene, frame.scene) != frame.scene; // which may have moved anyone
    if (edited) {
        _shapes.clear();
        for (const Storey& storey : frame.building->storeys()) {
            Shapes& shapes = _shapes.emplace_back();
            shapes.all = obstaclePieces(*_scene, storey.id);
            shapes.solids = shapes.all.size();
            if (storey.area)
                shapes.all.push_back(*storey.area);
            for (const Polygon& shape : shapes.all)
                shapes.bounds.push_back(boundsOf(shape.outline));
        }
    }
    worstOverlap = std::max(worstOverlap, worstOverlapIn(frame));
    for (const Pose& pose : frame.poses) {
        Track& track = tracks[pose.member];
        if (track.positions.empty())
            track.start = frame.time;
        else
            fastestTurn = std::max(
                fastestTurn, std::abs(std::remainder(pose.heading - _headings[pose.member], 360)) / step);
        _headings[pose.member] = pose.heading;
        track.positions.push_back(pose.position);
        if (!track.heights.empty() && !edited)
            fastestClimb = std::max(fastestClimb, std::abs(pose.z - track.heights.back()) / step);
        track.heights.push_back(pose.z);
        const Segment stride{track.positions.rbegin()[track.positions.size() > 1 && !edited ? 1 : 0],
                             pose.position};
        const double radius = leastRadiusOf((*frame.cast)[pose.member].radius, pose.activity);
        watchWalls(pose, stride, radius, *frame.building);
        if (!frame.building->isFlat())
            watchGround(pose, frame, radius);
    }
}

void Referee::watchWalls(const Pose& pose, const Segment& stride, double radius, const Building& building) {
    const PatchIndex level = building.patchOf(pose.level);
    if (std::abs(pose.z - building.heightAt(level, pose.position)) > onTheGround)
        return;
    const Shapes& shapes = _shapes[level];
    // A seat may lie on a bench, and a link or a lift may lead out of the area.
    const std::size_t end = isNearWayOut(building, pose.position, radius) ? shapes.solids : shapes.all.size();
    for (std::size_t shape = pose.activity == Activity::Seated ? shapes.solids : 0; shape < end; ++shape) {
        if (shape < shapes.solids &&
            !shapes.bounds[shape].overlaps(boxAround(pose.position, radius + length(stride))))
            continue;
        bool crossed = contains(shapes.all[shape], pose.position) == (shape < shapes.solids);
        forEachSide(shapes.all[shape], [&](const Segment& side) {
            deepestInWall = std::max(deepestInWall, radius - distance(side, pose.position));
            crossed = crossed || crosses(side, stride);
        });
        wallCrossings += crossed ? 1 : 0;
    }
}

/// Railings count as walls. In a shaft, the ground is the car.
void Referee::watchGround(const Pose& pose, const Frame& frame, double radius) {
    const Building& building = *frame.building;
    const Storey& storey = building.storeys()[building.patchOf(pose.level)];
    bool isHeld =
        std::abs(pose.z - storey.heightAt(pose.position)) <= onTheGround && storey.covers(pose.position) &&
        std::ranges::none_of(storey.wells, [&](const Polygon& well) {
            return contains(well, pose.position) &&
                   distance(nearestPointOnBorder(well, pose.position), pose.position) > wallTolerance;
        });
    for (std::size_t lift = 0; lift < frame.cars.size(); ++lift)
        isHeld = isHeld || (contains(building.shafts()[lift].outline, pose.position) &&
                            std::abs(frame.cars[lift].z - pose.z) <= onTheGround);
    for (const Linkway& link : building.links())
        forEachStretch(link, pose.position, radius, [&](const Rung& from, const Rung& to) {
            if (pose.z < std::min(from.z(), to.z()) - 0.3 || pose.z > std::max(from.z(), to.z()) + 0.3)
                return;
            isHeld =
                isHeld ||
                contains(Polygon{{from.edge.from, from.edge.to, to.edge.to, to.edge.from}}, pose.position) ||
                distance(from.edge, pose.position) < 1e-6;
            for (const auto& [railing, low, high] :
                 {std::tuple(Segment{from.edge.from, to.edge.from}, from.fromZ, to.fromZ),
                  std::tuple(Segment{from.edge.to, to.edge.to}, from.toZ, to.toZ)}) {
                const Vec2 nearest = nearestPoint(railing, pose.position);
                if (std::abs(
                        std::lerp(low, high, distance(railing.from, nearest) / (length(railing) + 1e-9)) -
                        pose.z) < 1)
                    deepestInWall = std::max(deepestInWall, radius - distance(nearest, pose.position));
            }
        });
    astray += isHeld ? 0 : 1;
}

bool Referee::visitsGoals(const Agent& agent, const Track& track) const {
    const auto& actors = simulation.scene().actors;
    const auto building = simulation.frame().building;
    auto position = track.positions.begin();
    for (const StackEntry& entry : agent.intent.goals) {
        const bool stops = &entry == &agent.intent.goals.back() || entry.wait > 0;
        auto earliest = track.positions.end();
        for (const ActorId id : entry.anyOf) {
            const Actor& actor = *std::ranges::find(actors, id, &Actor::id);
            const Goal* goal = actor.as<Goal>();
            if (goal == nullptr) // a person: the report has to do
                return true;
            const bool mayStopBeside = stops && !goal->exit;
            const Box beside = boundsOf(goal->shape).grown(1.5 + 0.45 * std::sqrt(tracks.size()));
            earliest = std::find_if(position, earliest, [&](const Vec2& point) {
                const Segment stride{&point == track.positions.data() ? point : *std::prev(&point), point};
                const double above = track.heights[&point - track.positions.data()] -
                                     building->heightAt(building->patchOf(actor.level), point);
                return mayStopBeside ? beside.contains(point) && std::abs(above) < headroom
                                     : touches(goal->shape, stride) && std::abs(above) < 0.5;
            });
        }
        position = earliest;
        if (position == track.positions.end())
            return false;
    }
    return true;
}

std::string Referee::faults() const {
    std::string found;
    if (worstOverlap > overlapTolerance)
        found += "bodies overlap by " + std::to_string(worstOverlap) + " m; ";
    if (deepestInWall > wallTolerance || wallCrossings > 0)
        found += "a wall is entered by " + std::to_string(deepestInWall) + " m and crossed " +
                 std::to_string(wallCrossings) + " times; ";
    if (astray > 0 || fastestClimb > 3)
        found += std::to_string(astray) + " poses have no ground, and the fastest climb is " +
                 std::to_string(fastestClimb) + " m/s; ";
    const Report report = simulation.report();
    if (!simulation.finished() || report.ending == Ending::NoProgress || !report.stuck.empty() ||
        !report.unreachable.empty() || !report.unserved.empty())
        return found + std::to_string(report.arrived) + " of " + std::to_string(report.people) + " arrive, " +
               std::to_string(report.stuck.size()) + " are stuck, " + std::to_string(report.unserved.size()) +
               " are unserved and " + std::to_string(report.unreachable.size()) + " have no way; ";
    std::unordered_map<ActorId, std::uint32_t> numbers;
    simulation.frame().cast->forEach(
        [&](std::uint32_t number, const CastMember& member) { numbers[member.id] = number; });
    for (const Actor& actor : simulation.scene().actors)
        if (const auto* agent = actor.as<Agent>();
            agent != nullptr && !visitsGoals(*agent, tracks[numbers.at(actor.id)]))
            found += actor.name + " misses a goal; ";
    return found;
}

double Referee::shakes() const {
    double worst = 0;
    for (const std::size_t stride : {1, 2}) {
        double count = 0;
        double seconds = 0;
        for (const Track& track : tracks) {
            const auto& at = track.positions;
            seconds += static_cast<double>(at.size()) * step;
            for (std::size_t i = 2 * stride; i < at.size(); i += stride) {
                const Vec2 before = at[i - stride] - at[i - 2 * stride];
                const Vec2 after = at[i] - at[i - stride];
                if (dot(before, after) < 0 &&
                    std::min(length(before), length(after)) > 0.1 * step * static_cast<double>(stride))
                    ++count;
            }
        }
        worst = std::max(worst, count / seconds * 60);
    }
    return worst;
}

double Referee::accelerationAt(double percentile) const {
    std::vector<double> all{0};
    for (const Track& track : tracks)
        for (std::size_t i = 2; i < track.positions.size(); ++i)
            all.push_back(length(track.positions[i] - 2 * track.positions[i - 1] + track.positions[i - 2]) /
                          (step * step));
    const auto nth =
        all.begin() + static_cast<std::ptrdiff_t>(percentile / 100 * static_cast<double>(all.size() - 1));
    std::nth_element(all.begin(), nth, all.end());
    return *nth;
}

std::vector<double> Referee::crossings(const Segment& line) const {
    std::vector<double> times;
    for (const Track& track : tracks) {
        const auto hit = std::ranges::adjacent_find(track.positions, [&](Vec2 a, Vec2 b) {
            return crosses({a, b}, line);
        });
        if (hit != track.positions.end())
            times.push_back(track.start + static_cast<double>(hit - track.positions.begin() + 1) * step);
    }
    std::ranges::sort(times);
    return times;
}

double Referee::flow(const Segment& line) const {
    return flowOf(crossings(line));
}

double Referee::flowPast(double height) const {
    std::vector<double> times;
    for (const Track& track : tracks)
        if (const auto hit = std::ranges::adjacent_find(
                track.heights, [&](double a, double b) { return (a < height) != (b < height); });
            hit != track.heights.end())
            times.push_back(track.start + static_cast<double>(hit - track.heights.begin()) * step);
    std::ranges::sort(times);
    return flowOf(times);
}

double Referee::speedEast(const Box& within, double from) const {
    double metres = 0;
    double seconds = 0;
    for (const Track& track : tracks)
        for (std::size_t i = 1; i < track.positions.size(); ++i)
            if (track.start + static_cast<double>(i) * step > from && within.contains(track.positions[i])) {
                metres += track.positions[i].x - track.positions[i - 1].x;
                seconds += step;
            }
    return metres / seconds;
}

} // namespace throng
