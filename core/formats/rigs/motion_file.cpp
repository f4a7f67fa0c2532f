#include "core/formats/rigs/motion_file.h"

#include "core/formats/errors.h"
#include "core/formats/json.h"
#include "core/formats/models/model.h"
#include "core/formats/rigs/nodes.h"
#include "core/formats/rigs/rig.h"
#include "core/formats/spelling.h"
#include "core/formats/text_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace throng::rigs {
namespace {

using namespace animation;

/// Of keys in the order of time, the two about a moment, and the share of the way between them.
template <class Key>
auto keysAround(std::span<const Key> keys, double ticks) {
    const auto next = std::ranges::upper_bound(keys, ticks, {}, &Key::mTime);
    const Key& a = next == keys.begin() ? *next : next[-1];
    const Key& b = next == keys.end() ? a : *next;
    return std::tuple(a.mValue, b.mValue,
                      b.mTime > a.mTime ? static_cast<float>((ticks - a.mTime) / (b.mTime - a.mTime)) : 0.F);
}

/// What a channel lacks stays as the node has it.
aiMatrix4x4 localAt(const aiNode& node, const aiNodeAnim& channel, double ticks) {
    aiVector3D scale;
    aiQuaternion turn;
    aiVector3D place;
    node.mTransformation.Decompose(scale, turn, place);
    const auto follow = [&](aiVector3D& value, const aiVectorKey* keys, unsigned count) {
        if (count > 0) {
            const auto [a, b, share] = keysAround<aiVectorKey>({keys, count}, ticks);
            value = a + (b - a) * share;
        }
    };
    follow(scale, channel.mScalingKeys, channel.mNumScalingKeys);
    follow(place, channel.mPositionKeys, channel.mNumPositionKeys);
    if (channel.mNumRotationKeys > 0) {
        const auto [a, b, share] =
            keysAround<aiQuatKey>({channel.mRotationKeys, channel.mNumRotationKeys}, ticks);
        aiQuaternion::Interpolate(turn, a, b, share);
    }
    return {scale, turn.Normalize(), place};
}

/// One clip, played on the nodes of its file.
class Playback {
public:
    Playback(const NodeTree& tree, const aiAnimation& clip) : _tree(tree), _channels(tree.nodes().size()) {
        _first = std::numeric_limits<double>::max();
        _last = -_first;
        const auto cover = [&](const auto* keys, unsigned count) {
            if (count > 1) { // a single key holds for all time
                _first = std::min(_first, keys[0].mTime);
                _last = std::max(_last, keys[count - 1].mTime);
            }
        };
        for (const aiNodeAnim* channel : std::span(clip.mChannels, clip.mNumChannels))
            if (const int node = tree.find(textOf(channel->mNodeName)); node != noJoint) {
                _channels[node] = channel;
                cover(channel->mRotationKeys, channel->mNumRotationKeys);
                cover(channel->mPositionKeys, channel->mNumPositionKeys);
            }
        if (_first > _last)
            _first = _last = 0;
        const double seconds = (_last - _first) / (clip.mTicksPerSecond > 0 ? clip.mTicksPerSecond : 25);
        if (!(seconds <= longestClip))
            throw InputError(fmt::format("a clip may last {} s at most", longestClip));
        _frames = static_cast<int>(std::lround(seconds * Recording::fps)) + 1;
    }

    int frames() const { return _frames; }
    bool moves(int node) const { return _channels[node] != nullptr; }

