#pragma once

// The part of `import` that is for 3-D sets.

#include "app/command.h"
#include "core/scene/edit.h"

#include <filesystem>

namespace throng {

struct SetArguments {
    std::optional<std::string> up;
    std::optional<std::string> step;
    std::optional<std::string> slope;
    std::optional<std::string> headroom;
    std::array<std::vector<std::string>, 3> objects; ///< By `ObjectRole`.

    std::vector<Option> options();
    bool operator==(const SetArguments&) const = default;
};

/// The scene's set with the file, the unit and what the arguments say. What they leave open stays as it was.
Set chosenSet(const Scene& scene, const std::filesystem::path& sceneFile, const std::filesystem::path& file,
              std::optional<double> unit, const SetArguments& arguments);

void listObjects(const Set& set, const std::filesystem::path& folder, Console& console);

struct FoundGround {
    Edit edit;
    std::string summary;
};

FoundGround findGround(const Scene& scene, const Set& set, const std::filesystem::path& folder,
                       Console& console);

} // namespace throng
