#pragma once

// Reads a set from glTF, OBJ, FBX or IFC.

#include "core/scene/problem.h"
#include "core/sets/set_model.h"

#include <filesystem>
#include <memory>
#include <stop_token>

namespace throng {

/// By its suffix.
bool isSetFile(const std::filesystem::path& file);

/// Keeps the choices, as far as they can hold for the other file.
Set withFile(Set set, std::string file);

/// Throws InputError, which names the file and the cause. `folder` is the scene's. Any thread may call it,
/// and while one caller holds the model the next gets the same, unless the file has changed.
std::shared_ptr<const SetModel> readSet(const Set& set, const std::filesystem::path& folder,
                                        const std::stop_token& stop = {});

/// Says so if the set is missing, or has changed since its ground was found. It reads no more than the bytes.
std::optional<Problem> problemOfSet(const Set& set, const std::filesystem::path& folder);

} // namespace throng