    /// Where each node is in the file's space. With no frame, where it is at rest.
    std::vector<Transform> placesAt(std::optional<int> frame) const {
        const double ticks = _first + (_last - _first) * frame.value_or(0) / std::max(_frames - 1, 1);
        std::vector<aiMatrix4x4> matrices;
        std::vector<Transform> places;
        for (const auto& [node, parent] : _tree.nodes()) {
            const aiNodeAnim* channel = frame ? _channels[places.size()] : nullptr;
            const aiMatrix4x4 local = channel ? localAt(*node, *channel, ticks) : node->mTransformation;
            matrices.push_back(parent == noJoint ? local : matrices[parent] * local);
            places.push_back(rigidPartOf(matrices.back()));
        }
        return places;
    }

private:
    const NodeTree& _tree;
    std::vector<const aiNodeAnim*> _channels;
    double _first; ///< In ticks.
    double _last;
    int _frames;
};

/// The nodes as a figure, with a speck of skin on each, since the search for bones goes by the skin.
Figure skeletonOf(const NodeTree& tree, std::span<const Transform> places) {
    Figure figure{.name = {}, .meshes = {{}}};
    for (const auto& [node, parent] : tree.nodes()) {
        const auto joint = static_cast<std::uint16_t>(figure.joints.size());
        figure.joints.push_back(
            {textOf(node->mName), parent,
             parent == noJoint ? places[joint] : inverse(places[parent]) * places[joint]});
    }
    // The body begins where limbs first fork, which leaves out cameras, lights and roots on the ground.

    std::vector<bool> isBody;
    std::vector<int> boughs(places.size());
    std::vector<bool> hasChildren(places.size());
    for (std::size_t joint = places.size(); joint-- > 1;) {
        const int parent = figure.joints[joint].parent;
        boughs[parent] += hasChildren[joint] ? 1 : 0;
        hasChildren[parent] = true;
    }
    for (std::size_t joint = 0; joint < places.size(); ++joint) {
        const int parent = figure.joints[joint].parent;
        isBody.push_back(boughs[joint] > 1 || (parent != noJoint && isBody[parent]));
        if (isBody.back())
            figure.meshes[0].vertices.push_back(
                {.position = places[joint].translation, .joints = {static_cast<std::uint16_t>(joint)}});
    }
    return figure;
}

/// The node that plays each bone of a figure. Unset if one is missing.
std::optional<BoneMap> nodesFor(const Figure& figure, const NodeTree& tree) {
    BoneMap nodes = noBones();
    for (int bone = 0; bone < BoneCount; ++bone)
        if (figure.bones[bone] != noJoint) {
            nodes[bone] = tree.find(figure.joints[figure.bones[bone]].name);
            if (nodes[bone] == noJoint)
                return {};
        }
    return nodes;
}

/// Whether the file has the figure's joints, with the same axes: each bone then runs the same way from its
/// joint.
bool sharesSkeleton(const Figure& figure, const NodeTree& tree, std::span<const Transform> places) {
    const std::optional<BoneMap> nodes = nodesFor(figure, tree);
    const std::vector<Transform> rest = inFigureSpace(figure.joints, restPoseOf(figure.joints));
    const auto runsAlike = [&](Bone bone) {
        const auto way = [&](std::span<const Transform> all, const BoneMap& numbers) {
            return unit(inverse(all[numbers[parentOf(bone)]]) * all[numbers[bone]].translation);
        };
        return (*nodes)[bone] == noJoint || (*nodes)[parentOf(bone)] == noJoint ||
               dot(way(rest, figure.bones), way(places, *nodes)) > 0.97F;
    };
    return nodes && std::ranges::all_of(std::array{LeftLowerLeg, RightLowerLeg, LeftFoot, RightFoot, LeftToes,
                                                   LeftLowerArm, RightLowerArm, LeftHand, RightHand},
                                        runsAlike);
}

/// The file's own humanoid. It stands as its skin was bound, or as its nodes rest, or else as the clip
/// begins.
Figure actorOf(const aiScene* skinned, const NodeTree& tree, const Playback& playback) {
    std::vector<std::function<Figure()>> ways{[&] { return skeletonOf(tree, playback.placesAt({})); },
                                              [&] { return skeletonOf(tree, playback.placesAt(0)); }};
    if (skinned)
        ways.insert(ways.begin(), [&] { return skinOf(*skinned); });
    for (const auto& make : ways)
        try {
            Figure actor = make();
            standUp(actor, {}, {});
            return actor;
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the next way may do
        }
    throw InputError(
        "its skeleton is not the character's, and neither its names nor its shape show a humanoid");
}

/// The turn that stands the motion up along y. Files are built along an axis, however the actor leans.
Quat uprightTurnFor(std::span<const std::array<Transform, BoneCount>> frames, Bone top) {
    Vec3 up;
    for (const auto& bones : frames)
        up += bones[top].translation - lerp(bones[LeftFoot].translation, bones[RightFoot].translation, 0.5F);
    const Vec3 axis = std::ranges::max({upward, -upward, forward, -forward, leftward, -leftward}, {},
                                       [&](Vec3 each) { return dot(each, up); });
    return turnBetween(axis, upward);
}

Recording recordingOf(const Figure& actor, const BoneMap& nodes, const Playback& playback) {
    std::vector<std::array<Transform, BoneCount>> frames(playback.frames());
    for (int frame = 0; frame < playback.frames(); ++frame) {
        const std::vector<Transform> places = playback.placesAt(frame);
        for (int bone = 0; bone < BoneCount; ++bone)
            if (nodes[bone] != noJoint)
                frames[frame][bone] = places[nodes[bone]];
    }
    const Humanoid humanoid(actor);
    Recording recording{{}, humanoid.proportions()};
    const Quat upright = uprightTurnFor(frames, nodes[Head] != noJoint ? Head : Hips);
    const float scale = recording.proportions.legs[0].thigh /
                        length(frames[0][LeftLowerLeg].translation - frames[0][LeftUpperLeg].translation);
    for (auto& bones : frames) {
        for (Transform& bone : bones) {
            bone = {upright * bone.translation * scale, upright * bone.rotation};
            if (!std::isfinite(length(bone.translation)))
                throw InputError("the file is damaged: the clip has impossible numbers");
        }
        recording.poses.push_back(humanoid.read(bones));
    }
    return recording;
}

} // namespace

