#include "core/analysis/overlaps.h"

#include "geometry/search_grid.h"

namespace throng {
namespace {

/// A depth counts as worse only if it is so many metres more, so that rounding does not choose among equals.
constexpr double leastExcess = 1e-9;

/// Bodies are tried so many at a time, since a loop of uncertain length costs more than a few tries too many.
constexpr std::uint32_t batch = 4;

/// Everyone's search is wide enough for bodies of up to this many times the mean radius.
constexpr double giantSize = 2;

/// Gives `heights` those of the poses, unless they are all the same.
SearchGrid gridOfTheLiving(const Frame& frame, std::vector<double>& heights) {
    std::vector<Vec2> positions(frame.poses.size());
    std::vector<std::uint32_t> living;
    living.reserve(frame.poses.size());
    const bool isFlat =
        std::ranges::all_of(frame.poses, [&](const Pose& pose) { return pose.z == frame.poses[0].z; });
    for (std::uint32_t i = 0; i < frame.poses.size(); ++i) {
        positions[i] = frame.poses[i].position;
        if (frame.poses[i].activity != Activity::Dead)
            living.push_back(i);
        if (!isFlat)
            heights.push_back(frame.poses[i].z);
    }
    SearchGrid grid;
    grid.sort(positions, living, heights);
    return grid;
}

struct Body {
    Vec2 position{infinity, infinity};
    double radius = 0;
};

/// Makes these two poses the worst case if they are.
void compare(std::uint32_t one, std::uint32_t other, const Frame& frame, Incident& worst) {
    const Pose& a = frame.poses[std::min(one, other)];
    const Pose& b = frame.poses[std::max(one, other)];
    const CastMember& first = (*frame.cast)[a.member];
    const CastMember& second = (*frame.cast)[b.member];
    if (const double depth = leastRadiusOf(first.radius, a.activity) +
                             leastRadiusOf(second.radius, b.activity) - distance(a.position, b.position);
        depth > worst.size + leastExcess)
        worst = {depth, frame.time, lerp(a.position, b.position, 0.5), {first.name, second.name}, a.level};
}

/// Each finds those up to their own size.
void noteOverlapsInLayers(const Frame& frame, const SearchGrid& grid, std::span<const double> heights,
                          Incident& worst) {
    for (const std::uint32_t one : grid.order()) {
        const Pose& pose = frame.poses[one];
        const Box near = boxAround(pose.position, 2 * (*frame.cast)[pose.member].radius);
        grid.forEachNear(near, pose.z, heights, [&](std::uint32_t other) {
            if (other != one && near.contains(frame.poses[other].position))
                compare(one, other, frame, worst);
        });
    }
}

} // namespace

void noteOverlaps(const Frame& frame, Incident& worst) {
    std::vector<double> heights;
    const SearchGrid grid = gridOfTheLiving(frame, heights);
    if (grid.isLayered())
        return noteOverlapsInLayers(frame, grid, heights, worst);
    const std::vector<std::uint32_t>& order = grid.order();
    const auto count = static_cast<std::uint32_t>(order.size());
    std::vector<Body> bodies(count + batch); // by slot, and then some that touch nobody
    double sum = 0;
    double largest = 0;
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        const Pose& pose = frame.poses[order[slot]];
        bodies[slot] = {pose.position, (*frame.cast)[pose.member].radius};
        sum += bodies[slot].radius;
        largest = std::max(largest, bodies[slot].radius);
    }
    const double ordinary = std::min(largest, giantSize * sum / std::max(count, 1U));

    // Of two ordinary bodies the one in the earlier slot finds the other. A giant finds all up to its size.
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        const Body body = bodies[slot];
        const auto roomTo = [&](const Body& other) {
            return lengthSquared(other.position - body.position) - squared(other.radius + body.radius);
        };
        const std::uint32_t earliest = body.radius > ordinary ? 0 : slot + 1;
        const Box near = boxAround(body.position, body.radius + std::max(body.radius, ordinary));
        grid.forEachRun(near, [&](std::uint32_t first, std::uint32_t end) {
            for (first = std::max(first, earliest); first < end; first += batch) {
                double room = infinity;
                for (const Body& other : std::span(bodies).subspan(first).first<batch>())
                    room = std::min(room, roomTo(other));
                for (std::uint32_t other = first; room < 0 && other < first + batch; ++other)
                    if (other != slot && roomTo(bodies[other]) < 0)
                        compare(order[slot], order[other], frame, worst);
            }
        });
    }
}

} // namespace throng
