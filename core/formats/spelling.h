#pragma once

// Finds what a misspelt key or name was meant to be.

#include "core/scene/scene.h"

#include <array>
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

/// The name with each accent as a part of its letter, and with each apart, as macOS stores it. They look
/// alike.
std::array<std::string, 2> accentSpellingsOf(std::string_view name);

/// The entry of a map under the name, or else under another spelling of its accents.
template <class Map>
auto findByName(const Map& map, const typename Map::key_type& name) {
    auto found = map.find(name);
    if (found == map.end())
        for (const std::string& spelling : accentSpellingsOf(name))
            found = found == map.end() ? map.find(spelling) : found;
    return found;
}

/// Why `key` cannot name this profile, if it cannot.
std::optional<std::string> faultInKind(std::string_view key, std::string_view kind,
                                       std::span<const Profile> own);

/// A message if no obstacle has this layout. An empty one is always right.
std::optional<std::string> faultInLayout(std::string_view layout, std::span<const Actor> actors);

} // namespace throng
