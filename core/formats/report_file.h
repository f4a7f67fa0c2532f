#pragma once

#include "core/simulation/simulation.h"

namespace throng {

/// The report as a JSON object.
std::string reportText(const Report& report);

} // namespace throng
