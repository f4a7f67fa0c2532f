#include "core/formats/sets/parts.h"
#include "core/formats/text_file.h"
#include "core/scene/property.h"
#include "core/scene/viewpoint.h"
#include "geometry/portable_math.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <assimp/scene.h>
#include <assimp/version.h>

#include <set>

namespace throng::sets {
namespace {

constexpr std::size_t mostKeys = 100'000;

struct Channel {
    const aiNodeAnim* keys = nullptr;
    double ticksPerSecond = 1;
};

Channel channelOf(const aiScene& scene, const aiNode& node) {
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations))
        for (const aiNodeAnim* keys : std::span(animation->mChannels, animation->mNumChannels))
            if (keys->mNodeName == node.mName)
                return {keys, animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25};
    return {};
}

template <class Key, class Value>
void sample(std::span<Key> keys, double tick, Value& value) {
    if (keys.empty())
        return;
    const auto next = std::ranges::upper_bound(keys, tick, {}, &Key::mTime);
    if (next == keys.begin() || next == keys.end())
        value = (next == keys.begin() ? keys.front() : keys.back()).mValue;
    else
        Assimp::Interpolator<Key>()(
            value, next[-1], *next,
            static_cast<float>((tick - next[-1].mTime) / (next->mTime - next[-1].mTime)));
}

/// A camera's node and those that it hangs from.
class Mount {
public:
    Mount(const aiScene& scene, std::span<const PlacedNode> nodes, const PlacedNode& own)
        : _root(nodes[0].place) {
        for (const PlacedNode* placed = &own; placed->parent >= 0; placed = &nodes[placed->parent])
            _chain.emplace_back(placed->node, channelOf(scene, *placed->node));
    }

    /// Of all keys, in seconds.
    std::set<double> times() const {
        std::set<double> times;
        for (const auto& [node, channel] : _chain) {
            const auto add = [&, rate = channel.ticksPerSecond](const auto& keys) {
                for (const auto& key : keys)
                    if (key.mTime >= 0 && key.mTime / rate < 1e6 && times.size() < mostKeys)
                        times.insert(std::round(key.mTime / rate * 1e5) / 1e5);
            };
            if (channel.keys != nullptr) {
                add(std::span(channel.keys->mPositionKeys, channel.keys->mNumPositionKeys));
                add(std::span(channel.keys->mRotationKeys, channel.keys->mNumRotationKeys));
            }
        }
        return times;
    }

    aiMatrix4x4 placeAt(double time) const {
        aiMatrix4x4 place;
        for (const auto& [node, channel] : _chain) {
            aiVector3D scale;
            aiQuaternion turn;
            aiVector3D shift;
            node->mTransformation.Decompose(scale, turn, shift);
            if (const aiNodeAnim* keys = channel.keys) {
                const double tick = time * channel.ticksPerSecond;
                sample(std::span(keys->mPositionKeys, keys->mNumPositionKeys), tick, shift);
                sample(std::span(keys->mRotationKeys, keys->mNumRotationKeys), tick, turn);
                sample(std::span(keys->mScalingKeys, keys->mNumScalingKeys), tick, scale);
            }
            place = aiMatrix4x4(scale, turn.Normalize(), shift) * place;
        }
        return _root * place;
    }

private:
    aiMatrix4x4 _root;
    std::vector<std::pair<const aiNode*, Channel>> _chain; ///< From the camera up.
};

