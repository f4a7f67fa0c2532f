#pragma once

// Finds what a misspelt key or name was meant to be.

#include <span>
#include <string>
#include <string_view>

namespace throng {

/// The word that the fewest slips turn into `typed`, whatever their case. Empty if there are no words.
std::string_view nearestWord(std::string_view typed, std::span<const std::string_view> words);

/// Whether the two differ by no more than a slip or two.
bool looksLike(std::string_view typed, std::string_view word);

/// `; did you mean "word"?` if one of the words looks like `typed`, else nothing.
std::string suggestionFor(std::string_view typed, std::span<const std::string_view> words);

} // namespace throng
