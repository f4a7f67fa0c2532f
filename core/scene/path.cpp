#include "core/scene/path.h"

#include <algorithm>

namespace throng {

Path::Path(std::vector<PathKey> keys)
    : _keys(std::make_shared<const std::vector<PathKey>>(std::move(keys))) {}

PathKey Path::at(double time) const {
    const auto all = keys();
    const auto next = std::ranges::upper_bound(all, time, {}, &PathKey::time);
    PathKey key = next == all.begin() ? *next : *(next - 1);
    if (next != all.begin() && next != all.end() && key.time < time) {
        const double share = (time - key.time) / (next->time - key.time);
        key.position = lerp(key.position, next->position, share);
        if (key.heading && next->heading)
            *key.heading += std::remainder(*next->heading - *key.heading, 360) * share;
    }
    key.time = time;
    return key;
}

double Path::topSpeed() const {
    const auto all = keys();
    double speed = 0;
    for (std::size_t i = 1; i < all.size(); ++i)
        speed =
            std::max(speed, distance(all[i - 1].position, all[i].position) / (all[i].time - all[i - 1].time));
    return speed;
}

bool Path::operator==(const Path& other) const {
    return _keys == other._keys || std::ranges::equal(keys(), other.keys());
}

} // namespace throng
