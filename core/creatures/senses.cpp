#include "core/creatures/senses.h"
#include "core/state/whereabouts.h"

namespace throng {

Senses::Senses(TaskReader world) : _world(world), _grids(world.creatures().kinds.size()) {
    const auto& kinds = world.creatures().kinds;
    std::vector<std::vector<BodyIndex>> living(kinds.size());
    for (const BodyIndex body : world.present()) {
        const Instinct& instinct = world.instinctOf(body);
        if (instinct.dead)
            continue;
        if (kinds[instinct.kind].minded)
            living[instinct.kind].push_back(body);
        if (instinct.human && instinct.kind != anyPerson && kinds[anyPerson].minded)
            living[anyPerson].push_back(body);
    }
    for (std::size_t kind = 0; kind < kinds.size(); ++kind)
        if (!living[kind].empty())
            _grids[kind].sort(world.bodies().position, living[kind]);
}

BodyIndex Senses::nearest(BodyIndex seeker, KindIndex kind, double width) const {
    const Few found = nearestFew(seeker, kind, 1, width);
    return found.empty() ? nobody : found.front();
}

Senses::Few Senses::nearestFew(BodyIndex seeker, KindIndex kind, std::size_t most, double width) const {
    Few found;
    if (kind == noKind || _grids[kind].order().empty())
        return found;
    const SearchGrid& grid = _grids[kind];
    const Vec2 eye = _world.positionOf(seeker);
    const double sight = _world.behaviourOf(seeker).sight;
    thread_local std::vector<std::pair<double, BodyIndex>> ring;
    // In widening rings, as in a crowd the nearest is close and those within sight are thousands.
    double outer = 0;
    while (outer < sight && found.size() < most) {
        const double inner = outer;
        outer = grid.order().size() > 200 ? std::min(sight, 3 * inner + 2) : sight;
        ring.clear();
        grid.forEachRun(boxAround(eye, outer), [&](std::uint32_t first, std::uint32_t end) {
            for (const BodyIndex other : std::span(grid.order()).subspan(first, end - first))
                if (const double apart = lengthSquared(_world.positionOf(other) - eye);
                    apart >= inner * inner && apart <= outer * outer && other != seeker &&
                    isOfKind(_world.instinctOf(other), kind, _world.instinctOf(seeker)))
                    ring.emplace_back(apart, other);
        });
        std::ranges::sort(ring);
        for (const auto& candidate : ring)
            if (found.size() < most && sees(seeker, candidate.second, width))
                found.push_back(candidate.second);
    }
    return found;
}

bool Senses::sees(BodyIndex seeker, BodyIndex other, double width) const {
    const Vec2 eye = _world.positionOf(seeker);
    const Vec2 there = _world.positionOf(other);
    return distance(eye, there) <= _world.behaviourOf(seeker).sight &&
           isInView(_world, seeker, other, std::max(width, 1e-3));
}

bool Senses::stillCounts(const Sighting& sighting, BodyIndex seeker, KindIndex kind) const {
    return sighting.body != nobody && _world.identityOf(sighting.body).member == sighting.member &&
           std::ranges::binary_search(_world.present(), sighting.body) &&
           isOfKind(_world.instinctOf(sighting.body), kind, _world.instinctOf(seeker));
}

} // namespace throng
