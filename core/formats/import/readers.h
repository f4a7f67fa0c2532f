#pragma once

// One reader for each format of plan. They take UTF-8, and `readPlan` tidies what they return.

#include "core/formats/import/import_file.h"
#include "core/formats/import/plan.h"

namespace throng {

Plan readDxf(const ImportFile& file, const std::stop_token& stop);
Plan readSvg(const ImportFile& file, const std::stop_token& stop);
Plan readWkt(const ImportFile& file, const std::stop_token& stop);
Plan readGeoJson(const ImportFile& file, const std::stop_token& stop);

} // namespace throng
