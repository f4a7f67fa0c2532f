#include "tests/support/referee.h"

#include "core/navigation/destination.h"
#include "core/scene/shapes.h"

#include <numeric>

#include <unordered_map>
#include <utility>

namespace throng {
namespace {

constexpr double step = Simulation::stepSeconds;

/// Contacts leave 1 mm, as the README says. Merging moves a wall by up to 1 mm more.
constexpr double overlapTolerance = 0.001 + 1e-9;
constexpr double wallTolerance = 0.002;

} // namespace

double worstOverlapIn(const Frame& frame) {
    std::vector<Disk> bodies;
    double largest = 0;
    for (const Pose& pose : frame.poses) {
        bodies.push_back({pose.position, leastRadiusOf((*frame.cast)[pose.member].radius, pose.activity)});
        largest = std::max(largest, bodies.back().radius);
    }
    std::sort(bodies.begin(), bodies.end(),
              [](const Disk& a, const Disk& b) { return a.centre.x < b.centre.x; });
    double worst = 0;
    for (auto one = bodies.begin(); one != bodies.end(); ++one)
        for (auto other = one + 1; other != bodies.end() && other->centre.x < one->centre.x + 2 * largest;
             ++other)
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
    std::vector<Polygon> shapes = obstaclePieces(simulation.scene());
    const std::size_t solids = shapes.size();
    if (const Polygon* area = areaIn(simulation.scene()))
        shapes.push_back(*area);
    std::vector<Box> bounds(shapes.size());
    std::ranges::transform(shapes, bounds.begin(),
                           [](const Polygon& shape) { return boundsOf(std::span(shape.outline)); });

    const bool edited = std::exchange(_scene, frame.scene) != frame.scene; // which may have moved anyone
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
        const Segment stride{track.positions.rbegin()[track.positions.size() > 1 && !edited ? 1 : 0],
                             pose.position};
        const double radius = leastRadiusOf((*frame.cast)[pose.member].radius, pose.activity);
        // A seat may lie on a bench.
        for (std::size_t shape = pose.activity == Activity::Seated ? solids : 0; shape < shapes.size();
             ++shape) {
            if (shape < solids &&
                !bounds[shape].overlaps(boxAround(pose.position, radius + distance(stride.from, stride.to))))
                continue;
            bool crossed = contains(shapes[shape], pose.position) == (shape < solids);
            forEachSide(shapes[shape], [&](const Segment& side) {
                deepestInWall = std::max(deepestInWall, radius - distance(side, pose.position));
                crossed = crossed || crosses(side, stride);
            });
            wallCrossings += crossed ? 1 : 0;
        }
    }
}

bool Referee::visitsGoals(const Agent& agent, const Track& track) const {
    const auto& actors = simulation.scene().actors;
    auto position = track.positions.begin();
    for (const StackEntry& entry : agent.intent.goals) {
        const bool stops = &entry == &agent.intent.goals.back() || entry.wait > 0;
        auto earliest = track.positions.end();
        for (const ActorId id : entry.anyOf) {
            const Goal* goal = std::ranges::find(actors, id, &Actor::id)->as<Goal>();
            if (goal == nullptr) // a person: the report has to do
                return true;
            const bool mayStopBeside = stops && !goal->exit;
            const Box beside = boundsOf(goal->shape).grown(1.5 + 0.45 * std::sqrt(tracks.size()));
            earliest = std::find_if(position, earliest, [&](const Vec2& point) {
                const Segment stride{&point == track.positions.data() ? point : *std::prev(&point), point};
                return mayStopBeside ? beside.contains(point) : touches(goal->shape, stride);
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
    const std::vector<double> times = crossings(line);
    const std::size_t first = times.size() / 10;
    const std::size_t last = times.size() * 9 / 10;
    return last > first ? static_cast<double>(last - first) / (times[last] - times[first]) : 0;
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
