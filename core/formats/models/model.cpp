#include "core/formats/models/model.h"

#include "core/formats/errors.h"
#include "core/formats/models/trial.h"
#include "core/formats/text_file.h"

#include <QtEndian>
#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <set>

namespace throng {
namespace {

/// All that assimp sees of the disk.
class Enclosure : public Assimp::IOSystem {
public:
    Enclosure(ModelFiles& files, std::string ownName) : _files(files), _ownName(std::move(ownName)) {}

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
    ModelFiles& _files;
    std::string _ownName;
    std::map<std::string, std::string> _others;
    std::string _refusal;
};

/// Or assimp would try its dozens of other readers on a file that the right one refuses.
void keepOnlyReaderOf(const std::string& suffix, Assimp::Importer& importer) {
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        std::set<std::string> suffixes;
        importer.GetImporter(i)->GetExtensionList(suffixes);
        const std::string_view name = importer.GetImporterInfo(i)->mName;
        if (!suffixes.contains(suffix) || name == "glTF Importer") { // which is that of glTF 1
            const std::unique_ptr<Assimp::BaseImporter> reader(importer.GetImporter(i));
            importer.UnregisterLoader(reader.get());
        }
    }
}

} // namespace

std::optional<ModelFormat> formatByContent(std::string_view content) {
    constexpr std::size_t glbLengthAt = 8;
    if (content.empty())
        throw InputError("the file is empty");
    if (content.starts_with("glTF")) {
        if (content.size() < glbLengthAt + 4 ||
            qFromLittleEndian<quint32>(&content[glbLengthAt]) > content.size())
            throw InputError("the file is cut off");
        return ModelFormat::Glb;
    }
    const std::string_view head = content.substr(0, 1024);
    if (withoutMargins(head, " \t\r\n\xef\xbb\xbf").starts_with('{'))
        return ModelFormat::Gltf;
    return head.find("FBX") != head.npos ? std::optional(ModelFormat::Fbx) : std::nullopt;
}

std::string_view jsonIn(std::string_view content) {
    constexpr std::size_t lengthAt = 12;
    constexpr std::size_t start = 20;
    return content.starts_with("glTF") && content.size() > start
               ? content.substr(start, qFromLittleEndian<quint32>(&content[lengthAt]))
               : content;
}

std::shared_ptr<const aiScene> readModel(ModelFiles& files, ModelFormat format, bool withAnimations,
                                         bool smooth) {
    static constexpr std::array suffixes{"glb", "gltf", "fbx", "obj", "bvh", "ifc"};
    const std::string suffix = suffixes.at(static_cast<std::size_t>(format));
    const std::string name = "model." + suffix;
    const auto importer = std::make_shared<Assimp::Importer>();
    auto* enclosure = new Enclosure(files, name);
    importer->SetIOHandler(enclosure); // which owns it
    keepOnlyReaderOf(suffix, *importer);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false); // or Mixamo's poses are wrong
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, withAnimations);
    const auto read = [&] {
        return importer->ReadFile(
            name, aiProcess_Triangulate | (smooth ? static_cast<unsigned>(aiProcess_GenSmoothNormals) : 0U));
    };
    const std::string unreadable = "the file is cut off, damaged or of a kind that assimp cannot read";
    // assimp crashes on some files, and would take the user's unsaved work with it.
    if (!survives(read))
        throw InputError(unreadable);
    const aiScene* scene = read();
    if (!scene || !scene->mRootNode)
        throw InputError(
            !enclosure->refusal().empty()
                ? enclosure->refusal()
                : unreadable + ": " +
                      decodeText(std::string(withoutMargins(importer->GetErrorString()).substr(0, 200)))
                          .utf8);
    return {importer, scene};
}

} // namespace throng
