#include "core/state/prefetching.h"

namespace throng {
namespace {

/// The turn may be of the floor as it was before an edit.
void prefetchCornerOf(Situation::With<const Tasks> world, Turn turn) {
    if (turn.exists() && turn.corner() < std::ssize(world.map()->chart(0).graph->corners()))
        prefetchAll(world.map()->chart(0).graph->cornerOf(turn));
}

} // namespace

void prefetchSurroundingsOf(Situation::With<const Tasks> world, std::span<const BodyIndex> people) {
    std::array<Vec2, prefetchedTogether> places;
    for (std::size_t i = 0; i < people.size(); ++i) {
        places[i] = world.positionOf(people[i]);
        prefetchCornerOf(world, world.stanceOf(people[i]).turn);
    }
    world.map()->chart(0).floor().walls().prefetchAt({places.data(), people.size()});
}

void prefetchWaysOf(Situation::With<const Tasks> world, std::span<const BodyIndex> people) {
    constexpr double metresAhead = 6;
    prefetchSurroundingsOf(world, people);
    std::array<Vec2, 2 * prefetchedTogether> places;
    for (std::size_t i = 0; i < people.size(); ++i) {
        places[2 * i] = world.positionOf(people[i]);
        places[2 * i + 1] = places[2 * i] + world.stanceOf(people[i]).wish * metresAhead;
        if (const SubgoalStack& stack = world.routeOf(people[i]).stack; stack.size() > 1)
            prefetchCornerOf(world, stack.fromTop(1).turn);
    }
    world.map()->chart(0).floor().prefetchTrianglesAt({places.data(), 2 * people.size()});
}

} // namespace throng
