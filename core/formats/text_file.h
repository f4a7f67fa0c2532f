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
    bool guessed = false; ///< It was no valid Unicode, so its accents may be wrong.
};

inline constexpr const char* westernCodePage = "windows-1252";

/// Takes UTF-8, and UTF-16 or UTF-32 that begins with a byte order mark or a brace. The rest is in
/// `codePage`.
DecodedText decodeText(std::string bytes, const std::string& codePage = westernCodePage);

/// The line, counting from 1, of the byte at `offset`.
std::size_t lineAt(std::string_view text, std::size_t offset);

std::string_view withoutMargins(std::string_view text, std::string_view margins = " \t\r\n");
std::string lowerCase(std::string_view text);

/// In lower case, with its dot.
std::string suffixOf(const std::filesystem::path& path);

} // namespace throng
