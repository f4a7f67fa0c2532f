#pragma once

// What people have been measured to do, and the trials that compare the model with it. The README and
// docs/validation.md state the bounds.

#include <array>

namespace throng {

inline constexpr double speedBound = 0.05; ///< In m/s from Weidmann's curve, up to `densestBound`.
inline constexpr double densestBound = 4;

/// In m/s, at so many persons to the square metre.
double weidmannsSpeed(double density);
double speedInCorridor(double density);

struct LaboratoryDoor {
    double width;
    double flow;  ///< Persons a second.
    double bound; ///< The share by which the model may differ.
};

/// Seyfried et al. (2009), then Kretz et al. (2006), and last the Hermes project's wide door.
inline constexpr auto laboratoryDoors = std::to_array<LaboratoryDoor>({{0.8, 1.29, 0.1},
                                                                       {0.9, 1.67, 0.1},
                                                                       {1.0, 1.90, 0.1},
                                                                       {1.1, 2.12, 0.1},
                                                                       {1.2, 2.36, 0.1},
                                                                       {0.5, 1.02, 0.1},
                                                                       {0.8, 1.42, 0.1},
                                                                       {1.0, 1.85, 0.1},
                                                                       {1.2, 2.14, 0.1},
                                                                       {3.6, 8.4, 0.1}});

/// Of 200 people who leave a room, for each of three seeds. A wide door would pass them before a jam had
/// formed, so it gets 350.
std::array<double, 3> flowsThroughDoor(double width);

/// Whether the mean of those flows is within the bound of each laboratory door of that width.
bool matchesLaboratory(double width, const std::array<double, 3>& flows);

} // namespace throng
