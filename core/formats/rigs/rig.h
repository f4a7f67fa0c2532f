#pragma once

// The steps from a user's file to a figure. All throw InputError with the bare cause.

#include "core/animation/figure.h"
#include "core/formats/rigs/rig_files.h"
#include "core/scene/character.h"

struct aiScene;

namespace throng::rigs {

inline constexpr std::size_t mostJoints = 2'000;
inline constexpr std::size_t mostTriangles = 1'000'000;

/// The joints and the meshes in the pose in which they were bound, in any unit and turned any way.
animation::Figure skinOf(const aiScene& scene);

/// Gives the figure the materials that its meshes use, and numbers them anew. Returns why pictures are left
/// out.
std::vector<std::string> addMaterials(animation::Figure& figure, const aiScene& scene, RigFiles& files);

/// The joints of a figure at rest, as the search for bones sees them.
struct Anatomy {
    explicit Anatomy(const animation::Figure& rig);

    const animation::Figure& figure;
    std::vector<animation::Vec3> places;
    std::vector<std::size_t> ownFlesh; ///< How many vertices each moves most.
    std::vector<std::size_t> flesh;    ///< The same, with all that hang from it.
};

/// As Mixamo, Unreal, Rigify, VRM and their like name them. Some or all may be missing.
animation::BoneMap bonesByName(const Anatomy& anatomy);

/// Unset if it lacks two legs, two arms and a head. Left and right may be the wrong way round.
std::optional<animation::BoneMap> bonesByShape(const Anatomy& anatomy);

/// Finds the bones, and then scales and turns the figure until it stands as a `Figure` must.
void standUp(animation::Figure& figure, std::span<const BoneChoice> choices);

} // namespace throng::rigs
