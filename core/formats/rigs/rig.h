#pragma once

// The steps from a user's file to a figure. All throw InputError with the bare cause.

#include "core/animation/figure.h"

#include "core/scene/character.h"

struct aiScene;

namespace throng::rigs {

inline constexpr std::size_t mostBytes = 250'000'000;
inline constexpr std::size_t mostJoints = 2'000;
inline constexpr std::size_t mostTriangles = 1'000'000;

/// Refuses what assimp cannot take. Returns the bones that a VRM declares, which assimp passes over.
std::vector<BoneChoice> inspectGltf(std::string_view json);

/// The joints and the meshes in the pose in which they were bound, in any unit and turned any way.
animation::Figure skinOf(const aiScene& scene);

/// The joints of a figure at rest, as the search for bones sees them.
struct Anatomy {
    explicit Anatomy(const animation::Figure& rig);

    const animation::Figure& figure;
    std::vector<animation::Vec3> places;
    std::vector<std::size_t> flesh; ///< How many vertices each moves most, with all that hang from it.
};

/// As Mixamo, Unreal, Rigify, VRM and their like name them. Some or all may be missing.
animation::BoneMap bonesByName(const Anatomy& anatomy);

/// Unset if it lacks two legs, two arms and a head. It has no toes, and its sides may be swapped.
std::optional<animation::BoneMap> bonesByShape(const Anatomy& anatomy);

/// Finds the bones, and then scales and turns the figure until it stands as a `Figure` must.
/// The user's `choices` come before those that the file has `declared`.
void standUp(animation::Figure& figure, std::span<const BoneChoice> choices,
             std::vector<BoneChoice> declared);

/// Skin on a joint that no bone moves would stay behind, so it goes to the nearest bone of the trunk.
void adoptStrays(animation::Figure& figure);

/// Rigs are bound with straight fingers and raised shoulders, and nobody walks like that.
void relax(animation::Figure& figure);

/// Those whose names say no more than a state, such as "Walk_Loop", in the order of the states.
std::vector<ClipChoice> clipsByName(std::span<const std::string> names);

} // namespace throng::rigs
