#pragma once

// Taking the commands' tables apart, and escaping what they say.

#include "app/command.h"

#include <sstream>

namespace throng::help {

inline std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text);
    for (std::string part; std::getline(stream, part, separator);)
        parts.push_back(part);
    return parts;
}

/// With a backslash before each of the `special` characters.
inline std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos)
            result += '\\';
        result += letter;
    }
    return result;
}

/// Such as -o and --output. None for an argument that goes by its place.
inline std::vector<std::string> flagsOf(const Option& option) {
    return option.names.starts_with('-') ? split(option.names, ',') : std::vector<std::string>{};
}

} // namespace throng::help
