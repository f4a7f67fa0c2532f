#include "core/formats/sets/set_file.h"

#include "core/formats/errors.h"
#include "core/formats/json.h"
#include "core/formats/sets/parts.h"
#include "core/formats/text_file.h"
#include "core/formats/unique_names.h"
#include "core/scene/property.h"

#include <QCryptographicHash>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <mutex>
#include <utility>

namespace throng {
namespace {

using animation::Vec3;
using namespace sets;

std::string digestOf(std::string_view content) {
    return QCryptographicHash::hash(content, QCryptographicHash::Md5).toHex().left(16).toStdString();
}

ModelFormat formatOf(const std::filesystem::path& file, std::string_view content) {
    const std::string suffix = lowerCase(file.extension().string());
    if (!content.empty() && (suffix == ".obj" || suffix == ".ifc"))
        return suffix == ".obj" ? ModelFormat::Obj : ModelFormat::Ifc;
    if (const std::optional<ModelFormat> format = formatByContent(content))
        return *format;
    throw InputError("it is no glTF, GLB, OBJ, FBX or IFC file");
}

/// From the file's axes and unit. Notes those in the model.
aiMatrix4x4 rootOf(const aiScene& scene, ModelFormat format, const Set& set, SetModel& model) {
    aiMatrix4x4 root = scene.mRootNode->mTransformation;
    if (format == ModelFormat::Fbx && scene.mMetaData != nullptr) {
        root = {}; // where only later releases of assimp put what follows
        float centimetres = 1;
        double precise = 1;
        std::int32_t up = 1;
        scene.mMetaData->Get("UnitScaleFactor", centimetres);
        scene.mMetaData->Get("UnitScaleFactor", precise);
        scene.mMetaData->Get("UpAxis", up);
        model.unit = centimetres * precise / 100;
        model.up = up == 2 ? UpAxis::Z : UpAxis::Y;
    }
    const auto unit = static_cast<float>(set.unit.value_or(model.unit));
    return (set.up.value_or(model.up) == UpAxis::Y
                ? aiMatrix4x4(unit, 0, 0, 0, 0, unit, 0, 0, 0, 0, unit, 0, 0, 0, 0, 1)
                : aiMatrix4x4(unit, 0, 0, 0, 0, 0, unit, 0, 0, -unit, 0, 0, 0, 0, 0, 1)) *
           root;
}

/// A file that has no normals gets those of its faces.
void addNormals(SetMesh& mesh) {
    mesh.normals.resize(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Vec3 first = mesh.positions[mesh.indices[i]];
        const Vec3 normal =
            cross(mesh.positions[mesh.indices[i + 1]] - first, mesh.positions[mesh.indices[i + 2]] - first);
        for (const std::uint32_t corner : std::span(mesh.indices).subspan(i, 3))
            mesh.normals[corner] += normal;
    }
}

SetMesh meshOf(const aiMesh& source, const aiMatrix4x4& place) {
    SetMesh mesh;
    const aiMatrix3x3 turn = aiMatrix3x3(place).Inverse().Transpose();
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        const aiVector3D position = place * source.mVertices[i];
        if (!(position.Length() < largestCoordinate))
            throw InputError("it has a point that is no number, or is beyond any place on Earth");
        mesh.positions.push_back({position.x, position.y, position.z});
        if (source.HasNormals()) {
            const aiVector3D normal = turn * source.mNormals[i];
            mesh.normals.push_back({normal.x, normal.y, normal.z});
        }
        if (source.HasTextureCoords(0))
            mesh.uvs.push_back({source.mTextureCoords[0][i].x, 1 - source.mTextureCoords[0][i].y});
    }
    const int second = place.Determinant() < 0 ? 2 : 1;
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
        if (face.mNumIndices == 3 &&
            std::max({face.mIndices[0], face.mIndices[1], face.mIndices[2]}) < source.mNumVertices)
            mesh.indices.insert(mesh.indices.end(),
                                {face.mIndices[0], face.mIndices[second], face.mIndices[3 - second]});
    if (!source.HasNormals())
        addNormals(mesh);
    for (Vec3& normal : mesh.normals)
        normal = unit(normal, animation::upward);
    return mesh;
}

/// assimp calls the parts of an IFC "IfcDoor_Front door_" and then by their id of 22 letters.
std::pair<std::string, std::string> typeAndNameOf(const std::string& name) {
    constexpr std::size_t idLength = 23;
    const std::size_t end = name.find('_');
    if (end == name.npos || name.size() < end + 1 + idLength)
        return {{}, name};
    return {name.substr(0, end), name.substr(end + 1, name.size() - end - 1 - idLength)};
}

void addObjects(SetModel& model, const aiScene& scene, std::span<const PlacedNode> nodes, ModelFiles& files,
                ModelFormat format) {
    const auto meshesOf = [](const PlacedNode& placed) {
        return std::span(placed.node->mMeshes, placed.node->mNumMeshes);
    };
    std::size_t triangles = 0;
    for (const PlacedNode& placed : nodes)
        for (const unsigned index : meshesOf(placed))
            triangles += std::max(scene.mMeshes[index]->mNumFaces, scene.mMeshes[index]->mNumVertices / 3);
    if (triangles > mostTriangles)
        throw InputError(fmt::format("it has {} triangles, and a set may have {} million; export less of it",
                                     triangles, mostTriangles / 1'000'000));

    MaterialReader materials(scene, files, model.materials, model.images);
    UniqueNames names;
    std::vector<std::pair<std::string, std::string>> kinds; // by node
    for (const PlacedNode& placed : nodes) {
        const std::string own = decodeText(placed.node->mName.C_Str()).utf8;
        const bool isPart = format == ModelFormat::Ifc && own == "IfcMappedItem" && placed.parent >= 0;
        const auto [type, name] = kinds.emplace_back(isPart                       ? kinds[placed.parent]
                                                     : format == ModelFormat::Ifc ? typeAndNameOf(own)
                                                                                  : std::pair("", own));
        bool isListed = false;
        for (const unsigned index : meshesOf(placed)) {
            SetMesh mesh = meshOf(*scene.mMeshes[index], placed.place);
            if (mesh.indices.empty() || type == "IfcSpace" || type == "IfcOpeningElement")
                continue;
            if (!std::exchange(isListed, true))
                model.objects.push_back({names.takeLike(name.empty() ? "Object" : name), type == "IfcDoor"});
            mesh.object = static_cast<int>(model.objects.size()) - 1;
            mesh.material = materials.add(scene.mMeshes[index]->mMaterialIndex);
            model.meshes.push_back(std::move(mesh));
        }
    }
    if (model.meshes.empty())
        throw InputError("it has no faces");
    std::ranges::copy(materials.faults(), std::back_inserter(model.warnings));
    if (length(model.meshes.front().positions.front()) > 1e5)
        model.warnings.emplace_back("it lies over 100 km from its origin, where its points are rounded by a "
                                    "centimetre or more; move it nearer and export it again");
}

SetModel modelOf(const Set& set, const std::filesystem::path& file, const std::stop_token& stop) {
    ModelFiles files(file, mostBytes);
    ModelFormat format = formatOf(file, files.content());
    SetModel model;
    model.digest = digestOf(files.content());
    if (format == ModelFormat::Ifc) {
        model.storeys = storeysOfIfc(files.content());
        for (NamedStorey& storey : model.storeys)
            storey.elevation *= set.unit.value_or(1);
        if (const auto converted = convertIfc(files.content(), model.digest, stop)) {
            files = ModelFiles(*converted, mostBytes);
            format = ModelFormat::Glb;
        } else {
            model.warnings.emplace_back(
                "IfcOpenShell's IfcConvert is not on the PATH, so a simpler reader took "
                "its place; check the doorways, and install it if any is shut");
        }
    }
    try {
        const bool isGltf = format == ModelFormat::Glb || format == ModelFormat::Gltf;
        const auto scene = readModel(files, format, true, false);
        const std::vector<PlacedNode> nodes = nodesOf(*scene, rootOf(*scene, format, set, model));
        addObjects(model, *scene, nodes, files, format);
        model.cameras = camerasOf(*scene, nodes, isGltf ? jsonIn(files.content()) : "");
    } catch (const InputError& error) {
        if (format != ModelFormat::Ifc)
            throw;
        throw InputError(fmt::format(
            "it needs IfcOpenShell's IfcConvert, which is not on the PATH. Without that, {}", error.what()));
    }
    return model;
}

} // namespace

