#pragma once

// Reads a user's rigged character from glTF, GLB, VRM or FBX, with its clips.

#include "core/animation/repertoire.h"
#include "core/formats/errors.h"

#include <filesystem>
#include <map>

namespace throng {

struct LoadedCharacter {
    animation::Figure figure;
    std::vector<std::string> warnings; ///< Of pictures that are left out.

    animation::Repertoire repertoire = {};
    std::vector<ClipChoice> clipsByName = {}; ///< What plays in the states that have no list.
    std::vector<std::string> clipFaults = {}; ///< Each names a listed clip that is left out, and says why.
    std::map<std::string, std::vector<std::string>> clipNames = {}; ///< By `ClipChoice::file`.
};

/// The file has a skeleton, but its bones are unknown or wrong.
struct BoneError : InputError {
    BoneError(const std::string& cause, std::vector<std::string> names)
        : InputError(cause), joints(std::move(names)) {}

    std::vector<std::string> joints;
};

/// A relative path starts at `sceneFolder`. Throws InputError with the bare cause.
LoadedCharacter loadCharacter(const Character& character, const std::filesystem::path& sceneFolder);

} // namespace throng
