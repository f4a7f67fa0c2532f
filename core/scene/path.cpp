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

bool Path::operator==(const Path& other) const {
    return _keys == other._keys || std::ranges::equal(keys(), other.keys());
}

} // namespace throng
