#include "core/scene/path_edits.h"

#include "geometry/portable_math.h"

#include <algorithm>

namespace throng {
namespace {

template <class Item>
std::vector<Item> warpedItems(std::span<const Item> items, const std::function<double(double)>& timeOf) {
    std::vector<Item> moved;
    moved.reserve(items.size());
    for (Item item : items) {
        item.time = timeOf(item.time);
        if (moved.empty() || item.time > moved.back().time)
            moved.push_back(item);
    }
    return moved;
}

} // namespace

Path warped(const Path& path, const std::function<double(double)>& timeOf) {
    constexpr double moment = 0.25;
    std::vector keys(path.keys().begin(), path.keys().end());
    for (PathKey& key : keys)
        if (const double stretch = (timeOf(key.time + moment) - timeOf(key.time - moment)) / (2 * moment);
            key.velocity && std::abs(stretch - 1) > 1e-6)
            key.velocity = *key.velocity / stretch;
    return Path(warpedItems<PathKey>(keys, timeOf), warpedItems(path.states(), timeOf),
                warpedItems(path.glances(), timeOf));
}

Path standingSince(const Path& path, double time) {
    if (time >= path.start())
        return path;
    PathKey key = path.keys().front();
    key.time = time;
    if (key.velocity)
        key.velocity = Vec2{};
    std::vector keys{key};
    keys.insert(keys.end(), path.keys().begin(), path.keys().end());
    keys[1].velocity = key.velocity;
    return path.withKeys(std::move(keys));
}

Path bentAt(const Path& path, double time, Vec2 offset) {
    // In metres of the way to either side. So long a bend adds less than a tenth to their speed.
    const double reach = std::max(2.5, 4 * length(offset));
    const double middle = path.lengthAt(time);
    std::vector keys(path.keys().begin(), path.keys().end());
    for (PathKey& key : keys) {
        const double share = (path.lengthAt(key.time) - middle) / reach;
        if (std::abs(share) >= 1)
            continue;
        const Vec2 phase = directionAt(pi * share);
        key.position += offset * ((1 + phase.x) / 2);
        if (!key.velocity)
            continue;
        const Vec2 was = *key.velocity;
        *key.velocity -= offset * (length(was) * phase.y * pi / (2 * reach));
        if (key.heading && was != Vec2{})
            key.heading = std::remainder(
                *key.heading + toDegrees(angleOf({dot(was, *key.velocity), cross(was, *key.velocity)})), 360);
    }
    return path.withKeys(std::move(keys));
}

} // namespace throng
