#include "core/formats/glb/skins.h"

#include "core/formats/json.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng::glb {
namespace {

using animation::Material;
using animation::Quat;
using animation::Transform;
using animation::Vec3;
using animation::Vertex;

std::string layoutOf(int componentType, std::size_t count, std::string_view type) {
    return fmt::format(R"("componentType":{},"count":{},"type":"{}")", componentType, count, type);
}

/// Column by column.
std::array<float, 16> matrixOf(const Transform& transform) {
    const Vec3 x = transform.rotation * animation::leftward;
    const Vec3 y = transform.rotation * animation::upward;
    const Vec3 z = transform.rotation * animation::forward;
    const Vec3 at = transform.translation;
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1};
}

/// The pictures of a material, and the keys under which glTF has them. The first two are of its metal and
/// colour.
std::array<std::pair<std::string_view, std::optional<int>>, 5> picturesOf(const Material& material) {
    return {{{"baseColorTexture", material.colourImage},
             {"metallicRoughnessTexture", material.metallicRoughnessImage},
             {"normalTexture", material.normalImage},
             {"occlusionTexture", material.occlusionImage},
             {"emissiveTexture", material.emissionImage}}};
}

/// For a figure whose joints have names of their own: extras that tell which of them plays each bone.
std::string bonesOf(const animation::Figure& figure) {
    std::vector<std::string> members;
    bool isPlain = true;
    for (int bone = 0; bone < animation::BoneCount; ++bone)
        if (const int joint = figure.bones[bone]; joint != animation::noJoint) {
            const std::string_view name = nameOf(static_cast<animation::Bone>(bone));
            members.push_back(fmt::format(R"("{}":{})", name, inQuotes(figure.joints[joint].name)));
            isPlain = isPlain && figure.joints[joint].name == name;
        }
    return isPlain ? "" : fmt::format(R"(,"extras":{{"bones":{{{}}}}})", fmt::join(members, ","));
}

/// Where a player puts a person's node, whose keys are thinned.
Transform playedPlaceOf(const Skins::Carrier& carrier, double time) {
    const auto between = [&](const Document::Channel& channel, std::size_t width, auto read) {
        const std::vector<float>& times = channel.times;
        const std::size_t next = std::min<std::size_t>(
            std::ranges::lower_bound(times, static_cast<float>(time)) - times.begin(), times.size() - 1);
        const std::size_t last = next > 0 ? next - 1 : 0;
        return std::tuple(read(&channel.values[last * width]), read(&channel.values[next * width]),
                          next > last ? (time - times[last]) / (times[next] - times[last]) : 0);
    };
    const auto [from, to, way] = between(carrier.translation, 3, [](const float* key) {
        return Vec3{key[0], key[1], key[2]};
    });
    const auto [fromYaw, toYaw, turned] = between(carrier.rotation, 4, [](const float* key) {
        return 2 * angleOf({key[3], key[1]});
    });
    return {lerp(from, to, way), animation::yawBy(wrapped(fromYaw + wrapped(toYaw - fromYaw) * turned))};
}

} // namespace

/// The values of one channel, frame by frame. None is stored while they are all the same.
class Skins::Keys {
public:
    void add(Spool& spool, std::string_view value) {
        if (_count++ == 0)
            _first = value;
        if (!_changes && value == _first)
            return;
        for (std::size_t i = 1; !_changes && i < _count; ++i)
            spool.append(_values, _first);
        _changes = true;
        spool.append(_values, value);
    }

    /// In 16 bits a number, and with no change of sign that would turn a joint the long way round.
    void add(Spool& spool, Quat turn) {
        const float sign = dot(turn, _lastTurn) < 0 ? -1 : 1;
        _lastTurn = normalised(Quat{turn.x * sign, turn.y * sign, turn.z * sign, turn.w * sign});
        const auto packed = [](float value) {
            return static_cast<std::int16_t>(std::lrint(value * INT16_MAX));
        };
        const std::array numbers{packed(_lastTurn.x), packed(_lastTurn.y), packed(_lastTurn.z),
                                 packed(_lastTurn.w)};
        add(spool, bytesOf<std::int16_t>(numbers));
    }

    void add(Spool& spool, Vec3 place) { add(spool, bytesOf(std::span<const Vec3>(&place, 1))); }

    bool changes() const { return _changes; }

    /// Returns the accessor.
    int moveTo(Document& document, Spool& spool, int componentType, std::string_view type) const {
        const std::size_t offset = document.addBytes(Document::JointKeys, {});
        spool.read(_values, [&](std::string_view piece) { document.addBytes(Document::JointKeys, piece); });
        return document.addAccessor(Document::JointKeys, offset,
                                    layoutOf(componentType, _count, type) +
                                        (componentType == shortType ? R"(,"normalized":true)" : ""));
    }

private:
    std::string _first;
    std::size_t _count = 0;
    bool _changes = false;
    Quat _lastTurn;
    Spool::Text _values;
};

