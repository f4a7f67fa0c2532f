#pragma once

// The user's own profiles, and what actors make of them: kinds, and shares in a mix.

#include "core/scene/edit.h"

namespace throng::ui {

/// The built-in ones, then the scene's own.
std::vector<std::string> profileNames(const Scene& scene);

/// An agent's kind, or those that a crowd or a source draws from.
std::vector<std::string> kindsOf(const Actor& actor);

/// Whether any of those walks.
bool isWalking(const Actor& actor, const Scene& scene);

/// Whether all of them bounce, and so take no goals. False if there are none.
bool isBouncing(const Actor& actor, const Scene& scene);

/// Gives an agent the kind with its usual body and pace, or makes it the whole of a mix.
void setKind(Actor& actor, const Profile& profile);

double weightOf(const std::vector<ProfileShare>& mix, const std::string& profile);
void setWeight(std::vector<ProfileShare>& mix, const std::string& profile, double weight);

/// Adds a copy of that profile under a free name.
Edit profileAdded(const Scene& scene, const std::string& model);

/// Replaces a profile, or removes the scene's own of that name. Whatever names it follows, and so do the
/// radius and speed of single agents who had its own.
Edit profileChanged(const Scene& scene, const std::string& name, const std::optional<Profile>& profile);

/// The profiles of `from` that these actors need and `to` lacks.
std::vector<Profile> profilesMissing(std::span<const Actor> actors, const Scene& from, const Scene& to);

} // namespace throng::ui
