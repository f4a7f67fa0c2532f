#pragma once

// A set as its file shows it, in metres and in glTF's axes: a vertex (x, y, z) is at the scene's (x, -z, y).

#include "core/animation/figure.h"
#include "core/scene/scene.h"

namespace throng {

/// The triangles of one object that have one material. Either side of them may be the one that is seen.
struct SetMesh {
    int object = 0;
    int material = 0;
    std::vector<animation::Vec3> positions = {};
    std::vector<animation::Vec3> normals = {};
    std::vector<std::array<float, 2>> uvs = {}; ///< From the top left corner of a picture. May be empty.
    std::vector<std::uint32_t> indices = {};
};

struct SetObject {
    std::string name;    ///< No other's in the set.
    bool isOpen = false; ///< A door of a building model. It is neither solid nor shown.
};

struct NamedStorey {
    std::string name;
    double elevation = 0;
};

struct SetModel {
    std::vector<SetObject> objects;
    std::vector<SetMesh> meshes;
    std::vector<animation::Material> materials;
    std::vector<animation::Image> images;
    std::vector<Actor> cameras; ///< Without ids.
    std::vector<NamedStorey> storeys;

    double unit = 1; ///< The file's, in metres.
    UpAxis up = UpAxis::Y;
    std::string digest;
    std::vector<std::string> warnings;
};

} // namespace throng
