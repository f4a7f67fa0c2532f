#pragma once

// The structure of a DXF file: sections of records, each a type and its groups of code and value.

#include "core/formats/import/import_file.h"
#include "geometry/polygon.h"

#include <map>
#include <vector>

namespace throng {

struct DxfGroup {
    int code;
    std::string_view value; ///< Points into the file.
};

struct DxfRecord {
    std::string_view type;
    std::vector<DxfGroup> groups = {};
    std::vector<DxfRecord> vertices = {}; ///< Of a POLYLINE.

    /// Of the first group with this code; empty or 0 if there is none.
    std::string_view text(int code) const;
    double number(int code) const;
    bool hasFlag(int flag) const;
};

struct DxfBlock {
    DxfRecord header;
    std::vector<DxfRecord> entities = {};
};

struct DxfDocument {
    int unitCode = 0; ///< $INSUNITS.
    std::vector<DxfRecord> layers;
    std::map<std::string, DxfBlock> blocks; ///< By their names in lower case.
    std::vector<DxfRecord> entities;
    std::map<std::string_view, DxfRecord> clips; ///< The SPATIAL_FILTER of an insert, by the insert's handle.
    bool hasDamagedObjects = false;
};

/// Entities come in the order in which they are painted. Throws InputError.
DxfDocument parseDxf(const ImportFile& file);

/// Takes a decimal comma too, which some exporters write.
std::optional<double> dxfNumber(std::string_view value);

/// One entity in numbers alone, and in a form that GDAL reads rightly.
struct DxfShape {
    std::string_view type;
    std::string groups;
};

/// Splines, wipeouts and polylines of all kinds come as LWPOLYLINE. Throws InputError.
DxfShape shapeForGdal(const DxfRecord& entity, const ImportFile& file);

/// The groups of a LWPOLYLINE through these points.
std::string polylineGroups(std::span<const Vec2> points);

/// What a SPATIAL_FILTER lets show, in its block's coordinates. Empty if it is off. Throws InputError.
Ring clipBoundaryOf(const DxfRecord& filter, const ImportFile& file);

} // namespace throng
