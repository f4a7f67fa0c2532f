#include "core/steering/lanes.h"

namespace throng {

float laneAmong(const Bodies& bodies, std::span<const Stance> stances, BodyIndex self,
                std::span<const BodyIndex> close) {
    constexpr double cornerCutting = 0.9; // lanes close in by a tenth on the way to the corner
    const Stance& stance = stances[self];

    double lane = 0;
    for (const BodyIndex other : close) {
        const Stance& theirs = stances[other];
        const Vec2 offset = bodies.position[other] - bodies.position[self];
        const double inward = cross(stance.wish + theirs.wish, offset) * (stance.turn.onLeft() ? 0.5 : -0.5);
        // Whether they are abreast is a toss-up, so it is multiplied in and not branched on.
        const auto abreast = static_cast<double>(inward * std::abs(inward) > 0.25 * lengthSquared(offset));
        if (theirs.turn == stance.turn && bodies.chart[other] == bodies.chart[self])
            lane = std::max(lane, abreast * (theirs.lane + inward * cornerCutting));
    }
    // Quick to make room, and slow to close in again, as the one inside may only be a step out of line.
    lane = stance.lane + (lane - stance.lane) * (lane > stance.lane ? 0.5 : 0.05);
    return lane < 0.02 ? 0 : static_cast<float>(std::min(lane, 30.0));
}

} // namespace throng