/// Unset if the place is no usable one.
std::optional<Viewpoint> viewpointOf(const aiMatrix4x4& place, const aiCamera& camera, double lens) {
    constexpr float aimDistance = 10;
    const aiVector3D eye = place * aiVector3D();
    const aiVector3D ahead = (aiMatrix3x3(place) * camera.mLookAt).Normalize();
    const aiVector3D up = (aiMatrix3x3(place) * camera.mUp).Normalize();
    if (!(eye.Length() < largestCoordinate / 2 && ahead.Length() > 0.5 && up.Length() > 0.5))
        return {};
    // One that looks straight down or up is tilted by a hair, to keep which way its top points.
    const aiVector3D aim =
        ahead * aimDistance + (std::abs(ahead.y) > 0.9999999F ? up * (-0.002F * ahead.y) : aiVector3D());
    const aiVector3D right = (aim ^ aiVector3D(0, 1, 0)).Normalize();
    const auto tidy = [](double value) { return std::round(value * 1e4) / 1e4 + 0.0; };
    return Viewpoint{{tidy(eye.x), tidy(-eye.z)},
                     tidy(eye.y),
                     {tidy(eye.x + aim.x), tidy(-eye.z - aim.z)},
                     tidy(eye.y + aim.y),
                     std::round(toDegrees(angleOf({up * (right ^ ahead), up * right})) * 1e3) / 1e3 + 0.0,
                     tidy(lens)};
}

/// Half the view's width at 1 m, and the aspect. assimp's releases each read glTF's in another way.
std::optional<std::pair<double, double>> frameOf(const aiCamera& camera, const QJsonDocument& gltf) {
    const double usual = Camera().aspect;
    if (gltf.isNull()) {
        const bool isHalved = std::pair(aiGetVersionMajor(), aiGetVersionMinor()) > std::pair(5U, 2U);
        return {{std::tan(camera.mHorizontalFOV / (isHalved ? 1 : 2)),
                 camera.mAspect > 0 ? camera.mAspect : usual}};
    }
    const QJsonArray nodes = gltf["nodes"].toArray();
    for (qsizetype i = 0; i < nodes.size(); ++i) {
        const QJsonValue node = nodes[i];
        const QJsonValue lens = gltf["cameras"][node["camera"].toInt(-1)]["perspective"];
        if (lens.isObject() && node["name"].toString(QString("nodes[%1]").arg(i)) == camera.mName.C_Str()) {
            const double aspect = lens["aspectRatio"].toDouble(usual);
            return {{std::tan(lens["yfov"].toDouble() / 2) * aspect, aspect}};
        }
    }
    return {};
}

} // namespace

std::vector<Actor> camerasOf(const aiScene& scene, std::span<const PlacedNode> nodes, std::string_view json) {
    const QJsonDocument gltf =
        scene.HasCameras() ? QJsonDocument::fromJson(QByteArrayView(json).toByteArray()) : QJsonDocument();
    std::vector<Actor> actors;
    for (const aiCamera* source : std::span(scene.mCameras, scene.mNumCameras)) {
        const auto own = std::ranges::find_if(
            nodes, [&](const PlacedNode& placed) { return placed.node->mName == source->mName; });
        const auto frame = frameOf(*source, gltf);
        if (own == nodes.end() || !frame || !(frame->first > 0))
            continue;
        const double lens = std::clamp(sensorWidth / 2 / frame->first, 5.0, 1000.0);
        const Mount mount(scene, nodes, *own);
        const std::optional<Viewpoint> first = viewpointOf(mount.placeAt(0), *source, lens);
        if (!first)
            continue;
        Camera camera{*first, std::clamp(std::round(frame->second * 1e6) / 1e6, 0.2, 5.0)};
        for (const double time : mount.times())
            if (std::optional<Viewpoint> view = viewpointOf(mount.placeAt(time), *source, lens)) {
                if (!camera.keys.empty())
                    view->roll += 360 * std::round((camera.keys.back().view.roll - view->roll) / 360);
                camera.keys.push_back({time, *view});
            }
        if (std::ranges::all_of(camera.keys, [&](const CameraKey& key) { return key.view == camera.view; }))
            camera.keys.clear();
        const std::string name = decodeText(source->mName.C_Str()).utf8;
        actors.push_back({0, name.empty() ? "Camera" : name, std::move(camera)});
    }
    return actors;
}

} // namespace throng::sets
