#include "core/formats/rigs/rig.h"

#include <algorithm>
#include <limits>

namespace throng::rigs {
namespace {

using namespace animation;
using Chain = std::vector<int>;

/// Looks for a humanoid that stands along one axis. All lengths are shares of its height.
class ShapeSearch {
public:
    ShapeSearch(const Anatomy& anatomy, Vec3 up) : _anatomy(anatomy), _up(up) {
        float low = std::numeric_limits<float>::max();
        float high = -low;
        for (const SkinnedMesh& mesh : anatomy.figure.meshes)
            for (const Vertex& vertex : mesh.vertices) {
                low = std::min(low, dot(vertex.position, up));
                high = std::max(high, dot(vertex.position, up));
            }
        for (std::size_t joint = 0; joint < anatomy.places.size(); ++joint) {
            _places.push_back((anatomy.places[joint] - up * low) * (1 / (high - low)));
            if (anatomy.flesh[joint] > 0)
                _fleshy.push_back(static_cast<int>(joint));
        }
    }

    std::optional<BoneMap> bones() {
        return findLegs() && findBack() && findArm(0) && findArm(1) && shareOutBack() ? std::optional(_bones)
                                                                                      : std::nullopt;
    }

private:
    float levelOf(int joint) const { return dot(_places[joint], _up); }
    float between(int joint, int other) const { return length(_places[joint] - _places[other]); }
    int parent(int joint) const { return _anatomy.figure.joints[joint].parent; }

    float outward(int joint, int side) const { return signOf(side) * dot(_places[joint] - _pelvis, _left); }

    int forkOf(int joint, int other) const {
        while (joint != other)
            if (joint > other)
                joint = parent(joint);
            else
                other = parent(other);
        return joint;
    }

    /// From below `top` to `end`.
    Chain chain(int top, int end) const {
        Chain joints;
        for (; end != top; end = parent(end))
            joints.push_back(end);
        std::ranges::reverse(joints);
        return joints;
    }

    /// Two chains that come down from one joint to the ground.
    bool findLegs() {
        Chain low = _fleshy;
        std::erase_if(low, [&](int joint) { return !(levelOf(joint) < ankleLevel); });
        std::ranges::stable_sort(low, {}, [&](int joint) { return levelOf(joint); });
        for (const int one : low)
            for (const int other : low) {
                const int hips = forkOf(one, other);
                if (hips == noJoint || levelOf(hips) < 0.2F || !findLeg(0, chain(hips, one)) ||
                    !findLeg(1, chain(hips, other)))
                    continue;
                _bones[Hips] = hips;
                _pelvis = lerp(_places[_bones[LeftUpperLeg]], _places[_bones[RightUpperLeg]], 0.5F);
                _left = unit(_places[_bones[LeftUpperLeg]] - _pelvis);
                return true;
            }
        return false;
    }

    bool findLeg(int side, const Chain& leg) {
        const auto ankle = std::ranges::find_if(leg, [&](int joint) { return levelOf(joint) < ankleLevel; });
        const auto thigh = std::adjacent_find(leg.begin(), ankle, [&](int joint, int next) {
            return levelOf(joint) - levelOf(next) > std::max(0.7F * between(joint, next), 0.05F);
        });
        if (thigh == ankle)
            return false;
        const float middle = (levelOf(*thigh) + levelOf(*ankle)) / 2;
        _bones[onSide(LeftUpperLeg, side)] = *thigh;
        _bones[onSide(LeftLowerLeg, side)] = *std::ranges::min_element(
            thigh + 1, ankle, {}, [&](int joint) { return std::abs(levelOf(joint) - middle); });
        _bones[onSide(LeftFoot, side)] = *ankle;
        return true;
    }

    /// The chain to the highest joint that is over the pelvis.
    bool findBack() {
        int top = _bones[Hips];
        for (const int joint : _fleshy)
            if (levelOf(joint) > levelOf(top) && length(cross(_places[joint] - _pelvis, _up)) < 0.12F)
                top = joint;
        const int fork = forkOf(top, _bones[Hips]);
        if (fork == noJoint || levelOf(top) < dot(_pelvis, _up) + 0.15F)
            return false;
        if (levelOf(fork) > 0.2F) // and not a root on the ground
            _bones[Hips] = fork;
        _back = chain(fork, top);
        return true;
    }

    /// Of the longest branch of the back on that side, the three joints that are most like an arm's.
    bool findArm(int side) {
        constexpr float shoulderOut = 0.1F;
        constexpr float limbLength = 0.155F;
        constexpr std::size_t longestArm = 24;
        Chain arm;
        float reach = 0;
        for (const int joint : _fleshy)
            if (const int fork = forkOf(joint, _back.back()); outward(joint, side) > 0.05F &&
                                                              std::ranges::count(_back, fork) > 0 &&
                                                              between(joint, fork) > reach) {
                reach = between(joint, fork);
                arm = chain(fork, joint);
            }
        arm.resize(std::min(arm.size(), longestArm));
        float least = std::numeric_limits<float>::max();
        for (std::size_t upper = 0; upper < arm.size(); ++upper)
            for (std::size_t lower = upper + 1; lower < arm.size(); ++lower)
                for (std::size_t hand = lower + 1; hand < arm.size(); ++hand) {
                    const float misfit = length({outward(arm[upper], side) - shoulderOut,
                                                 between(arm[upper], arm[lower]) - limbLength,
                                                 between(arm[lower], arm[hand]) - limbLength});
                    if (misfit >= least)
                        continue;
                    least = misfit;
                    _bones[onSide(LeftShoulder, side)] = upper > 0 ? arm[upper - 1] : noJoint;
                    _bones[onSide(LeftUpperArm, side)] = arm[upper];
                    _bones[onSide(LeftLowerArm, side)] = arm[lower];
                    _bones[onSide(LeftHand, side)] = arm[hand];
                    _bones[Chest] = parent(arm.front());
                }
        return arm.size() >= 3;
    }

    bool shareOutBack() {
        const auto neck = std::ranges::find(_back, _bones[Chest]) + 1;
        if (neck == _back.end())
            return false;
        if (_back.front() != _bones[Chest])
            _bones[Spine] = _back.front();
        // A joint further up may move only the crown.
        _bones[Head] = neck + 1 == _back.end() ? *neck : neck[1];
        if (*neck != _bones[Head])
            _bones[Neck] = *neck;
        return true;
    }

    static constexpr float ankleLevel = 0.13F; ///< At most.

    const Anatomy& _anatomy;
    Vec3 _up;
    std::vector<Vec3> _places;
    Chain _fleshy;
    BoneMap _bones = noBones();
    Vec3 _pelvis;
    Vec3 _left;
    Chain _back;
};

} // namespace

std::optional<BoneMap> bonesByShape(const Anatomy& anatomy) {
    for (const Vec3 up : {upward, forward, leftward, -upward, -forward, -leftward})
        if (const auto bones = ShapeSearch(anatomy, up).bones())
            return bones;
    return {};
}

} // namespace throng::rigs