MotionFile::MotionFile(const std::filesystem::path& file) {
    ModelFiles files(file, mostBytes);
    std::optional<ModelFormat> format = formatByContent(files.content());
    if (files.content().substr(0, 1024).find("HIERARCHY") != std::string::npos)
        format = ModelFormat::Bvh;
    if (!format)
        throw InputError("it is no BVH, FBX, glTF or GLB file");
    inspectGltf(jsonIn(files.content()));
    _scene = readModel(files, *format, true);
    _hasSkin = format != ModelFormat::Bvh; // for which assimp makes one up
}

std::vector<std::string> MotionFile::names() const {
    std::vector<std::string> names;
    for (const aiAnimation* clip : std::span(_scene->mAnimations, _scene->mNumAnimations))
        names.push_back(textOf(clip->mName));
    return names;
}

Recording MotionFile::record(const std::string& name, const Figure& figure) const {
    const std::vector<std::string> all = names();
    if (all.empty())
        throw InputError("the file has no clips");
    // FBX puts the name of the armature first.
    auto found = name.empty() ? all.begin() : std::ranges::find(all, name);
    if (found == all.end())
        found =
            std::ranges::find_if(all, [&](const std::string& each) { return each.ends_with('|' + name); });
    if (found == all.end())
        throw InputError("the file has no clip of that name" +
                         (all.size() == 1
                              ? ", but only " + inQuotes(all[0])
                              : suggestionFor(name, std::vector<std::string_view>(all.begin(), all.end()))));

    const NodeTree tree(*_scene);
    if (!_isOwn && tree.nodes().size() > mostJoints)
        throw InputError(fmt::format("a clip may have {} joints at most", mostJoints));
    const Playback playback(tree, *_scene->mAnimations[found - all.begin()]);
    std::optional<Figure> other;
    if (!_isOwn && !sharesSkeleton(figure, tree, playback.placesAt(0)))
        other = actorOf(_hasSkin ? _scene.get() : nullptr, tree, playback);
    const Figure& actor = other ? *other : figure;
    const std::optional<BoneMap> nodes = nodesFor(actor, tree);
    if (!nodes)
        throw InputError("two of its joints have the same name");
    if (std::ranges::none_of(*nodes, [&](int node) { return node != noJoint && playback.moves(node); }))
        throw InputError("it moves none of the bones");
    return recordingOf(actor, *nodes, playback);
}

} // namespace throng::rigs
