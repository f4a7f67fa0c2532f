#include "core/recording/packed_frame.h"

#include <array>

namespace throng {
namespace {

constexpr double millimetre = 0.001;
constexpr double centimetre = 0.01;
constexpr double velocityUnit = 0.01;
constexpr double accelerationUnit = 0.1;

/// A pose in whole units. Each is stored as its difference from that of the pose before, which is small.
using Numbers = std::array<std::int64_t, 14>;

/// The last two are left out of a frame in which they are all 0.
constexpr std::size_t flatNumbers = 12;
constexpr std::size_t mostBytesForPose = 1 + 10 * std::tuple_size_v<Numbers>;
constexpr std::size_t pageSize = 8192;

/// The first numbers often do not differ at all, so a pose begins with a byte that marks those that do.
constexpr std::size_t markedNumbers = 8;

std::int64_t inUnits(double value, double unit) {
    return std::llrint(value * (1 / unit));
}

/// The member is counted from the pose's place in the frame, as the two mostly rise together.
Numbers numbersOf(const Pose& pose, std::int64_t place) {
    return {pose.member - place,
            2 * static_cast<std::int64_t>(pose.activity) + (pose.arrived ? 1 : 0),
            static_cast<std::int64_t>(pose.goal),
            pose.injuries,
            inUnits(pose.velocity.x, velocityUnit),
            inUnits(pose.velocity.y, velocityUnit),
            inUnits(pose.acceleration.x, accelerationUnit),
            inUnits(pose.acceleration.y, accelerationUnit),
            inUnits(pose.position.x, millimetre),
            inUnits(pose.position.y, millimetre),
            inUnits(pose.heading, 1),
            inUnits(pose.walked, centimetre),
            inUnits(pose.z, millimetre),
            static_cast<std::int64_t>(pose.level)};
}

Pose poseOf(const Numbers& numbers, std::int64_t place) {
    const auto pairAt = [&](std::size_t i) {
        return Vec2{static_cast<double>(numbers[i]), static_cast<double>(numbers[i + 1])};
    };
    return {.member = static_cast<std::uint32_t>(numbers[0] + place),
            .activity = static_cast<Activity>(numbers[1] / 2),
            .position = pairAt(8) * millimetre,
            .velocity = pairAt(4) * velocityUnit,
            .acceleration = pairAt(6) * accelerationUnit,
            .heading = static_cast<double>(numbers[10]),
            .goal = static_cast<ActorId>(numbers[2]),
            .walked = static_cast<double>(numbers[11]) * centimetre,
            .injuries = static_cast<int>(numbers[3]),
            .arrived = numbers[1] % 2 == 1,
            .z = static_cast<double>(numbers[12]) * millimetre,
            .level = static_cast<ActorId>(numbers[13])};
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

void writeChanges(std::uint8_t*& at, const Numbers& previous, std::span<const std::int64_t> numbers) {
    std::uint8_t* const marks = at++;
    unsigned changed = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i)
        if (i >= markedNumbers || numbers[i] != previous[i]) {
            changed |= 1U << i;
            writeNumber(at, numbers[i] - previous[i]);
        }
    *marks = static_cast<std::uint8_t>(changed);
}

void readChanges(const std::uint8_t*& at, std::span<std::int64_t> numbers) {
    const unsigned marks = *at++;
    for (std::size_t i = 0; i < numbers.size(); ++i)
        if (i >= markedNumbers || (marks >> i & 1U) != 0)
            numbers[i] += readNumber(at);
}

/// Along the cubic that has the positions and velocities of both ends.
void walk(Pose& pose, const Pose& from, const Pose& to, double seconds, double share) {
    const Vec2 chord = to.position - from.position;
    const Vec2 bend =
        (from.velocity * seconds - chord) * (1 - share) - (to.velocity * seconds - chord) * share;
    pose.position = from.position + chord * share + bend * (share * (1 - share));
    pose.velocity = lerp(from.velocity, to.velocity, share);
}

/// In a flight of more metres than this, three bounces may look like one off a wall further away.
constexpr double longestSingleBounce = 2;

/// A cubic would carry on into the wall that was bounced off. This takes the two straight legs of a
/// single bounce where they meet, and else the chord.
void fly(Pose& pose, const Pose& from, const Pose& to, double seconds, double share) {
    const Vec2 turn = (from.velocity - to.velocity) * seconds;
    const Vec2 lead = to.position - from.position - to.velocity * seconds;
    const double bounce = turn == Vec2{} ? 0 : std::clamp(dot(lead, turn) / lengthSquared(turn), 0.0, 1.0);
    if (distance(lead, turn * bounce) > 2 * (millimetre + velocityUnit * seconds) ||
        length(from.velocity) * seconds > longestSingleBounce) {
        pose.position = lerp(from.position, to.position, share);
        return;
    }
    const bool before = share < bounce;
    pose.velocity = before ? from.velocity : to.velocity;
    pose.position = before ? from.position + from.velocity * (seconds * share)
                           : to.position - to.velocity * (seconds * (1 - share));
}

void blend(Pose& pose, const Pose& from, const Pose& to, double seconds, double share) {
    (pose.activity == Activity::Flying ? fly : walk)(pose, from, to, seconds, share);
    pose.acceleration = lerp(from.acceleration, to.acceleration, share);
    pose.heading = std::remainder(from.heading + std::remainder(to.heading - from.heading, 360) * share, 360);
    pose.walked = std::lerp(from.walked, to.walked, share);
    pose.z = std::lerp(from.z, to.z, share);
}

} // namespace

PackedFrame::PackedFrame(const Frame& frame)
    : _time(frame.time), _cast(frame.cast), _count(frame.poses.size()), _shutDoors(frame.shutDoors),
      _impacts(frame.impacts), _impactLevels(frame.impactLevels), _cars(frame.cars),
      _numbers(
          std::ranges::any_of(frame.poses, [](const Pose& pose) { return pose.z != 0 || pose.level != 0; })
              ? std::tuple_size_v<Numbers>
              : flatNumbers) {
    Numbers previous{};
    std::array<std::uint8_t, pageSize> page{};
    std::uint8_t* end = page.data();
    std::int64_t place = 0;
    for (const Pose& pose : frame.poses) {
        if (end > page.data() + pageSize - mostBytesForPose) {
            _pages.emplace_back().reserve(pageSize);
            _pages.back().assign(page.data(), end);
            end = page.data();
        }
        const Numbers numbers = numbersOf(pose, place++);
        writeChanges(end, previous, std::span(numbers).first(_numbers));
        previous = numbers;
    }
    _pages.emplace_back(page.data(), end);
}

Frame PackedFrame::unpacked() const {
    Frame frame{_time, _cast, {}, {}, _shutDoors, _impacts, _impactLevels, _cars};
    frame.poses.reserve(_count);
    Numbers numbers{};
    for (const auto& page : _pages)
        for (const std::uint8_t* at = page.data(); at != page.data() + page.size();) {
            readChanges(at, std::span(numbers).first(_numbers));
            frame.poses.push_back(poseOf(numbers, std::ssize(frame.poses)));
        }
    return frame;
}

std::size_t PackedFrame::bytes() const {
    return sizeof(*this) + (_pages.size() - 1) * pageSize + _pages.back().size() +
           std::span(_shutDoors).size_bytes() + std::span(_impacts).size_bytes() +
           std::span(_impactLevels).size_bytes() + std::span(_cars).size_bytes();
}

Frame frameBetween(const Frame& earlier, const Frame& later, double time) {
    const double seconds = later.time - earlier.time;
    const double share = (time - earlier.time) / seconds;
    const bool nearerEarlier = share < 0.5;
    const Frame& nearer = nearerEarlier ? earlier : later;
    const std::vector<Pose>& others = (nearerEarlier ? later : earlier).poses;

    Frame frame = nearer;
    frame.time = time;
    for (std::size_t car = 0; car < frame.cars.size() && earlier.cars.size() == later.cars.size(); ++car) {
        frame.cars[car].z = std::lerp(earlier.cars[car].z, later.cars[car].z, share);
        frame.cars[car].opening = std::lerp(earlier.cars[car].opening, later.cars[car].opening, share);
    }
    auto other = others.begin();
    for (Pose& pose : frame.poses) {
        while (other != others.end() && other->member < pose.member)
            ++other;
        const Pose own = pose;
        if (other != others.end() && other->member == pose.member)
            blend(pose, nearerEarlier ? own : *other, nearerEarlier ? *other : own, seconds, share);
        else if (pose.activity != Activity::Flying)
            pose.position += pose.velocity * (time - nearer.time);
    }
    return frame;
}

} // namespace throng
