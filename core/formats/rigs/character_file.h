#pragma once

// Reads a user's rigged character from glTF, GLB, VRM or FBX.

#include "core/animation/figure.h"
#include "core/scene/character.h"

#include <filesystem>

namespace throng {

struct LoadedCharacter {
    animation::Figure figure;
    std::vector<std::string> warnings; ///< Of pictures that are left out.
};

/// A relative path starts at `sceneFolder`. Throws InputError with the bare cause.
LoadedCharacter loadCharacter(const Character& character, const std::filesystem::path& sceneFolder);

} // namespace throng
