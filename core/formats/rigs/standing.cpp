#include "core/formats/errors.h"
#include "core/formats/json.h"
#include "core/formats/rigs/rig.h"
#include "core/formats/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace throng::rigs {
namespace {

using namespace animation;

int strongestJointOf(const Vertex& vertex) {
    return vertex.joints[std::ranges::max_element(vertex.weights) - vertex.weights.begin()];
}

std::optional<Bone> firstMissing(const BoneMap& bones) {
    for (int bone = 0; bone < BoneCount; ++bone)
        if (bones[bone] == noJoint && isRequired(static_cast<Bone>(bone)))
            return static_cast<Bone>(bone);
    return {};
}

/// The turn that stands a figure with these bones along y, with its left toward x.
Quat uprightTurnOf(const Anatomy& anatomy, const BoneMap& bones) {
    const auto at = [&](Bone bone) { return anatomy.places[bones[bone]]; };
    // Few stand quite straight, but nearly all are built along an axis.
    const auto snapped = [](Vec3 way, float leastCosine) {
        for (const Vec3 axis : {leftward, upward, forward})
            if (std::abs(dot(way, axis)) > leastCosine)
                return axis * std::copysign(1.F, dot(way, axis));
        return way;
    };
    const Vec3 top = bones[Head] != noJoint ? at(Head) : lerp(at(LeftUpperLeg), at(RightUpperLeg), 0.5F);
    const Vec3 up = snapped(unit(top - lerp(at(LeftFoot), at(RightFoot), 0.5F), upward), 0.95F);
    // Half turns come first, since opposite directions have no least turn between them.
    const Quat rise = up.y < 0 ? Quat{1, 0, 0, 0} : Quat{};
    const Quat stand = turnBetween(rise * up, upward) * rise;
    const Vec3 across = stand * (at(LeftUpperLeg) - at(RightUpperLeg));
    const Vec3 left = snapped(unit({across.x, 0, across.z}, leftward), 0.995F);
    const Quat about = left.x < 0 ? Quat{0, 1, 0, 0} : Quat{};
    return turnBetween(about * left, leftward) * about * stand;
}

/// Feet reach further to the front of their ankles than to the back.
bool facesBackward(const Anatomy& anatomy, const BoneMap& bones) {
    const Vec3 ahead = inverse(uprightTurnOf(anatomy, bones)) * forward;
    const std::vector<Joint>& joints = anatomy.figure.joints;
    std::vector<bool> isFoot(joints.size());
    for (std::size_t joint = 0; joint < joints.size(); ++joint)
        isFoot[joint] = std::cmp_equal(joint, bones[LeftFoot]) ||
                        (joints[joint].parent != noJoint && isFoot[joints[joint].parent]);
    float front = 0;
    float back = 0;
    for (const SkinnedMesh& mesh : anatomy.figure.meshes)
        for (const Vertex& vertex : mesh.vertices)
            if (isFoot[strongestJointOf(vertex)]) {
                const float along = dot(vertex.position - anatomy.places[bones[LeftFoot]], ahead);
                front = std::max(front, along);
                back = std::max(back, -along);
            }
    return back > front;
}

void swapSides(BoneMap& bones) {
    std::swap_ranges(&bones[LeftShoulder], &bones[RightShoulder], &bones[RightShoulder]);
}

BoneMap corrected(BoneMap bones, std::span<const BoneChoice> choices, std::span<const Joint> joints) {
    std::vector<std::string_view> names;
    for (const Joint& joint : joints)
        names.push_back(joint.name);
    for (int bone = 0; bone < BoneCount; ++bone) {
        const auto choice = std::ranges::find(choices, nameOf(static_cast<Bone>(bone)), &BoneChoice::bone);
        if (choice == choices.end())
            continue;
        const auto found = std::ranges::find(names, choice->joint);
        if (found == names.end() && !choice->joint.empty())
            throw InputError(fmt::format("it has no joint {} to play {}{}", inQuotes(choice->joint),
                                         choice->bone, suggestionFor(choice->joint, names)));
        const int joint = found == names.end() ? noJoint : static_cast<int>(found - names.begin());
        std::ranges::replace(bones, joint, noJoint);
        bones[bone] = joint;
    }
    return bones;
}

BoneMap bonesOf(const Anatomy& anatomy, std::span<const BoneChoice> choices) {
    BoneMap bones = bonesByName(anatomy);
    if (firstMissing(bones) || bones[LeftLowerArm] == noJoint || bones[RightLowerArm] == noJoint)
        if (const auto shaped = bonesByShape(anatomy)) {
            bones = *shaped;
            if (facesBackward(anatomy, bones))
                swapSides(bones);
        }
    bones = corrected(bones, choices, anatomy.figure.joints);
    if (const auto missing = firstMissing(bones))
        throw InputError(
            fmt::format("it is no humanoid: neither the names nor the shape of its joints show its {}; "
                        "if it has one, name the joint in \"bones\"",
                        nameOf(*missing)));
    return bones;
}

/// `after * (point * scale)`, for all of the figure.
void transform(Figure& figure, float scale, const Transform& after) {
    for (Joint& joint : figure.joints) {
        joint.rest.translation = joint.rest.translation * scale;
        if (joint.parent == noJoint)
            joint.rest = after * joint.rest;
        joint.rest.rotation = normalised(joint.rest.rotation);
    }
    for (SkinnedMesh& mesh : figure.meshes)
        for (Vertex& vertex : mesh.vertices) {
            vertex.position = after * (vertex.position * scale);
            vertex.normal = after.rotation * vertex.normal;
        }
}

/// Many an animal has joints with a person's names.
void refuseOddBuild(const Figure& figure, float height) {
    const Anatomy anatomy(figure);
    const auto at = [&](Bone bone) { return anatomy.places[figure.bones[bone]] * (1 / height); };
    for (int side = 0; side < 2; ++side) {
        const Vec3 hip = at(onSide(LeftUpperLeg, side));
        const Vec3 knee = at(onSide(LeftLowerLeg, side));
        const Vec3 ankle = at(onSide(LeftFoot, side));
        if (!(hip.y > knee.y + 0.02F && knee.y > ankle.y + 0.02F && ankle.y < 0.25F))
            throw InputError("it is no humanoid: its legs do not lead down from the hips to the ground");
    }
    if (figure.bones[Head] != noJoint && unit(at(Head) - at(Hips)).y < 0.7F)
        throw InputError("it is no humanoid: its head is not above its hips");
}

} // namespace

