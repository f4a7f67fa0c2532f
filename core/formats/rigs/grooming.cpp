#include "core/formats/rigs/rig.h"
#include "core/formats/text_file.h"

#include <algorithm>
#include <utility>

namespace throng::rigs {
namespace {

using namespace animation;

/// Whether each joint is one of `tops`, or hangs from one.
std::vector<bool> jointsUnder(const Figure& figure, std::span<const int> tops) {
    std::vector<bool> isUnder;
    isUnder.reserve(figure.joints.size());
    for (const Joint& joint : figure.joints)
        isUnder.push_back(std::ranges::count(tops, std::ssize(isUnder)) > 0 ||
                          (joint.parent != noJoint && isUnder[joint.parent]));
    return isUnder;
}

bool isFingerName(const std::string& name) {
    const auto says = [plain = lowerCase(name)](const char* word) { return plain.find(word) != plain.npos; };
    return std::ranges::any_of(std::array{"index", "middle", "ring", "pinky", "little"}, says) &&
           !says("metacarpal");
}

/// Makes the pose the one of rest.
void rebind(Figure& figure, const JointPose& pose) {
    const std::vector<Transform> before = inFigureSpace(figure.joints, restPoseOf(figure.joints));
    const std::vector<Vec3> positions = skinned(figure, pose);
    const std::vector<Transform> after = inFigureSpace(figure.joints, pose);
    auto position = positions.begin();
    for (SkinnedMesh& mesh : figure.meshes)
        for (Vertex& vertex : mesh.vertices) {
            Vec3 normal;
            for (std::size_t i = 0; i < vertex.joints.size(); ++i)
                normal += after[vertex.joints[i]].rotation *
                          (inverse(before[vertex.joints[i]].rotation) * vertex.normal) * vertex.weights[i];
            vertex.position = *position++;
            vertex.normal = unit(normal, upward);
        }
    for (std::size_t joint = 0; joint < pose.size(); ++joint)
        figure.joints[joint].rest = pose[joint];
}

} // namespace

void adoptStrays(Figure& figure) {
    const Anatomy anatomy(figure);
    const std::vector<bool> isMoved = jointsUnder(figure, figure.bones);
    std::vector<int> trunk(&figure.bones[Hips], &figure.bones[LeftShoulder]);
    std::erase(trunk, noJoint);
    for (SkinnedMesh& mesh : figure.meshes)
        for (Vertex& vertex : mesh.vertices)
            for (std::size_t i = 0; i < vertex.joints.size(); ++i) {
                if (vertex.weights[i] == 0 || isMoved[vertex.joints[i]])
                    continue;
                const Vec3 stray = anatomy.places[vertex.joints[i]];
                const int nearest = std::ranges::min(
                    trunk, {}, [&](int joint) { return length(anatomy.places[joint] - stray); });
                // glTF allows a joint only once on a vertex, and only joint 0 with no weight.
                std::size_t slot = i;
                for (std::size_t other = 0; other < vertex.joints.size(); ++other)
                    slot = vertex.joints[other] == nearest && vertex.weights[other] > 0 ? other : slot;
                const float weight = std::exchange(vertex.weights[i], 0);
                vertex.joints[i] = 0;
                vertex.joints[slot] = static_cast<std::uint16_t>(nearest);
                vertex.weights[slot] += weight;
            }
}

void relax(Figure& figure) {
    constexpr float curl = 0.33F;     // radians at each knuckle
    constexpr float shrug = 0.15F;    // radians by which level arms raise the collarbones
    constexpr float straight = 0.95F; // the cosine between a finger's bones
    JointPose pose = restPoseOf(figure.joints);
    const std::vector<Transform> placed = inFigureSpace(figure.joints, pose);
    const auto wayBetween = [&](int joint, int next) {
        return unit(placed[next].translation - placed[joint].translation);
    };
    for (int side = 0; side < 2; ++side) {
        const auto jointOf = [&](Bone bone) { return figure.bones[onSide(bone, side)]; };
        // Palms face down or toward the thighs, so fingers bend about the same axis as collarbones.
        const auto lower = [&](int joint, float radians) {
            pose[joint].rotation = pose[joint].rotation * turnAbout(inverse(placed[joint].rotation) * forward,
                                                                    -signOf(side) * radians);
        };
        if (std::min({jointOf(LeftShoulder), jointOf(LeftUpperArm), jointOf(LeftLowerArm)}) != noJoint)
            lower(jointOf(LeftShoulder),
                  shrug * (1 + wayBetween(jointOf(LeftUpperArm), jointOf(LeftLowerArm)).y));

        const std::vector<bool> isOfHand = jointsUnder(figure, std::array{jointOf(LeftHand)});
        for (int joint = 0; joint < std::ssize(pose); ++joint) {
            const int parent = figure.joints[joint].parent;
            if (parent == noJoint || !isOfHand[parent] || !isFingerName(figure.joints[joint].name))
                continue;
            const auto next = std::ranges::find(figure.joints, joint, &Joint::parent) - figure.joints.begin();
            if (next == std::ssize(pose) ||
                dot(wayBetween(parent, joint), wayBetween(joint, static_cast<int>(next))) > straight)
                lower(joint, curl);
        }
    }
    rebind(figure, pose);
}

} // namespace throng::rigs
