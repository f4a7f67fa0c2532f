#pragma once

// One DXF entity in numbers alone, and in a form that GDAL reads rightly.

#include "core/formats/import/dxf_records.h"

namespace throng {

struct DxfShape {
    std::string_view type;
    std::string groups;
};

/// Splines and polylines of all kinds come as LWPOLYLINE. Throws InputError.
DxfShape shapeForGdal(const DxfRecord& entity, const ImportFile& file);

} // namespace throng