Anatomy::Anatomy(const Figure& rig) : figure(rig), ownFlesh(rig.joints.size()) {
    for (const Transform& joint : inFigureSpace(rig.joints, restPoseOf(rig.joints)))
        places.push_back(joint.translation);
    for (const SkinnedMesh& mesh : rig.meshes)
        for (const Vertex& vertex : mesh.vertices)
            ++ownFlesh[strongestJointOf(vertex)];
    flesh = ownFlesh;
    for (std::size_t joint = flesh.size(); joint-- > 0;)
        if (const int parent = rig.joints[joint].parent; parent != noJoint)
            flesh[parent] += flesh[joint];
}

void standUp(Figure& figure, std::span<const BoneChoice> choices) {
    constexpr float height = 1.75F;
    const Anatomy anatomy(figure);
    figure.bones = bonesOf(anatomy, choices);
    const Quat turn = uprightTurnOf(anatomy, figure.bones);
    float low = std::numeric_limits<float>::max();
    float high = -low;
    for (const SkinnedMesh& mesh : figure.meshes)
        for (const Vertex& vertex : mesh.vertices) {
            low = std::min(low, (turn * vertex.position).y);
            high = std::max(high, (turn * vertex.position).y);
        }
    const float scale = height / (high - low);
    const Vec3 pelvis = turn * lerp(anatomy.places[figure.bones[LeftUpperLeg]],
                                    anatomy.places[figure.bones[RightUpperLeg]], 0.5F);
    transform(figure, scale, {Vec3{pelvis.x, low, pelvis.z} * -scale, turn});
    refuseOddBuild(figure, height);
}

} // namespace throng::rigs
