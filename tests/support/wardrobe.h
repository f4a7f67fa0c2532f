#pragma once

// Files of characters, which are the built-in figure in disguise.

#include "core/animation/mannequin.h"
#include "core/formats/rigs/troupe.h"
#include "tests/support/scratch_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace throng {

using animation::Figure;
using animation::Quat;
using animation::Transform;
using animation::Vec3;
using animation::Vertex;

inline const Figure& model() {
    static const Figure figure = animation::mannequin({}, animation::Detail::Far);
    return figure;
}

struct Disguise {
    QStringList names = {};
    float scale = 1;
    Quat turn = {};
    QString buffer = "rig.bin";
    QString picture = {};

    /// In the clip with the number n, the head nods by a tenth of n + 1 radians, and unless it is "Idle" the
    /// legs swing.
    QStringList clips = {};
};

inline QJsonArray arrayOf(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

/// A glTF of one mesh, and its buffer.
inline std::pair<QJsonObject, std::string> gltfOf(const Figure& figure, const Disguise& disguise) {
    const Transform moved{Vec3{1, 2, 3} * disguise.scale, disguise.turn};
    const auto joints = inFigureSpace(figure.joints, restPoseOf(figure.joints));
    const auto placeOf = [&](int joint) {
        return joint < 0 ? Vec3{} : moved * (joints[joint].translation * disguise.scale);
    };
    QJsonArray nodes;
    QJsonArray skin;
    QJsonArray roots;
    std::vector<std::array<float, 16>> inverses;
    for (int joint = 0; joint < std::ssize(joints); ++joint) {
        QJsonObject node{{"translation", arrayOf(placeOf(joint) - placeOf(figure.joints[joint].parent))}};
        QJsonArray children;
        for (int child = 0; child < std::ssize(joints); ++child)
            if (figure.joints[child].parent == joint)
                children.append(child);
        if (!children.isEmpty())
            node["children"] = children;
        if (joint < disguise.names.size())
            node["name"] = disguise.names[joint];
        nodes.append(node);
        skin.append(joint);
        if (figure.joints[joint].parent < 0)
            roots.append(joint);
        const Vec3 back = -placeOf(joint);
        inverses.push_back({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, back.x, back.y, back.z, 1});
    }
    roots.append(nodes.size());
    nodes.append(QJsonObject{{"mesh", 0}, {"skin", 0}});
    std::vector<Vertex> corners;
    for (const animation::SkinnedMesh& mesh : figure.meshes)
        for (const std::uint32_t index : mesh.indices) {
            Vertex& corner = corners.emplace_back(mesh.vertices[index]);
            corner.position = moved * (corner.position * disguise.scale);
            corner.uv = {0.25, 0.125};
        }

    std::string bytes;
    QJsonArray views;
    QJsonArray accessors;
    const auto add = [&](const auto& items, auto part, int componentType, const char* type) {
        const auto start = static_cast<int>(bytes.size());
        for (const auto& item : items)
            bytes.append(reinterpret_cast<const char*>(&std::invoke(part, item)),
                         sizeof std::invoke(part, item));
        views.append(QJsonObject{
            {"buffer", 0}, {"byteOffset", start}, {"byteLength", static_cast<int>(bytes.size()) - start}});
        accessors.append(QJsonObject{{"bufferView", views.size() - 1},
                                     {"componentType", componentType},
                                     {"count", static_cast<int>(items.size())},
                                     {"type", type}});
        return accessors.size() - 1;
    };
    const QJsonObject attributes{{"POSITION", add(corners, &Vertex::position, 5126, "VEC3")},
                                 {"TEXCOORD_0", add(corners, &Vertex::uv, 5126, "VEC2")},
                                 {"JOINTS_0", add(corners, &Vertex::joints, 5123, "VEC4")},
                                 {"WEIGHTS_0", add(corners, &Vertex::weights, 5126, "VEC4")}};
    const auto matrices = add(inverses, std::identity(), 5126, "MAT4");
    const auto one = [](const QJsonObject& object) { return QJsonArray{object}; };
    QJsonArray clips;
    for (const QString& name : disguise.clips) {
        const std::vector<float> times{0, 0.25, 0.75, 1};
        QJsonArray samplers;
        QJsonArray channels;
        const auto turn = [&](animation::Bone bone, std::vector<float> pitches) {
            std::vector<Quat> keys(pitches.size());
            std::ranges::transform(pitches, keys.begin(), [&](float pitch) {
                return turnAbout(disguise.turn * animation::leftward, pitch);
            });
            channels.append(
                QJsonObject{{"sampler", samplers.size()},
                            {"target", QJsonObject{{"node", figure.bones[bone]}, {"path", "rotation"}}}});
            samplers.append(QJsonObject{{"input", add(times, std::identity(), 5126, "SCALAR")},
                                        {"output", add(keys, std::identity(), 5126, "VEC4")}});
        };
        turn(animation::Head, std::vector(times.size(), 0.1F * static_cast<float>(clips.size() + 1)));
        if (!name.contains("Idle")) {
            turn(animation::LeftUpperLeg, {0, 0.3, -0.3, 0});
            turn(animation::RightUpperLeg, {0, -0.3, 0.3, 0});
        }
        clips.append(QJsonObject{{"name", name}, {"samplers", samplers}, {"channels", channels}});
    }
    QJsonObject surface{{"baseColorFactor", QJsonArray{0.5, 0.25, 1, 1}}, {"roughnessFactor", 0.5}};
    QJsonObject gltf{{"asset", QJsonObject{{"version", "2.0"}}},
                     {"scene", 0},
                     {"scenes", one({{"nodes", roots}})},
                     {"nodes", nodes},
                     {"skins", one({{"joints", skin}, {"inverseBindMatrices", matrices}})},
                     {"meshes", one({{"primitives", one({{"attributes", attributes}, {"material", 0}})}})},
                     {"accessors", accessors},
                     {"bufferViews", views}};
    if (!clips.isEmpty())
        gltf["animations"] = clips;
    QJsonObject buffer{{"byteLength", static_cast<int>(bytes.size())}};
    if (!disguise.buffer.isEmpty())
        buffer["uri"] = disguise.buffer;
    gltf["buffers"] = one(buffer);
    if (!disguise.picture.isEmpty()) {
        surface["baseColorTexture"] = QJsonObject{{"index", 0}};
        gltf["textures"] = one({{"source", 0}});
        gltf["images"] = one({{"uri", disguise.picture}});
    }
    gltf["materials"] = one({{"name", "Coat"}, {"pbrMetallicRoughness", surface}});
    return {gltf, bytes};
}

inline std::string textOf(const QJsonObject& json) {
    return QJsonDocument(json).toJson().toStdString();
}

/// Has the character in its folder `own`.
struct Wardrobe : ScratchFolder {
    explicit Wardrobe(const Disguise& disguise = {}, const Figure& figure = model()) {
        std::filesystem::create_directory(*this / "own");
        const auto [json, bytes] = gltfOf(figure, disguise);
        write("own/rig.gltf", textOf(json));
        write("own/rig.bin", bytes);
    }

    LoadedCharacter load() const { return loadCharacter(character, *this / ""); }

    QString problems() const {
        QString text;
        for (const Problem& problem : problemsOfCharacters(
                 {.settings = {}, .profiles = {}, .actors = {}, .characters = {character}}, *this / ""))
            text += problem.message.c_str();
        return text;
    }

    Character character{"own", "own/rig.gltf"};
};

} // namespace throng
