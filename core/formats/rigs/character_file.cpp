#include "core/formats/rigs/character_file.h"

#include "core/formats/errors.h"
#include "core/formats/rigs/rig.h"
#include "core/formats/text_file.h"

#include <QtEndian>
#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <map>

namespace throng {
namespace {

/// By its first bytes, since assimp goes by the suffix and knows none for VRM.
std::string suffixFor(std::string_view content) {
    constexpr std::size_t glbLengthAt = 8;
    if (content.starts_with("glTF")) {
        if (content.size() < glbLengthAt + 4 ||
            qFromLittleEndian<quint32>(&content[glbLengthAt]) > content.size())
            throw InputError("the file is cut off");
        return ".glb";
    }
    const std::string_view head = content.substr(0, 1024);
    if (withoutMargins(head, " \t\r\n\xef\xbb\xbf").starts_with('{'))
        return ".gltf";
    if (head.find("FBX") == head.npos)
        throw InputError(content.empty() ? "the file is empty" : "it is no glTF, GLB, VRM or FBX file");
    return ".fbx";
}

/// All that assimp sees of the disk.
class Enclosure : public Assimp::IOSystem {
public:
    Enclosure(rigs::RigFiles& files, std::string ownName) : _files(files), _ownName(std::move(ownName)) {}

    /// Why the first file that was refused was.
    const std::string& refusal() const { return _refusal; }

    bool Exists(const char* name) const override { return name == _ownName; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        try {
            if (name != _ownName && !_others.contains(name))
                _others.emplace(name, _files.beside(name));
            const std::string& bytes = name == _ownName ? _files.content() : _others[name];
            return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                              bytes.size());
        } catch (const InputError& error) {
            if (_refusal.empty())
                _refusal = error.what();
            return nullptr;
        }
    }

private:
    rigs::RigFiles& _files;
    std::string _ownName;
    std::map<std::string, std::string> _others;
    std::string _refusal;
};

/// Or assimp would try its dozens of other readers on a file that these refuse.
void keepOnlyGltfAndFbx(Assimp::Importer& importer) {
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        const std::string_view name = importer.GetImporterInfo(i)->mName;
        if (name.find("glTF2") == name.npos && name.find("FBX") == name.npos) {
            const std::unique_ptr<Assimp::BaseImporter> reader(importer.GetImporter(i));
            importer.UnregisterLoader(reader.get());
        }
    }
}

} // namespace

LoadedCharacter loadCharacter(const Character& character, const std::filesystem::path& sceneFolder) {
    rigs::RigFiles files(sceneFolder / character.file);
    const std::string name = "character" + suffixFor(files.content());
    Assimp::Importer importer;
    auto* enclosure = new Enclosure(files, name);
    importer.SetIOHandler(enclosure); // which owns it
    keepOnlyGltfAndFbx(importer);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false); // or Mixamo's poses are wrong
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene* scene = importer.ReadFile(name, aiProcess_Triangulate | aiProcess_GenSmoothNormals);
    if (!scene || !scene->mRootNode)
        throw InputError(
            !enclosure->refusal().empty()
                ? enclosure->refusal()
                : "the file is cut off, damaged or of a kind that assimp cannot read: " +
                      decodeText(std::string(withoutMargins(importer.GetErrorString()).substr(0, 200))).utf8);

    LoadedCharacter loaded{rigs::skinOf(*scene), {}};
    loaded.figure.name = character.name;
    rigs::standUp(loaded.figure, character.bones);
    loaded.warnings = rigs::addMaterials(loaded.figure, *scene, files);
    return loaded;
}

} // namespace throng
