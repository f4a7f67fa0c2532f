#pragma once

// A small file can repeat its parts beyond any memory, so a drawing is measured with each repeat spelt out.

#include "core/formats/import/import_file.h"

namespace throng {

struct DrawingSize {
    double shapes = 0;
    double bytes = 0; ///< Of the text that gives their geometry.

    void add(DrawingSize part, double copies = 1) {
        shapes += part.shapes * copies;
        bytes += part.bytes * copies;
    }

    /// Throws InputError past the limits.
    void check(const ImportFile& file) const {
        if (shapes > 2e6)
            file.fail("it has more than two million shapes; export only the layers that matter");
        if (bytes > 1e9)
            file.fail("its repeated shapes come to more than 1 GB; export only the layers that matter");
    }
};

} // namespace throng
