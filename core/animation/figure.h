#pragma once

// A skinned figure: the built-in mannequin, an animal, or a user's character.

#include "core/animation/skeleton.h"
#include "core/scene/profile.h"

#include <optional>

namespace throng::animation {

/// The bytes of a PNG or a JPEG file.
struct Image {
    std::string name;
    std::string bytes;

    bool isPng() const { return bytes.starts_with("\x89PNG"); }
};

/// As in glTF. The pictures are numbers in the figure's images.
struct Material {
    enum class Alpha : std::uint8_t { Opaque, Mask, Blend };

    std::string name;
    std::array<float, 4> colour = {1, 1, 1, 1}; ///< Linear.
    float metallic = 0;
    float roughness = 0.8F;
    std::array<float, 3> emission = {};
    Alpha alpha = Alpha::Opaque;
    float alphaCutoff = 0.5F;
    bool doubleSided = false;

    std::optional<int> colourImage = {};
    std::optional<int> normalImage = {};
    std::optional<int> metallicRoughnessImage = {};
    std::optional<int> occlusionImage = {};
    std::optional<int> emissionImage = {};
};

struct Vertex {
    Vec3 position; ///< In the rest pose, from the figure's origin.
    Vec3 normal = upward;
    std::array<float, 2> uv = {}; ///< From the top left corner of a picture.
    std::array<std::uint16_t, 4> joints = {};
    std::array<float, 4> weights = {1, 0, 0, 0}; ///< They add up to 1.
};

/// Triangles of one material, counter-clockwise when seen from outside. There is one at least.
struct SkinnedMesh {
    std::string name;
    int material = 0;
    std::vector<Vertex> vertices = {};
    std::vector<std::uint32_t> indices = {};
};

/// At rest it stands upright on y = 0, over the origin, and faces +z, with its feet flat. Its arms and legs
/// may be spread or bent. It is measured in metres, and is bound to its joints in that rest pose.
struct Figure {
    std::string name;
    Likeness likeness = Likeness::Person;
    std::vector<Joint> joints = {};
    BoneMap bones = noBones(); ///< Of a person.
    std::vector<SkinnedMesh> meshes = {};
    std::vector<Material> materials = {};
    std::vector<Image> images = {};
};

/// Of its highest vertex at rest.
float heightOf(const Figure& figure);

/// Where a pose puts the vertices of all the meshes, in their order.
std::vector<Vec3> skinned(const Figure& figure, const JointPose& pose);

} // namespace throng::animation
