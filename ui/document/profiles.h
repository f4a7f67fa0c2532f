#pragma once

// The user's own profiles, and their shares in the mixes of crowds.

#include "core/scene/edit.h"

namespace throng::ui {

/// The built-in ones, then the scene's own.
std::vector<std::string> profileNames(const Scene& scene);

double weightOf(const Crowd& crowd, const std::string& profile);
void setWeight(Crowd& crowd, const std::string& profile, double weight);

/// Adds an adult's profile under a free name.
Edit profileAdded(const Scene& scene);

/// Replaces one of the scene's profiles, or removes it. Mixes follow its name.
Edit profileChanged(const Scene& scene, std::size_t index, const std::optional<Profile>& profile);

} // namespace throng::ui
