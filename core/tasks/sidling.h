#pragma once

// Passing those who sit, where there is no room to walk round them. Both take up less of the floor for that.

#include "core/state/access.h"

namespace throng {

using SeatWork = TaskWriter::With<const Perception, Bodies, Collisions>;

/// Whether someone has turned sideways or drawn in their knees.
inline bool isSlimmed(Situation world, BodyIndex body) {
    return world.radiusOf(body) < world.agentOf(body).radius;
}

void setRadius(SeatWork world, BodyIndex body, double radius);

/// One step's sidling.
class Sidling {
public:
    explicit Sidling(SeatWork world) : _world(world), _needed(world.bodyCount()) {}

    /// If a walker has to sidle past someone ahead: slims both, and bends the walker's way.
    void leadPast(BodyIndex walker);

    /// Gives a body its whole width again, if `leadPast` did not slim it and there is room.
    void widen(BodyIndex body);

    bool isNeededSlim(BodyIndex body) const { return _needed[body]; }

    /// Visits the others whose centres are within reach.
    void forEachNear(BodyIndex body, double reach, auto visit) const {
        const Vec2 position = _world.positionOf(body);
        _world.view().forEachNear(boxAround(position, reach), body, [&](BodyIndex other) {
            if (other != body && lengthSquared(_world.positionOf(other) - position) < squared(reach))
                visit(other);
        });
    }

private:
    bool isInTheOpen(BodyIndex walker) const;
    BodyIndex nextSeated(BodyIndex walker) const;
    std::optional<Vec2> sideToSidle(BodyIndex walker, BodyIndex seated) const;
    void slim(BodyIndex body);

    SeatWork _world;
    std::vector<bool> _needed; ///< By body: whether they have to stay slim.
};

} // namespace throng
