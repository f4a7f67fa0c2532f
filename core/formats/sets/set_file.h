#pragma once

// Reads a set from glTF, OBJ, FBX or IFC.

#include "core/sets/set_model.h"

#include <filesystem>
#include <memory>

namespace throng {

/// Throws InputError, which names the file and the cause. `folder` is the scene's. Any thread may call it,
/// and while one caller holds the model the next gets the same, unless the file has changed.
std::shared_ptr<const SetModel> readSet(const Set& set, const std::filesystem::path& folder);

} // namespace throng
