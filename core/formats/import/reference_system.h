#pragma once

// What the coordinates of GeoJSON and WKT mean: degrees, or a survey's metres or feet.

#include "core/formats/import/import_file.h"
#include "core/formats/import/plan.h"

namespace throng {

inline constexpr const char* longitudeAndLatitude = "EPSG:4326";

/// A system such as "EPSG:25832" from any of its spellings. Of a compound one, it is the part for the ground
/// and not that for heights. Empty if the name holds none.
std::string referenceSystemIn(const std::string& name);

/// Throws InputError.
void convertToDegrees(Plan& plan, const std::string& system, const ImportFile& file,
                      const std::stop_token& stop);

/// Gives the plan its unit, by the system of its coordinates. Those of a survey stay as they are.
/// Degrees, and maps that are not true to scale, are projected to metres about the centre of the bounds.
/// A system that GDAL does not know gives a warning and no unit. Any other failure throws InputError.
void applyReferenceSystem(Plan& plan, const std::string& system, const ImportFile& file,
                          const std::stop_token& stop);

} // namespace throng
