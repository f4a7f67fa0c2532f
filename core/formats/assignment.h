#pragma once

#include "core/formats/errors.h"
#include "core/scene/scene.h"

#include <string_view>

namespace throng {

/// Carries out "settings.NAME=VALUE" or "ACTOR.PROPERTY=VALUE", the latter for every actor of that
/// name. Throws InputError.
void applyAssignment(Scene& scene, std::string_view assignment);

} // namespace throng
