#include "core/animation/gait.h"

namespace throng::animation {
namespace {

/// Steps a second by m/s. The steps of those who hardly move are short, and so not slow.
constexpr std::array<TablePoint, 10> cadences{{{0, 1.75},
                                               {0.3, 1.5},
                                               {0.7, 1.45},
                                               {1.04, 1.68},
                                               {1.32, 1.93},
                                               {1.62, 2.13},
                                               {2, 2.35},
                                               {2.6, 2.65},
                                               {4, 2.87},
                                               {8, 3.9}}};

/// The share of a step for which both feet are down, by m/s.
constexpr std::array<TablePoint, 4> overlaps{{{0, 0.3}, {0.6, 0.32}, {1.3, 0.22}, {2, 0.15}}};

// The most that one step covers, in metres and in radians.
constexpr double longestSidestep = 0.2;
constexpr double longestBackstep = 0.42;
constexpr double widestTurn = 0.7;

/// How many metres a runner goes while one foot is down, by m/s.
constexpr std::array<TablePoint, 2> contactLengths{{{2.2, 0.68}, {5, 0.88}}};

} // namespace

double Gait::cadenceAt(const Station& station, double going) const {
    double cadence = lookUp(cadences, station.speed / rootSize) * style.cadence / rootSize;
    if (going > 0 && station.speed > 0.25) { // one tread at a time, or two in a hurry
        const double treads = station.speed / going;
        cadence = std::max(treads > 3 ? treads / 2 : treads, 1.15);
    }
    const Vec2 ahead = aheadAt(station.hips);
    const double nimble = std::max({std::abs(cross(ahead, station.velocity)) / (longestSidestep * size),
                                    -dot(ahead, station.velocity) / (longestBackstep * size),
                                    std::abs(station.turnRate) / widestTurn});
    return std::max(cadence, std::min(nimble, 2.8 / rootSize));
}

double Gait::overlapAt(double speed, double period) const {
    const double walking = period * lookUp(overlaps, speed / rootSize);
    const double running =
        std::min(0.85 * period, lookUp(contactLengths, speed / rootSize) * size / std::max(speed, 1.0)) -
        period;
    return mix(walking, running, runningAt(speed));
}

} // namespace throng::animation
