#include "core/recording/packed_frame.h"

#include <array>

namespace throng {
namespace {

constexpr double millimetre = 0.001;
constexpr double velocityUnit = 0.01;
constexpr double accelerationUnit = 0.1;

/// A pose in whole units. Each is stored as its difference from that of the pose before, which is small.
using Numbers = std::array<std::int64_t, 10>;
constexpr std::size_t mostBytesForPose = 10 * std::tuple_size_v<Numbers>;
constexpr std::size_t pageSize = 8192;

std::int64_t inUnits(double value, double unit) {
    return std::llrint(value * (1 / unit));
}

Numbers numbersOf(const Pose& pose) {
    return {pose.member,
            static_cast<std::int64_t>(pose.activity),
            inUnits(pose.position.x, millimetre),
            inUnits(pose.position.y, millimetre),
            inUnits(pose.velocity.x, velocityUnit),
            inUnits(pose.velocity.y, velocityUnit),
            inUnits(pose.acceleration.x, accelerationUnit),
            inUnits(pose.acceleration.y, accelerationUnit),
            inUnits(pose.heading, 1),
            static_cast<std::int64_t>(pose.goal)};
}

Pose poseOf(const Numbers& numbers) {
    const auto pairAt = [&](std::size_t i) {
        return Vec2{static_cast<double>(numbers[i]), static_cast<double>(numbers[i + 1])};
    };
    return {.member = static_cast<std::uint32_t>(numbers[0]),
            .activity = static_cast<Activity>(numbers[1]),
            .position = pairAt(2) * millimetre,
            .velocity = pairAt(4) * velocityUnit,
            .acceleration = pairAt(6) * accelerationUnit,
            .heading = static_cast<double>(numbers[8]),
            .goal = static_cast<ActorId>(numbers[9])};
}

/// Seven bits to a byte, lowest first, after the sign has been moved to the lowest bit.
void writeNumber(std::uint8_t*& at, std::int64_t number) {
    std::uint64_t bits = static_cast<std::uint64_t>(number) << 1U ^ static_cast<std::uint64_t>(number >> 63);
    for (; bits >= 0x80; bits >>= 7U)
        *at++ = static_cast<std::uint8_t>(bits | 0x80U);
    *at++ = static_cast<std::uint8_t>(bits);
}

std::int64_t readNumber(const std::uint8_t*& at) {
    std::uint64_t bits = 0;
    unsigned shift = 0;
    do {
        bits |= static_cast<std::uint64_t>(*at & 0x7fU) << shift;
        shift += 7;
    } while (*at++ >= 0x80);
    return static_cast<std::int64_t>(bits >> 1U) ^ -static_cast<std::int64_t>(bits & 1U);
}

/// Moves `pose` along the cubic that has the positions and velocities of both ends.
void blend(Pose& pose, const Pose& from, const Pose& to, double seconds, double share) {
    const Vec2 chord = to.position - from.position;
    const Vec2 bend =
        (from.velocity * seconds - chord) * (1 - share) - (to.velocity * seconds - chord) * share;
    pose.position = from.position + chord * share + bend * (share * (1 - share));
    pose.velocity = lerp(from.velocity, to.velocity, share);
    pose.acceleration = lerp(from.acceleration, to.acceleration, share);
    pose.heading = std::remainder(from.heading + std::remainder(to.heading - from.heading, 360) * share, 360);
}

} // namespace

PackedFrame::PackedFrame(const Frame& frame)
    : _time(frame.time), _cast(frame.cast), _count(frame.poses.size()) {
    Numbers previous{};
    std::array<std::uint8_t, pageSize> page{};
    std::uint8_t* end = page.data();
    for (const Pose& pose : frame.poses) {
        if (end > page.data() + pageSize - mostBytesForPose) {
            _pages.emplace_back().reserve(pageSize);
            _pages.back().assign(page.data(), end);
            end = page.data();
        }
        const Numbers numbers = numbersOf(pose);
        for (std::size_t i = 0; i < numbers.size(); ++i)
            writeNumber(end, numbers[i] - previous[i]);
        previous = numbers;
    }
    _pages.emplace_back(page.data(), end);
}

Frame PackedFrame::unpacked() const {
    Frame frame{_time, _cast, {}};
    frame.poses.reserve(_count);
    Numbers numbers{};
    for (const auto& page : _pages)
        for (const std::uint8_t* at = page.data(); at != page.data() + page.size();) {
            for (std::int64_t& number : numbers)
                number += readNumber(at);
            frame.poses.push_back(poseOf(numbers));
        }
    return frame;
}

std::size_t PackedFrame::bytes() const {
    return sizeof(*this) + (_pages.size() - 1) * pageSize + _pages.back().size();
}

Frame frameBetween(const Frame& earlier, const Frame& later, double time) {
    const double seconds = later.time - earlier.time;
    const double share = (time - earlier.time) / seconds;
    const bool nearerEarlier = share < 0.5;
    const Frame& nearer = nearerEarlier ? earlier : later;
    const std::vector<Pose>& others = (nearerEarlier ? later : earlier).poses;

    Frame frame{time, nearer.cast, nearer.poses};
    auto other = others.begin();
    for (Pose& pose : frame.poses) {
        while (other != others.end() && other->member < pose.member)
            ++other;
        const Pose own = pose;
        if (other == others.end() || other->member != pose.member)
            pose.position += pose.velocity * (time - nearer.time);
        else
            blend(pose, nearerEarlier ? own : *other, nearerEarlier ? *other : own, seconds, share);
    }
    return frame;
}

} // namespace throng
