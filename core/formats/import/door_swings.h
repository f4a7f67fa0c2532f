#pragma once

// The doors of a plan, which give it a scale whatever unit it declares.

#include "core/formats/import/plan.h"

namespace throng {

/// The radii, from the least up, of some of the quarter circles that have a door's leaf at their centre.
std::vector<double> doorSwingsIn(const Plan& plan);

} // namespace throng
