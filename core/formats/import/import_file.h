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

} // namespace throng
