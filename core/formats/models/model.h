#pragma once

// A 3-D file as assimp reads it. All of this throws InputError with the bare cause.

#include "core/formats/models/model_files.h"

#include <map>
#include <memory>

struct aiMaterial;
struct aiScene;

namespace throng {

enum class ModelFormat : std::uint8_t { Glb, Gltf, Fbx, Obj, Bvh, Ifc };

/// Knows GLB, glTF and FBX by their first bytes, since a VRM is a GLB under another suffix.
std::optional<ModelFormat> formatByContent(std::string_view content);

/// Of a glTF or a GLB, whose first chunk it is.
std::string_view jsonIn(std::string_view content);

/// Its faces are triangles. assimp sees nothing of the disk but `files`. Unless `smooth`, it has only the
/// normals that the file has.
std::shared_ptr<const aiScene> readModel(ModelFiles& files, ModelFormat format, bool withAnimations = false,
                                         bool smooth = true);

/// Reads the materials that are asked for, and their pictures, into two lists.
class MaterialReader {
public:
    MaterialReader(const aiScene& scene, ModelFiles& files, std::vector<animation::Material>& materials,
                   std::vector<animation::Image>& images)
        : _scene(scene), _files(files), _materials(materials), _images(images) {}

    /// The place in the list of the file's material with this number.
    int add(unsigned number);

    /// Why pictures are left out.
    const std::vector<std::string>& faults() const { return _faults; }

private:
    animation::Material read(const aiMaterial& source);
    void readGltfParts(const aiMaterial& source, std::string_view alpha, animation::Material& material);
    std::optional<int> imageFor(const aiMaterial& source, int use);
    animation::Image load(const std::string& name);

    const aiScene& _scene;
    ModelFiles& _files;
    std::vector<animation::Material>& _materials;
    std::vector<animation::Image>& _images;
    std::map<unsigned, int> _places;
    std::map<std::string, std::optional<int>> _numbers;
    std::vector<std::string> _faults;
};

} // namespace throng
