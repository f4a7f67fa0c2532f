#pragma once

// The copy of a DXF drawing that GDAL gets to see. GDAL would turn dimensions into plain lines, says
// nothing of what it skips, and misreads some encodings. So the copy holds shapes alone, and numbers
// in place of names. GDAL knows no clips, wipeouts or widths in blocks either, but it places lines that stand
// for them along with the rest.

#include "core/formats/import/dxf_records.h"
#include "core/formats/import/things.h"

namespace throng {

/// The line types of those lines.
namespace dxf_marker {
inline constexpr std::string_view clip = "CLIP"; ///< Round what follows, up to its `clipEnd`.
inline constexpr std::string_view clipEnd = "END";
/// Before the shapes of a block that is a thing, up to its `thingEnd`. The thing's index follows the word.
inline constexpr std::string_view thing = "THING";
inline constexpr std::string_view thingEnd = "DONE";
inline constexpr std::string_view wipeout = "WIPEOUT";
inline constexpr std::string_view width =
    "WIDTH"; ///< Two lines at a right angle, as long as the next is wide.
} // namespace dxf_marker

struct DxfCopy {
    std::string text;
    Plan plan; ///< Its layers are still empty. The copy names each by its index.

    /// Of the entities of the model, pointing into the file. The copy gives each its index as its handle.
    std::vector<std::string_view> types;

    std::vector<Thing> things;
};

/// Throws InputError.
DxfCopy copyForGdal(const DxfDocument& document, const ImportFile& file);

} // namespace throng
