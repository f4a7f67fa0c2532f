#pragma once

// The user's own characters, and whom they play.

#include "core/scene/edit.h"

#include <QString>

namespace throng::ui {

std::vector<std::string> characterNames(const Scene& scene);

/// Adds one that is named after its file.
Edit characterAdded(const Scene& scene, const QString& file);

/// Replaces a character, or removes it. The people, crowds and profiles that cast it follow.
Edit characterChanged(const Scene& scene, std::size_t index, const std::optional<Character>& character);

/// Has one character play an agent, or all the members of a crowd or a source.
void cast(Actor& actor, const std::string& character);

/// With no shares, all the weight is with the name "".
double weightOf(const std::vector<CharacterShare>& shares, const std::string& character);
void setWeight(std::vector<CharacterShare>& shares, const std::string& character, double weight);

/// The characters of `from` that these actors and profiles need and `to` lacks.
std::vector<Character> charactersMissing(std::span<const Actor> actors, std::span<const Profile> profiles,
                                         const Scene& from, const Scene& to);

} // namespace throng::ui
