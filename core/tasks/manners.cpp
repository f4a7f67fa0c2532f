#include "core/tasks/manners.h"

#include "core/navigation/destination.h"
#include "core/tasks/queue_line.h"

namespace throng {

void assignManner(TaskWriter world, BodyIndex body) {
    const auto liveliness = static_cast<float>(world.glides(body) ? 0 : world.behaviourOf(body).liveliness);
    const bool wasLively = world.steeringOf(body).lively;
    world.steeringOf(body).lively = liveliness > 0;
    if (liveliness == 0 || (wasLively && world.mannerOf(body).liveliness == liveliness))
        return;
    world.manners().resize(std::max<std::size_t>(world.manners().size(), body + 1));
    const std::uint64_t key = RandomStream(world.settings().seed, world.memberOf(body).id, 1).bits();
    world.mannerOf(body) = {key, liveliness};
    world.mannerOf(body).pause = drawReactionTime(world, body);
}

float drawReactionTime(TaskWriter world, BodyIndex body) {
    RandomStream& dice = world.steeringOf(body).dice;
    const double usual = dice.uniform(0, 0.5);
    return static_cast<float>(world.mannerOf(body).liveliness * (usual + 0.9 * squared(dice.uniform())));
}

double traitOf(const Manner& manner, Trait trait) {
    return RandomStream(manner.key, static_cast<std::uint64_t>(trait)).uniform();
}

double whimOf(const Manner& manner, Trait trait, double beats) {
    beats += static_cast<double>(manner.key % 1024) / 1024; // so that no two people keep time
    const auto beat = static_cast<std::uint64_t>(beats);
    const auto valueAt = [&](std::uint64_t number) {
        return RandomStream(manner.key, static_cast<std::uint64_t>(trait), number).uniform();
    };
    const double part = beats - static_cast<double>(beat);
    const double last = valueAt(beat);
    return last + (valueAt(beat + 1) - last) * part * part * (3 - 2 * part);
}

Vec2 placeInQueue(TaskReader world, BodyIndex body, const QueueLine& line, double along) {
    const double radius = world.radiusOf(body);
    const Floor& floor = world.map()->chart(world.taskOf(body).target.patch).floor();
    const Vec2 onLine = offWalls(floor, line.at(along), radius);
    if (!world.steeringOf(body).lively)
        return onLine;
    // Less than the radius, so that the place cannot lie beyond a rope.
    const Manner& manner = world.mannerOf(body);
    const double aside = 0.8 * radius * manner.liveliness * (2 * traitOf(manner, Trait::PlaceInQueue) - 1);
    const Vec2 backward = unit(line.at(along + 0.4) - line.at(std::max(0.0, along - 0.4)));
    return offWalls(floor, onLine + leftOf(backward) * aside, radius);
}

} // namespace throng
