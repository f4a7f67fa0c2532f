#include "core/formats/rigs/rig.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <utility>

namespace throng::rigs {
namespace {

using namespace animation;

/// A joint's name without its side, its numbers and the marks of the program that made it.
struct PlainName {
    QString part;
    std::optional<int> side;
    bool deforms = false; ///< Rigify has several joints for a bone, and marks the one with the skin.
};

PlainName plainNameOf(const std::string& name) {
    static const QRegularExpression word("[A-Z]+(?![a-z])|[A-Z]?[a-z]+");
    static const QStringList marks{"mixamorig", "def", "j",    "bip", "c",    "cc",
                                   "base",      "b",   "bone", "jnt", "joint"};
    PlainName plain;
    const QString own = QString::fromStdString(name.substr(name.find_last_of(":|") + 1));
    for (const QRegularExpressionMatch& match : word.globalMatch(own)) {
        const QString piece = match.captured().toLower();
        plain.deforms = plain.deforms || piece == "def";
        if (piece == "l" || piece == "left")
            plain.side = 0;
        else if (piece == "r" || piece == "right")
            plain.side = 1;
        else if (!marks.contains(piece))
            plain.part += piece;
    }
    return plain;
}

/// `Spine` stands for each joint of the back.
std::optional<Bone> boneCalled(const PlainName& name) {
    static const std::map<QString, Bone> middle{{"hips", Hips},        {"hip", Hips},    {"pelvis", Hips},
                                                {"spine", Spine},      {"waist", Spine}, {"chest", Spine},
                                                {"upperchest", Spine}, {"neck", Neck},   {"head", Head}};
    static const std::map<QString, Bone> sided{
        {"shoulder", LeftShoulder}, {"clavicle", LeftShoulder}, {"arm", LeftUpperArm},
        {"upperarm", LeftUpperArm}, {"forearm", LeftLowerArm},  {"lowerarm", LeftLowerArm},
        {"hand", LeftHand},         {"wrist", LeftHand},        {"upleg", LeftUpperLeg},
        {"upperleg", LeftUpperLeg}, {"thigh", LeftUpperLeg},    {"leg", LeftLowerLeg},
        {"lowerleg", LeftLowerLeg}, {"calf", LeftLowerLeg},     {"shin", LeftLowerLeg},
        {"foot", LeftFoot},         {"ankle", LeftFoot},        {"toe", LeftToes},
        {"toes", LeftToes},         {"ball", LeftToes}};
    const auto& bones = name.side ? sided : middle;
    const auto found = bones.find(name.part);
    return found == bones.end() ? std::nullopt : std::optional(onSide(found->second, name.side.value_or(0)));
}

/// Rigify calls all from the hips to the head its spine.
void shareOutBack(std::span<const int> back, BoneMap& bones) {
    constexpr std::size_t rigifyBack = 6; // three for the trunk, two for the neck, and the head
    if (bones[Hips] == noJoint && !back.empty()) {
        bones[Hips] = back.front();
        back = back.subspan(1);
    }
    if (bones[Head] == noJoint && bones[Neck] == noJoint && back.size() == rigifyBack) {
        bones[Neck] = back[3];
        bones[Head] = back.back();
        back = back.first(3);
    }
    bones[Spine] = back.empty() ? noJoint : back.front();
    bones[Chest] = back.size() < 2 ? noJoint : back.back();
}

} // namespace

BoneMap bonesByName(const Anatomy& anatomy) {
    std::array<std::vector<int>, BoneCount> best;
    std::array<int, BoneCount> ranks{};
    for (std::size_t joint = 0; joint < anatomy.places.size(); ++joint) {
        const PlainName name = plainNameOf(anatomy.figure.joints[joint].name);
        const auto bone = boneCalled(name);
        const int rank = (name.deforms ? 2 : 0) + (anatomy.flesh[joint] > 0 ? 1 : 0);
        if (!bone || rank < ranks[*bone])
            continue;
        if (std::exchange(ranks[*bone], rank) < rank)
            best[*bone].clear();
        best[*bone].push_back(static_cast<int>(joint));
    }
    // Beside joints that are marked as deforming, those that are not are controls.
    const bool hasMarks = std::ranges::max(ranks) >= 2;
    BoneMap bones = noBones();
    for (int bone = 0; bone < BoneCount; ++bone)
        if (!best[bone].empty() && (!hasMarks || ranks[bone] >= 2))
            bones[bone] = best[bone].front();
    shareOutBack(best[Spine], bones);
    // The simplest rigs have one joint for the trunk, under any name.
    if (const int left = bones[LeftUpperLeg], right = bones[RightUpperLeg];
        bones[Hips] == noJoint && left != noJoint && right != noJoint &&
        anatomy.figure.joints[left].parent == anatomy.figure.joints[right].parent)
        bones[Hips] = anatomy.figure.joints[left].parent;
    return bones;
}

} // namespace throng::rigs
