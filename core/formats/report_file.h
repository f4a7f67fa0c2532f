#pragma once

// What `throng run --report` writes.

#include "core/analysis/measures.h"
#include "core/simulation/simulation.h"

namespace throng {

/// The report as a JSON object.
std::string reportText(const Report& report, const Measures& measures);

/// A measured number as the files have it: to five decimals, and no longer than it needs to be.
std::string figureText(double value);

} // namespace throng
