#include "core/formats/rigs/character_file.h"

#include "core/formats/errors.h"
#include "core/formats/models/model.h"
#include "core/formats/rigs/rig.h"

namespace throng {

LoadedCharacter loadCharacter(const Character& character, const std::filesystem::path& sceneFolder) {
    ModelFiles files(sceneFolder / character.file, rigs::mostBytes);
    const std::optional<ModelFormat> format = formatByContent(files.content());
    if (!format)
        throw InputError("it is no glTF, GLB, VRM or FBX file");
    std::vector<BoneChoice> declared = rigs::inspectGltf(jsonIn(files.content()));
    const auto scene = readModel(files, *format);

    LoadedCharacter loaded{rigs::skinOf(*scene), {}};
    loaded.figure.name = character.name;
    rigs::standUp(loaded.figure, character.bones, std::move(declared));
    rigs::adoptStrays(loaded.figure);
    rigs::relax(loaded.figure);
    MaterialReader materials(*scene, files, loaded.figure.materials, loaded.figure.images);
    for (animation::SkinnedMesh& mesh : loaded.figure.meshes)
        mesh.material = materials.add(mesh.material);
    loaded.warnings = materials.faults();
    return loaded;
}

} // namespace throng