void Skins::add(const spatial::Appearance& appearance, const Carrier& carrier, const std::string& meshName) {
    const animation::Role& role = appearance.role;
    const std::vector<animation::Joint>& joints = role.figure->joints;
    std::vector<Keys> places(joints.size());
    std::vector<Keys> turns(joints.size());
    animation::JointPose first;
    _bodies.pose(appearance, [&](std::int64_t frame, const animation::BodyPose& pose) {
        // The roots make up for what thinning took from the node, or the feet would slide by that much.
        Transform rest = inverse(playedPlaceOf(carrier, static_cast<double>(frame) / carrier.fps)) *
                         spatial::placeOf(pose, carrier.origin);
        rest.translation = rest.translation * (1 / role.scale);
        for (std::size_t i = 0; i < joints.size(); ++i) {
            const Transform local =
                joints[i].parent == animation::noJoint ? rest * pose.joints[i] : pose.joints[i];
            places[i].add(_spool, local.translation);
            turns[i].add(_spool, local.rotation);
            if (frame == appearance.firstFrame)
                first.push_back(local);
        }
    });

    std::vector<int> nodes;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const Vec3 place = first[i].translation;
        const Quat turn = normalised(first[i].rotation);
        const int node = nodes.emplace_back(_document.addNode(
            {.name = joints[i].name,
             .parent = joints[i].parent == animation::noJoint ? carrier.node : nodes[joints[i].parent],
             .translation = {place.x, place.y, place.z},
             .rotation = {turn.x, turn.y, turn.z, turn.w}}));
        if (places[i].changes())
            _document.animate(node, "translation", timesOf(appearance, carrier.fps),
                              places[i].moveTo(_document, _spool, floatType, "VEC3"));
        if (turns[i].changes())
            _document.animate(node, "rotation", timesOf(appearance, carrier.fps),
                              turns[i].moveTo(_document, _spool, shortType, "VEC4"));
    }
    const int skin =
        _document.add(Document::Skin, fmt::format(R"({{"name":{},"inverseBindMatrices":{},"joints":[{}]}})",
                                                  inQuotes(appearance.member.name),
                                                  partsOf(role.figure).inverseBinds, fmt::join(nodes, ",")));
    _document.addNode({.name = meshName,
                       .mesh = meshOf(role),
                       .extras = {{{"throng_figure", role.figure->name}}},
                       .skin = skin});
}

int Skins::timesOf(const spatial::Appearance& appearance, double fps) {
    const auto [entry, isNew] = _times.try_emplace({appearance.firstFrame, appearance.lastFrame});
    if (isNew) {
        const auto timeOf = [&](std::int64_t frame) {
            return static_cast<float>(static_cast<double>(frame) / fps);
        };
        const std::size_t offset = _document.addBytes(Document::JointKeys, {});
        for (std::int64_t frame = appearance.firstFrame; frame <= appearance.lastFrame; ++frame)
            _document.addBytes(Document::JointKeys, bytesOf<float>(std::array{timeOf(frame)}));
        entry->second = _document.addAccessor(
            Document::JointKeys, offset,
            layoutOf(floatType, appearance.lastFrame - appearance.firstFrame + 1, "SCALAR") +
                fmt::format(R"(,"min":[{}],"max":[{}])", double{timeOf(appearance.firstFrame)},
                            double{timeOf(appearance.lastFrame)}));
    }
    return entry->second;
}

Skins::Parts& Skins::partsOf(const std::shared_ptr<const animation::Figure>& figure) {
    if (const auto found = _parts.find(figure); found != _parts.end())
        return found->second;
    std::string binds;
    for (const Transform& rest : inFigureSpace(figure->joints, restPoseOf(figure->joints)))
        binds += bytesOf<float>(matrixOf(inverse(rest)));
    Parts parts{_document.addAccessor(Document::Binds, _document.addBytes(Document::Binds, binds),
                                      layoutOf(floatType, figure->joints.size(), "MAT4")),
                {},
                {}};
    for (const animation::SkinnedMesh& mesh : figure->meshes) {
        const auto pictures = picturesOf(figure->materials[mesh.material]);
        parts.primitives.push_back(primitiveOf(mesh, std::ranges::any_of(pictures, [](const auto& picture) {
                                                   return picture.second.has_value();
                                               })));
    }
    for (const animation::Image& image : figure->images) {
        const int source = _document.add(Document::Image,
                                         fmt::format(R"({{"name":{},"bufferView":{},"mimeType":"image/{}"}})",
                                                     inQuotes(image.name), _document.addView(image.bytes),
                                                     image.isPng() ? "png" : "jpeg"));
        parts.textures.push_back(_document.add(Document::Texture, fmt::format(R"({{"source":{}}})", source)));
    }
    return _parts[figure] = std::move(parts);
}

