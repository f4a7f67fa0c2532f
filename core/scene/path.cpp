#include "core/scene/path.h"

#include "core/scene/moment.h"

#include <algorithm>

namespace throng {

namespace {

template <class Item>
Item lastUpTo(std::span<const Item> all, double time) {
    const auto next = std::ranges::upper_bound(all, time + sameMoment, {}, &Item::time);
    return next == all.begin() ? Item{} : *(next - 1);
}

} // namespace

Path::Path(std::vector<PathKey> keys, std::vector<PathState> states, std::vector<Glance> glances,
           std::shared_ptr<const Repeat> repeat) {
    // A recorded key may follow the one before it in an instant, across a jump.
    constexpr double shortestRecordedStretch = 0.05;
    Shared path{std::move(keys), std::move(states), std::move(glances), std::move(repeat)};
    path.lengths.resize(path.keys.size());
    for (std::size_t i = 1; i < path.keys.size(); ++i) {
        const PathKey& key = path.keys[i];
        const double metres = distance(path.keys[i - 1].position, key.position);
        const double seconds =
            std::max(key.time - path.keys[i - 1].time, key.velocity ? shortestRecordedStretch : 0);
        path.lengths[i] = path.lengths[i - 1] + metres;
        path.topSpeed = std::max({path.topSpeed, metres / seconds, length(key.velocity.value_or(Vec2{}))});
    }
    _shared = std::make_shared<const Shared>(std::move(path));
}

Path Path::withKeys(std::vector<PathKey> keys) const {
    return Path(std::move(keys), {states().begin(), states().end()}, {glances().begin(), glances().end()});
}

PathKey Path::at(double time) const {
    const auto all = keys();
    const auto next = std::ranges::upper_bound(all, time, {}, &PathKey::time);
    PathKey key = next == all.begin() ? *next : *(next - 1);
    if (next != all.begin() && next != all.end() && key.time < time) {
        const double share = (time - key.time) / (next->time - key.time);
        key.position = lerp(key.position, next->position, share);
        if (key.heading && next->heading)
            *key.heading += std::remainder(*next->heading - *key.heading, 360) * share;
        if (key.z && next->z)
            key.z = std::lerp(*key.z, *next->z, share);
        key.velocity = key.velocity && next->velocity
                           ? std::optional(lerp(*key.velocity, *next->velocity, share))
                           : std::nullopt;
    } else if (std::abs(time - key.time) > sameMoment) {
        key.velocity.reset();
    }
    key.time = time;
    return key;
}

PathState Path::stateAt(double time) const {
    return lastUpTo(states(), time);
}

Glance Path::glanceAt(double time) const {
    return lastUpTo(glances(), time);
}

double Path::lengthAt(double time) const {
    const auto all = keys();
    const auto passed = std::ranges::upper_bound(all, time, {}, &PathKey::time) - all.begin();
    return passed == 0 ? 0
                       : _shared->lengths[passed - 1] + distance(all[passed - 1].position, at(time).position);
}

bool Path::bendsBetween(double from, double to) const {
    const auto all = keys();
    const auto next = std::ranges::upper_bound(all, from + sameMoment, {}, &PathKey::time);
    return next != all.end() && next->velocity && next->time < to - sameMoment;
}

bool Path::operator==(const Path& other) const {
    return _shared == other._shared ||
           (std::ranges::equal(keys(), other.keys()) && std::ranges::equal(states(), other.states()) &&
            std::ranges::equal(glances(), other.glances()));
}

} // namespace throng
