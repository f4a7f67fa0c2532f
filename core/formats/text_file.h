#pragma once

// Text as editors save it, turned into UTF-8.

#include <filesystem>
#include <string>

namespace throng {

inline constexpr std::size_t largestFile = 1'000'000'000;

/// The bytes of a file or a Qt resource. Throws InputError.
std::string readFile(const std::filesystem::path& path);

struct DecodedText {
    std::string utf8;
    bool guessed = false; ///< It was no Unicode, and was taken for Western European text.
};

/// Takes UTF-8, UTF-16 and UTF-32, with or without a byte order mark.
DecodedText decodeText(std::string bytes);

/// The line, counting from 1, of the byte at `offset`.
std::size_t lineAt(std::string_view text, std::size_t offset);

} // namespace throng
