#pragma once

// What the readers of plans and tables share.

#include "core/formats/text_file.h"

#include <optional>
#include <string>

namespace throng {

/// The text of a plan or a table, and the errors that name a place in it.
struct ImportFile {
    std::string name;
    std::string text; ///< In UTF-8.

    /// Throws InputError, as do the others. Refuses an empty file, and says what a binary one is.
    static ImportFile read(const std::filesystem::path& path);

    [[noreturn]] void fail(const std::string& cause) const;
    [[noreturn]] void failOnLine(std::size_t line, const std::string& cause) const;
    [[noreturn]] void failAt(std::size_t offset, const std::string& cause) const;
};

/// A finite number as programs write it, in any locale. Nothing if the text holds more or less than that.
std::optional<double> plainNumber(std::string_view text);

/// In quotes, and cut short if it is long.
std::string excerpt(std::string_view text);

/// A small file can repeat its parts beyond any memory, so a drawing is measured with each repeat spelt out.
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