std::string Skins::primitiveOf(const animation::SkinnedMesh& mesh, bool hasPictures) {
    const std::size_t start = _document.addBytes(Document::SkinnedVertices, bytesOf<Vertex>(mesh.vertices));
    const auto attribute = [&](std::size_t offset, int componentType, std::string_view type,
                               const std::string& bounds = {}) {
        return _document.addAccessor(Document::SkinnedVertices, start + offset,
                                     layoutOf(componentType, mesh.vertices.size(), type) + bounds);
    };
    std::array least{infinity, infinity, infinity};
    std::array most{-infinity, -infinity, -infinity};
    for (const Vertex& vertex : mesh.vertices) {
        const std::array<double, 3> point{vertex.position.x, vertex.position.y, vertex.position.z};
        std::ranges::transform(least, point, least.begin(), std::ranges::min);
        std::ranges::transform(most, point, most.begin(), std::ranges::max);
    }
    const std::string bounds =
        fmt::format(R"(,"min":[{}],"max":[{}])", fmt::join(least, ","), fmt::join(most, ","));
    const std::array attributes{attribute(offsetof(Vertex, position), floatType, "VEC3", bounds),
                                attribute(offsetof(Vertex, normal), floatType, "VEC3"),
                                attribute(offsetof(Vertex, joints), unsignedShortType, "VEC4"),
                                attribute(offsetof(Vertex, weights), floatType, "VEC4")};
    const std::string uv =
        hasPictures ? fmt::format(R"(,"TEXCOORD_0":{})", attribute(offsetof(Vertex, uv), floatType, "VEC2"))
                    : "";
    const int indices = _document.addAccessor(
        Document::Indices, _document.addBytes(Document::Indices, bytesOf<std::uint32_t>(mesh.indices)),
        layoutOf(unsignedIntType, mesh.indices.size(), "SCALAR"));
    return fmt::format(
        R"("attributes":{{"POSITION":{},"NORMAL":{},"JOINTS_0":{},"WEIGHTS_0":{}{}}},"indices":{})",
        attributes[0], attributes[1], attributes[2], attributes[3], uv, indices);
}

int Skins::meshOf(const animation::Role& role) {
    Parts& parts = partsOf(role.figure);
    const auto [entry, isNew] = parts.meshes.try_emplace(role.tints);
    if (isNew) {
        std::vector<std::string> primitives;
        primitives.reserve(parts.primitives.size());
        for (std::size_t i = 0; i < parts.primitives.size(); ++i)
            primitives.push_back(fmt::format(R"({{{},"material":{}}})", parts.primitives[i],
                                             materialOf(role, role.figure->meshes[i].material, parts)));
        entry->second =
            _document.add(Document::MeshPart,
                          fmt::format(R"({{"name":{},"primitives":[{}]{}}})", inQuotes(role.figure->name),
                                      fmt::join(primitives, ","), bonesOf(*role.figure)));
    }
    return entry->second;
}

int Skins::materialOf(const animation::Role& role, std::size_t number, const Parts& parts) {
    const Material& material = role.figure->materials[number];
    std::string surface = fmt::format(R"("baseColorFactor":[{},{}],"metallicFactor":{},"roughnessFactor":{})",
                                      fmt::join(spatial::colourOf(role, number), ","), material.colour[3],
                                      material.metallic, material.roughness);
    std::string rest;
    const auto pictures = picturesOf(material);
    for (std::size_t i = 0; i < pictures.size(); ++i)
        if (const auto& [key, image] = pictures[i]; image)
            (i < 2 ? surface : rest) += fmt::format(R"(,"{}":{{"index":{}}})", key, parts.textures[*image]);
    if (material.emission != std::array<float, 3>{})
        rest += fmt::format(R"(,"emissiveFactor":[{}])", fmt::join(material.emission, ","));
    if (material.alpha != Material::Alpha::Opaque)
        rest += material.alpha == Material::Alpha::Blend
                    ? R"(,"alphaMode":"BLEND")"
                    : fmt::format(R"(,"alphaMode":"MASK","alphaCutoff":{})", material.alphaCutoff);
    if (material.doubleSided)
        rest += R"(,"doubleSided":true)";
    const std::string name =
        material.name + (number < role.tints.size() ? fmt::format(" #{:06x}", role.tints[number]) : "");
    const auto [entry, isNew] = _materials.try_emplace(
        fmt::format(R"({{"name":{},"pbrMetallicRoughness":{{{}}}{}}})", inQuotes(name), surface, rest));
    if (isNew)
        entry->second = _document.add(Document::MaterialPart, entry->first);
    return entry->second;
}

} // namespace throng::glb
