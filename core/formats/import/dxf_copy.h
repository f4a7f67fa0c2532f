#pragma once

// The copy of a DXF drawing that GDAL gets to see. GDAL would turn dimensions into plain lines, says
// nothing of what it skips, and misreads some encodings. So the copy holds shapes alone, and numbers
// in place of names.

#include "core/formats/import/dxf_records.h"
#include "core/formats/import/plan.h"

namespace throng {

struct DxfCopy {
    /// What GDAL does not report of an entity of the model, which may be the insert of a block.
    struct Entity {
        std::size_t layer;
        double width;
        std::string_view type; ///< Points into the file.
    };

    std::string text;
    Plan plan;                    ///< Its layers are still empty. The copy names each by its index.
    std::vector<bool> isFrozen;   ///< By layer.
    std::vector<Entity> entities; ///< The copy gives each its index as its handle.
};

/// Throws InputError.
DxfCopy copyForGdal(const DxfDocument& document, const ImportFile& file);

} // namespace throng
