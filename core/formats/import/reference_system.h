#pragma once

// What the coordinates of GeoJSON and WKT mean: degrees, or a survey's metres or feet.

#include "core/formats/import/import_file.h"
#include "core/formats/import/plan.h"

namespace throng {

inline constexpr int longitudeAndLatitude = 4326;

/// Gives the plan its unit, by the EPSG code of its coordinates. Those of a survey stay as they are.
/// Degrees, and maps that are not true to scale, are projected to metres about the centre of the bounds.
void applyReferenceSystem(Plan& plan, int code, const ImportFile& file, const std::stop_token& stop);

} // namespace throng
