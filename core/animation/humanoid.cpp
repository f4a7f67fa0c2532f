#include "core/animation/humanoid.h"

#include <algorithm>
#include <bit>

namespace throng::animation {
namespace {

/// A figure at rest, by bone.
struct RestingBody {
    const Figure& figure;
    std::vector<Transform> joints = inFigureSpace(figure.joints, restPoseOf(figure.joints));

    bool has(Bone bone) const { return figure.bones[bone] != noJoint; }
    Vec3 at(Bone bone) const { return joints[figure.bones[bone]].translation; }
    Vec3 pelvis() const { return lerp(at(LeftUpperLeg), at(RightUpperLeg), 0.5F); }

    /// The bone that this joint plays, or else the one that its nearest ancestor does, or else `BoneCount`.
    Bone boneOver(int joint) const {
        for (; joint != noJoint; joint = figure.joints[joint].parent)
            if (const auto* found = std::ranges::find(figure.bones, joint); found != figure.bones.end())
                return static_cast<Bone>(found - figure.bones.begin());
        return BoneCount;
    }

    /// The vertices that each bone moves most.
    std::array<std::vector<Vec3>, BoneCount + 1> flesh() const {
        std::vector<Bone> bones(joints.size());
        for (std::size_t joint = 0; joint < joints.size(); ++joint)
            bones[joint] = boneOver(static_cast<int>(joint));
        std::array<std::vector<Vec3>, BoneCount + 1> points;
        for (const SkinnedMesh& mesh : figure.meshes)
            for (const Vertex& vertex : mesh.vertices) {
                const auto most = std::ranges::max_element(vertex.weights) - vertex.weights.begin();
                points[bones[vertex.joints[most]]].push_back(vertex.position);
            }
        return points;
    }
};

/// What takes each bone from the rest pose to the neutral one.
std::array<Quat, BoneCount> alignmentsOf(const RestingBody& body) {
    std::array<Quat, BoneCount> turns;
    for (int side = 0; side < 2; ++side) {
        for (const Bone root : {onSide(LeftUpperArm, side), onSide(LeftUpperLeg, side)}) {
            Quat turn;
            for (int bone = root; bone < root + 3; ++bone) {
                const auto own = static_cast<Bone>(bone);
                const auto next = static_cast<Bone>(bone + 1);
                if (bone < root + 2 && body.has(own) && body.has(next))
                    turn = turnBetween(turn * unit(body.at(next) - body.at(own), -upward), -upward) * turn;
                turns[bone] = turn;
            }
        }
        // The sole stays flat, and only turns to point forward.
        const Bone foot = onSide(LeftFoot, side);
        const Bone toes = onSide(LeftToes, side);
        const Vec3 along = body.has(toes) ? body.at(toes) - body.at(foot) : forward;
        turns[foot] = turns[toes] =
            along.z > std::abs(along.x) ? turnBetween(unit({along.x, 0, along.z}), forward) : Quat{};
    }
    return turns;
}

Sole soleOf(const RestingBody& body, int side, Quat alignment, std::vector<Vec3> points, float height) {
    const Vec3 ankle = body.at(onSide(LeftFoot, side));
    Sole sole{.depth = ankle.y, .heel = -0.03F * height, .tip = 0.11F * height};
    for (Vec3& point : points)
        point = alignment * (point - ankle);
    if (!points.empty()) {
        sole.depth = -std::ranges::min(points, {}, &Vec3::y).y;
        // A round heel or toe rolls about a point that is inside its outline.
        const auto endOf = [&](float way) {
            const auto reach = [&](Vec3 point) { return way * point.z - 1.5F * point.y; };
            return std::ranges::max(points, {}, reach).z;
        };
        sole.heel = std::min(endOf(-1), 0.F);
        sole.tip = std::max(endOf(1), 0.02F * height);
    }
    sole.ball = {0, -sole.depth, sole.tip};
    if (const Bone toes = onSide(LeftToes, side); body.has(toes)) {
        const Vec3 joint = alignment * (body.at(toes) - ankle);
        sole.bends = joint.z > 0.3F * sole.tip && joint.z < sole.tip;
        if (sole.bends)
            sole.ball = joint;
    }
    return sole;
}

float armSpreadOf(const RestingBody& body, std::span<const std::vector<Vec3>> flesh, float height) {
    if (!body.has(LeftUpperArm))
        return 0;
    const Vec3 shoulder = body.at(LeftUpperArm);
    float spread = 0.06F;
    for (const Bone bone : {Hips, Spine, LeftUpperLeg})
        for (const Vec3 point : flesh[bone])
            if (const float below = shoulder.y - point.y;
                below > 0.15F * height && point.y > body.pelvis().y * 0.9F)
                spread = std::max(spread, (point.x + 0.022F * height - shoulder.x) / below);
    return std::min(spread, 0.45F);
}

Proportions proportionsOf(const RestingBody& body, std::span<const Quat> alignments) {
    const auto flesh = body.flesh();
    Proportions proportions{.height = heightOf(body.figure)};
    for (int side = 0; side < 2; ++side) {
        const auto at = [&](Bone bone) { return body.at(onSide(bone, side)); };
        std::vector<Vec3> foot = flesh[onSide(LeftFoot, side)];
        std::ranges::copy(flesh[onSide(LeftToes, side)], std::back_inserter(foot));
        proportions.legs[side] = {
            at(LeftUpperLeg) - body.pelvis(), length(at(LeftLowerLeg) - at(LeftUpperLeg)),
            length(at(LeftFoot) - at(LeftLowerLeg)),
            soleOf(body, side, alignments[onSide(LeftFoot, side)], std::move(foot), proportions.height)};
    }
    proportions.armSpread = armSpreadOf(body, flesh, proportions.height);
    return proportions;
}

/// A quaternion in one register.
using Lanes = float __attribute__((vector_size(sizeof(Quat))));

Lanes lanesOf(const Quat& turn) {
    return std::bit_cast<Lanes>(turn);
}

/// The same as for two `Quat`s, in a quarter of the instructions.
Lanes product(Lanes a, Lanes b) {
    return a[3] * b + a[0] * (Lanes{b[3], b[2], b[1], b[0]} * Lanes{1, -1, 1, -1}) +
           (a[1] * (Lanes{b[2], b[3], b[0], b[1]} * Lanes{1, 1, -1, -1}) +
            a[2] * (Lanes{b[1], b[0], b[3], b[2]} * Lanes{-1, 1, 1, -1}));
}

Lanes undone(const Quat& turn) {
    return lanesOf(turn) * Lanes{-1, -1, -1, 1};
}

} // namespace

Humanoid::Humanoid(const Figure& figure) : _joints(figure.joints) {
    const RestingBody body{figure};
    const std::array<Quat, BoneCount> alignments = alignmentsOf(body);
    _proportions = proportionsOf(body, alignments);
    for (int number = 0; number < BoneCount; ++number) {
        const auto bone = static_cast<Bone>(number);
        if (!body.has(bone))
            continue;
        Bone parent = parentOf(bone);
        while (!body.has(parent))
            parent = parentOf(parent);
        const int joint = figure.bones[bone];
        const int above = figure.joints[joint].parent;
        const Bone carrier = body.boneOver(above);
        Transform socket = above == noJoint ? Transform{} : body.joints[above];
        if (carrier != BoneCount)
            socket = Transform{{}, alignments[carrier]} * Transform{-body.at(carrier)} * socket;
        const Quat neutral = alignments[bone] * body.joints[joint].rotation;
        _links.push_back({.bone = bone,
                          .joint = joint,
                          .parent = parent,
                          .offset = alignments[parent] *
                                    (body.at(bone) - (bone == Hips ? body.pelvis() : body.at(parent))),
                          .neutral = neutral,
                          .carrier = carrier,
                          .socket = socket,
                          .shifts = bone == Hips || carrier != parent,
                          .isPlain = neutral == Quat{} && socket.rotation == Quat{}});
    }
}

[[gnu::flatten]] void Humanoid::apply(const HumanPose& pose, JointPose& joints) const {
    const auto carrierTurn = [&](const Link& link) {
        return link.carrier == BoneCount ? Quat{} : pose.turns[link.carrier];
    };
    std::size_t shifting = 0;
    for (const Link& link : _links) {
        Lanes turn = lanesOf(pose.turns[link.bone]);
        if (link.carrier != BoneCount)
            turn = product(undone(pose.turns[link.carrier]), turn);
        if (!link.isPlain)
            turn = product(product(undone(link.socket.rotation), turn), lanesOf(link.neutral));
        joints[link.joint].rotation = std::bit_cast<Quat>(turn);
        shifting += link.shifts ? 1 : 0;
    }

    // Mostly only the hips shift, and then no other place is needed.
    if (const Link& hips = _links[0]; shifting == 1 && hips.carrier == BoneCount) {
        joints[hips.joint].translation =
            inverse(hips.socket) * (pose.pelvis + pose.turns[Hips] * hips.offset);
        return;
    }
    std::array<Vec3, BoneCount + 1> places;
    for (const Link& link : _links)
        places[link.bone] =
            (link.bone == Hips ? pose.pelvis : places[link.parent]) + pose.turns[link.parent] * link.offset;
    for (const Link& link : _links)
        if (link.shifts)
            joints[link.joint].translation =
                inverse(Transform{places[link.carrier], carrierTurn(link)} * link.socket) * places[link.bone];
}

HumanPose Humanoid::read(const JointPose& joints) const {
    const std::vector<Transform> placed = inFigureSpace(_joints, joints);
    std::array<Transform, BoneCount> bones;
    for (const Link& link : _links)
        bones[link.bone] = placed[link.joint];
    return read(bones);
}

HumanPose Humanoid::read(const std::array<Transform, BoneCount>& bones) const {
    HumanPose pose;
    auto link = _links.begin();
    for (int bone = 0; bone < BoneCount; ++bone) {
        if (link == _links.end() || link->bone != bone) {
            pose.turns[bone] = pose.turns[parentOf(static_cast<Bone>(bone))];
            continue;
        }
        pose.turns[bone] = bones[bone].rotation * inverse(link->neutral);
        ++link;
    }
    pose.pelvis = bones[Hips].translation - pose.turns[Hips] * _links[0].offset;
    return pose;
}

} // namespace throng::animation
