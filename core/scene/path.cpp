#include "core/scene/path.h"

#include <algorithm>

namespace throng {

Path::Path(std::vector<PathKey> keys) {
    double speed = 0;
    for (std::size_t i = 1; i < keys.size(); ++i)
        speed = std::max(speed, distance(keys[i - 1].position, keys[i].position) /
                                    (keys[i].time - keys[i - 1].time));
    _shared = std::make_shared<const Shared>(Shared{std::move(keys), speed});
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
    }
    key.time = time;
    return key;
}

bool Path::operator==(const Path& other) const {
    return _shared == other._shared || std::ranges::equal(keys(), other.keys());
}

} // namespace throng
