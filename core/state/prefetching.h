#pragma once

// A large crowd pushes itself and its floor out of the cache between two stages, so what each person will
// read is fetched ahead of their turn. None of this changes a result.

#include "core/state/access.h"
#include "core/threads/parallel.h"
#include "geometry/prefetch.h"

namespace throng {

/// The ground is fetched for so many at once, so that their waits for memory overlap.
inline constexpr std::size_t prefetchedTogether = 16;

/// In a building, people who come one after the other are on different floors, and none is fetched.
inline bool outgrowsCache(const RouteMap& map) {
    return map.isSingle() && map.chart(0).floor().walls().walls().size() > 2000;
}

/// The walls beside up to `prefetchedTogether` people, and their next corners.
void prefetchSurroundingsOf(Situation::With<const Tasks> world, std::span<const BodyIndex> people);

/// Those, the corners after, and the triangles that their routes cross first.
void prefetchWaysOf(Situation::With<const Tasks> world, std::span<const BodyIndex> people);

/// Calls `decide(i)` for each place in `world.deciding()`, on all threads. A little before, it calls
/// `prefetchStateOf(body)`, and on a large floor `prefetchGroundOf(world, people)`.
template <class State, class Ground, class Decide>
void forEachDecider(Situation::With<const Tasks> world, State prefetchStateOf, Ground prefetchGroundOf,
                    Decide decide) {
    constexpr std::size_t lead = 3;
    const std::span<const BodyIndex> deciding = world.deciding();
    const bool large = outgrowsCache(*world.map());
    forEachBatch(deciding.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            if (large && (i - first) % prefetchedTogether == 0)
                prefetchGroundOf(world, deciding.subspan(i, std::min(prefetchedTogether, end - i)));
            prefetchStateOf(deciding[std::min(i + lead, end - 1)]);
            decide(i);
        }
    });
}

} // namespace throng
