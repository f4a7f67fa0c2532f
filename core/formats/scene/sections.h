#pragma once

// What the reader and the writer of scene files agree on.

#include "core/scene/scene.h"

#include <array>
#include <string_view>

namespace throng {

inline constexpr std::string_view sceneFormatName = "throng-scene";
inline constexpr int sceneFormatVersion = 1;

/// The part of the file that holds one kind of actor.
struct Section {
    std::string_view key;
    std::string_view noun; ///< For messages.
    const char* stem;      ///< Of the names that are given to actors who come without one.
    Actor blank;

    /// Its place in `sections`.
    std::size_t number() const;
    bool holds(const Actor& actor) const { return actor.body.index() == blank.body.index(); }
};

/// In the order of the file, which is that of the scene unless the file has an "order".
/// People stay last, since missing ids are given out from the end and theirs must not shift.
std::span<const Section> sections();
const Section& sectionOf(const Actor& actor);

/// Obstacles, underlays, areas, links and lifts may have any name, and levels any that no other level has.
/// The rest share one set of unique names.
bool needsUniqueName(const Actor& actor);

/// Whether it is an area that the file has in its level, and not in a section.
bool isWithinLevel(const Actor& actor);

/// What a profile holds but for the keys that the file gives: the built-in one of that name, if any.
Profile usualProfileNamed(const std::string& name);

/// "Person", "Wall" and so on, for actors that come without a name.
std::string nameStemOf(const Actor& actor);

/// What a value of a scene file stands for, as far as its annotation needs to know.
struct Topic {
    std::string label = {}; ///< A member's key, an actor's id, or any other item's index.
    const Scene* scene = nullptr;
    const Actor* actor = nullptr;

    /// Of an item that can be written short, the key that holds the same in its long form.
    std::string_view mainKey = {};

    /// The actors, stack entries or places in its member `key`, in the order of the file.
    std::vector<Topic> itemsOf(std::string_view key) const;
};

/// The keys of the lists of a set's objects, by `ObjectRole`.
inline constexpr std::array<std::string_view, 3> objectRoleKeys{"ignored", "solid", "floor"};

} // namespace throng
