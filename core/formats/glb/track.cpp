#include "core/formats/glb/track.h"

#include "geometry/portable_math.h"

namespace throng::glb {
namespace {

void addKey(Document::Channel& channel, double time, std::initializer_list<double> values) {
    channel.times.push_back(static_cast<float>(time));
    for (const double value : values)
        channel.values.push_back(static_cast<float>(value));
}

} // namespace

void Track::add(std::int64_t frame, const Pose& pose) {
    // Headings run on past 180 degrees, so that no key turns the long way round.
    const double before = empty() ? pose.heading : _heading.keys().back().value[0];
    _heading.add({frame, {before + std::remainder(pose.heading - before, 360)}});
    _position.add({frame, {pose.position.x, pose.position.y}});
    if (empty() || _toggles.back() != frame)
        _toggles.insert(_toggles.end(), {frame, frame});
    ++_toggles.back();
}

Document::Channel Track::translation(double fps, Vec2 origin) const {
    Document::Channel channel{"translation", "LINEAR"};
    for (const auto& key : _position.keys())
        addKey(channel, static_cast<double>(key.frame) / fps,
               {key.value[0] - origin.x, 0, origin.y - key.value[1]});
    return channel;
}

Document::Channel Track::rotation(double fps) const {
    Document::Channel channel{"rotation", "LINEAR"};
    for (const auto& key : _heading.keys()) {
        // Unturned, a figure faces +z, which is south.
        const Vec2 halfTurn = directionAt(toRadians(key.value[0] + 90) / 2);
        addKey(channel, static_cast<double>(key.frame) / fps, {0, halfTurn.y, 0, halfTurn.x});
    }
    return channel;
}

Document::Channel Track::scale(double fps, std::int64_t frames, const Float3& size) const {
    Document::Channel channel{"scale", "STEP"};
    if (_toggles.front() > 0)
        addKey(channel, 0, {0, 0, 0});
    for (std::size_t i = 0; i < _toggles.size() && _toggles[i] < frames; ++i) {
        // A key right on its frame can be rounded to just after it, and then acts a frame late.
        const double time = std::max(0.0, static_cast<double>(_toggles[i]) - 0.5) / fps;
        const double present = i % 2 == 0 ? 1 : 0;
        addKey(channel, time, {size[0] * present, size[1] * present, size[2] * present});
    }
    return channel;
}

} // namespace throng::glb
