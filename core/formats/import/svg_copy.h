#pragma once

// The copy of an SVG drawing that Qt SVG gets to see: groups, shapes and transforms, and nothing that could
// name a file or an address. Uses, symbols and nested pages, which Qt misplaces, are spelt out as groups,
// and so is a clipping path wherever it is applied.

#include "core/formats/import/svg_style.h"

#include <map>

namespace throng {

struct SvgCopy {
    struct Shape {
        QString group; ///< The names of the groups that it is in, parted by slashes.
        SvgStyle style;
        double strokeWidth; ///< In its own coordinates. 0 if it gives none.

        /// By number, the clipping paths that cut it, and the one that it is a part of. Parts come first.
        QList<std::size_t> clips;
        std::optional<std::size_t> partOf;
    };

    QByteArray content; ///< Each shape is stroked in the colour whose number is its index.
    std::vector<Shape> shapes;
    std::map<std::string, std::size_t> skipped;
};

/// `viewport` is what percentages refer to. Throws InputError.
SvgCopy copyForQt(const SvgElement& root, QSizeF viewport, const ImportFile& file);

} // namespace throng
