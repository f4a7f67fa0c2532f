#pragma once

#include "core/formats/import/dxf_records.h"

namespace throng {

/// The groups of a cubic spline with control points, for one that has only fit points, which GDAL refuses.
std::string splineThroughFitPoints(const DxfRecord& spline);

} // namespace throng
