#pragma once

// People from a table, which docs/import.md describes.

#include "core/scene/edit.h"

#include <filesystem>

namespace throng {

struct ImportedPeople {
    Edit edit;
    std::size_t added = 0;
    std::size_t updated = 0; ///< Those whom the scene has already.
    std::vector<std::string> warnings = {};
};

/// New actors get ids from `firstId` on. `unit` is that of positions whose column names none, in metres.
/// New people and goals are put on `level`, where 0 is the first. Throws InputError.
ImportedPeople readPeople(const std::filesystem::path& path, const Scene& scene, ActorId firstId,
                          double unit = 1, ActorId level = 0);

/// By its suffix.
bool isTableOfPeople(const std::filesystem::path& path);

} // namespace throng
