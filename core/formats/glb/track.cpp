#include "core/formats/glb/track.h"

#include "geometry/portable_math.h"

namespace throng::glb {

void Track::add(std::int64_t frame, const Pose& pose) {
    // Headings run on past 180 degrees, so that no key turns the long way round.
    const double before = empty() ? pose.heading : _heading.keys().back().value[0];
    _heading.add({frame, {before + std::remainder(pose.heading - before, 360)}});
    _position.add({frame, {pose.position.x, pose.position.y}});
    _presence.add(frame);
}

Document::Channel Track::translation(double fps, Vec2 origin) const {
    Document::Channel channel{"translation", "LINEAR"};
    for (const auto& key : _position.keys())
        channel.addKey(static_cast<double>(key.frame) / fps,
                       {key.value[0] - origin.x, 0, origin.y - key.value[1]});
    return channel;
}

Document::Channel Track::rotation(double fps) const {
    Document::Channel channel{"rotation", "LINEAR"};
    for (const auto& key : _heading.keys()) {
        // Unturned, a figure faces +z, which is south.
        const Vec2 halfTurn = directionAt(toRadians(key.value[0] + 90) / 2);
        channel.addKey(static_cast<double>(key.frame) / fps, {0, halfTurn.y, 0, halfTurn.x});
    }
    return channel;
}

} // namespace throng::glb
