#include "core/steering/forces.h"

namespace throng {
namespace {

/// Within 0.001 of `decay`, in a quarter of the time.
double roughDecay(double x) {
    const double quarter = x / 4;
    return 1 /
           squared(squared(1 + quarter +
                           squared(quarter) * (0.5 + quarter * (1 / 6.0) + squared(quarter) * (1 / 24.0))));
}

} // namespace

double paceAt(double densityAhead) {
    // The sum over neighbours leaves out the ground that the walker takes up, and those close behind.
    const double density = 1.18 * densityAhead + 0.16 * std::min(1.0, densityAhead / 0.3);
    if (density < 0.1)
        return 1;
    const double weidmann = 1 - roughDecay(1.913 * std::max(0.0, 1 / density - 1 / 5.4));
    return std::max(0.1, weidmann);
}

double paceBehind(const CrowdAhead& crowd, double freeSpeed) {
    // Falling back a little brings a long stream down to the curve, but not the short one out of a door.
    constexpr double fallingBack = 0.05;
    const double theirs = crowd.flow / (crowd.density * freeSpeed + 1e-6);
    return std::clamp(theirs - fallingBack, paceAt(crowd.density), 1.0);
}

Vec2 wallRepulsion(const WallIndex& walls, Vec2 position, double radius, Vec2 course) {
    constexpr double reach = 0.5;
    const double atReach = roughDecay(reach / 0.1);
    // The nearest wall on each hand, so that a wall of many pieces pushes no harder than a plain one.
    double strongest[2] = {};
    walls.forEachWithin(position, radius + reach, [&](WallIndex::Id, Vec2 nearest) {
        const double apart = distance(position, nearest);
        const double push = 2.6 * (roughDecay(std::max(0.0, apart - radius) / 0.1) - atReach);
        const double left = cross(course, nearest - position) / apart;
        double& hand = strongest[left > 0 ? 1 : 0];
        hand = std::max(hand, push * std::abs(left));
    });
    return leftOf(course) * (strongest[0] - strongest[1]);
}

Vec2 acquaintanceForce(Vec2 offset, double attraction) {
    const double apart = length(offset);
    const double fading = std::max(0.0, 1 - apart / acquaintanceRange);
    const double untilTalking = attraction > 0 ? std::clamp(apart - 1, 0.0, 1.0) : 1;
    return unit(offset) * (1.5 * attraction * fading * untilTalking);
}

} // namespace throng
