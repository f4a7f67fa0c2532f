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

    /// Its place in `sections`.
    std::size_t number() const;
    bool holds(const Actor& actor) const { return actor.body.index() == blank.body.index(); }
};

/// In the order of the file, which is that of the scene unless the file has an "order".
std::span<const Section> sections();
const Section& sectionOf(const Actor& actor);

/// Obstacles, underlays and the area may have any name. The rest share one set of unique names.
bool needsUniqueName(const Actor& actor);

/// What a profile holds but for the keys that the file gives: the built-in one of that name, if any.
Profile usualProfileNamed(const std::string& name);

/// "Person", "Wall" and so on, for actors that come without a name.
std::string nameStemOf(const Actor& actor);

} // namespace throng
