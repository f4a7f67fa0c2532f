#pragma once

// What the reader of sets is made of. All throw InputError with the bare cause.

#include "core/formats/models/model.h"
#include "core/sets/set_model.h"

#include <assimp/matrix4x4.h>

#include <stop_token>

struct aiNode;

namespace throng::sets {

inline constexpr std::size_t mostBytes = 1'000'000'000;
inline constexpr std::size_t mostTriangles = 10'000'000;

/// With its place in metres and glTF's axes.
struct PlacedNode {
    const aiNode* node;
    aiMatrix4x4 place;
    int parent; ///< In the list of all, where it comes earlier. -1 for the root.
};

std::vector<PlacedNode> nodesOf(const aiScene& scene, const aiMatrix4x4& root);

/// `json` is empty unless the file is glTF.
std::vector<Actor> camerasOf(const aiScene& scene, std::span<const PlacedNode> nodes, std::string_view json);

/// Also refuses a file that is no IFC, or is cut off.
std::vector<NamedStorey> storeysOfIfc(std::string_view content);

/// A GLB of it without doors and spaces, by IfcOpenShell. Unset if that is not installed.
std::optional<std::filesystem::path> convertIfc(std::string_view content, const std::string& digest,
                                                const std::stop_token& stop);

} // namespace throng::sets
