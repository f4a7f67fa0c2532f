#pragma once

// GDAL's ogr2ogr, run as a program.

#include "core/formats/errors.h"
#include "core/formats/import/import_file.h"

#include <stop_token>
#include <vector>

namespace throng {

/// What to convert. GDAL can be told by its input to open files and addresses, so `content` is never the
/// user's text, but is written afresh from numbers and known words.
struct GdalInput {
    std::string driver; ///< No other may read it.
    std::string content;
    std::vector<std::string> options = {};
};

/// GDAL works, but has no reference system of the name that it was given.
struct UnknownReferenceSystem : InputError {
    using InputError::InputError;
};

/// The input's features as flat GeoJSON, with curves as lines. Throws InputError in the name of `source`.
std::string convertWithGdal(const GdalInput& input, const ImportFile& source, const std::stop_token& stop);

} // namespace throng
