#pragma once

#include "core/formats/errors.h"
#include "core/scene/scene.h"

#include <string_view>

namespace throng {

/// Carries out "OWNER.KEY=VALUE". The owner is "settings", every actor of that name, or a profile, whichever
/// is the first to have the key; "profiles.NAME" is always the profile. "ACTOR.goals.2.wait" reaches into a
/// goal stack, and "ACTOR.mix.child" into a mix. Throws InputError.
void applyAssignment(Scene& scene, std::string_view assignment);

} // namespace throng
