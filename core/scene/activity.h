#pragma once

#include <cstddef>
#include <cstdint>

namespace throng {

/// What someone is doing. Exports call it their state.
enum class Activity : std::uint8_t {
    Standing,
    Walking,
    Waiting,
    GivingWay,
    Arrived,
    Unreachable,
    Stuck,
    Queueing,
    Seated,
    Flying, ///< Gliding or bouncing.
    Chasing,
    Chased,
    Injured, ///< And neither chased nor dead.
    Dead,
    Sidling, ///< Turned sideways, to pass the knees of someone seated.
    Riding,  ///< Standing on an escalator, on a moving walkway or in a lift.
};

inline constexpr std::size_t activityCount = static_cast<std::size_t>(Activity::Riding) + 1;

/// A body is about so much less deep than wide. Someone who sidles takes up only this share of their radius,
/// and so does someone seated who lets them by.
inline constexpr double slimShare = 0.55;

inline constexpr double leastRadiusOf(double radius, Activity activity) {
    return activity == Activity::Sidling || activity == Activity::Seated ? slimShare * radius : radius;
}

} // namespace throng