std::vector<PlacedNode> sets::nodesOf(const aiScene& scene, const aiMatrix4x4& root) {
    std::vector<PlacedNode> nodes{{scene.mRootNode, root, -1}};
    for (int parent = 0; parent < std::ssize(nodes); ++parent)
        for (const aiNode* child : std::span(nodes[parent].node->mChildren, nodes[parent].node->mNumChildren))
            nodes.push_back({child, nodes[parent].place * child->mTransformation, parent});
    return nodes;
}

bool isSetFile(const std::filesystem::path& file) {
    static constexpr std::array suffixes{".glb", ".gltf", ".obj", ".fbx", ".ifc"};
    return std::ranges::count(suffixes, lowerCase(file.extension().string())) > 0;
}

Set withFile(Set set, std::string file) {
    const std::filesystem::path before(set.file);
    if (std::filesystem::path(file).filename() != before.filename()) {
        set.unit.reset();
        set.up.reset();
    }
    set.file = std::move(file);
    return set;
}

std::shared_ptr<const SetModel> readSet(const Set& set, const std::filesystem::path& folder,
                                        const std::stop_token& stop) {
    using Key = std::tuple<std::filesystem::path, std::filesystem::file_time_type, std::uintmax_t,
                           std::optional<double>, std::optional<UpAxis>>;
    static std::mutex mutex;
    static std::map<Key, std::weak_ptr<const SetModel>> held;

    const std::filesystem::path file = folder / set.file;
    std::error_code missing;
    const Key key{std::filesystem::weakly_canonical(file, missing),
                  std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing),
                  set.unit, set.up};
    if (const std::scoped_lock lock(mutex); auto model = held[key].lock())
        return model;
    try {
        auto model = std::make_shared<const SetModel>(modelOf(set, file, stop));
        const std::scoped_lock lock(mutex);
        std::erase_if(held, [](const auto& entry) { return entry.second.expired(); });
        held[key] = model;
        return model;
    } catch (const InputError& error) {
        throw InputError(file.lexically_normal().string() + ": " + error.what());
    }
}

std::optional<Problem> problemOfSet(const Set& set, const std::filesystem::path& folder) {
    const std::string subject = "the set " + inQuotes(set.file);
    try {
        if (set.file.empty() || set.digest.empty() ||
            digestOf(ModelFiles(folder / set.file, mostBytes).content()) == set.digest)
            return {};
        return Problem{Problem::Kind::BadSet,
                       subject + " has changed since its ground was found; update the ground"};
    } catch (const InputError& error) {
        return Problem{Problem::Kind::BadSet,
                       subject + " is not shown, and feet do not follow it: " + error.what()};
    }
}

} // namespace throng
