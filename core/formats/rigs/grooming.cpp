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
    for (const Joint& joint : figure.joints)
        isUnder.push_back(std::ranges::count(tops, std::ssize(isUnder)) > 0 ||
                          (joint.parent != noJoint && isUnder[joint.parent]));
    return isUnder;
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

void relaxFingers(Figure& figure) {
    constexpr float curl = 0.33F;     // radians at each knuckle
    constexpr float straight = 0.95F; // the cosine between a finger's bones
    JointPose pose = restPoseOf(figure.joints);
    const std::vector<Transform> before = inFigureSpace(figure.joints, pose);
    for (int side = 0; side < 2; ++side) {
        const int hand = figure.bones[onSide(LeftHand, side)];
        const std::vector<bool> isFinger = jointsUnder(figure, {&hand, 1});
        for (std::size_t joint = 0; joint < pose.size(); ++joint) {
            const int parent = figure.joints[joint].parent;
            const std::string name = lowerCase(figure.joints[joint].name);
            const auto isCalled = [&](const char* word) { return name.find(word) != name.npos; };
            if (parent == noJoint || !isFinger[parent] || isCalled("metacarpal") ||
                std::ranges::none_of(std::array{"index", "middle", "ring", "pinky", "little"}, isCalled))
                continue;
            const auto next = std::ranges::find(figure.joints, static_cast<int>(joint), &Joint::parent);
            const Vec3 along = unit(before[joint].translation - before[parent].translation);
            // Palms face down or toward the thighs, so fingers curl about the way ahead.
            if (next == figure.joints.end() ||
                dot(along, unit(before[joint].rotation * next->rest.translation)) > straight)
                pose[joint].rotation =
                    pose[joint].rotation *
                    turnAbout(inverse(before[joint].rotation) * forward, -signOf(side) * curl);
        }
    }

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

} // namespace throng::rigs
