#pragma once

// What the reader and the writer of scene files agree on.

#include "core/scene/scene.h"

#include <string_view>

namespace throng {

inline constexpr std::string_view sceneFormatName = "throng-scene";
inline constexpr int sceneFormatVersion = 1;

/// The part of the file that holds one kind of actor.
struct Section {
    std::string_view key;
    std::string_view noun; ///< For messages.
    Actor blank;
};

/// In the order of the file, which is that of the scene unless the file has an "order".
std::span<const Section> sections();
const Section& sectionOf(const Actor& actor);

/// Goals, people and crowds share one set of unique names. Other actors may have any.
bool needsUniqueName(const Actor& actor);

/// "Person", "Wall" and so on, for actors that come without a name.
std::string nameStemOf(const Actor& actor);

} // namespace throng
