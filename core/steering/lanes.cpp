#include "core/steering/lanes.h"

namespace throng {

double laneAmong(const Bodies& bodies, std::span<const Stance> stances, BodyIndex self,
                 std::span<const BodyIndex> close) {
    constexpr double cornerCutting = 0.9; // lanes close in by a tenth on the way to the corner
    const Stance& stance = stances[self];

    double lane = 0;
    for (const BodyIndex other : close) {
        const Stance& theirs = stances[other];
        const Vec2 offset = bodies.position[other] - bodies.position[self];
        const double inward = cross(stance.wish + theirs.wish, offset) * (stance.turn.onLeft() ? 0.5 : -0.5);
        if (theirs.turn == stance.turn && inward > 0.5 * length(offset))
            lane = std::max(lane, theirs.lane + inward * cornerCutting);
    }
    // Quick to make room, and slow to close in again, as the one inside may only be a step out of line.
    lane = stance.lane + (lane - stance.lane) * (lane > stance.lane ? 0.5 : 0.05);
    return lane < 0.02 ? 0 : std::min(lane, 30.0);
}

} // namespace throng
