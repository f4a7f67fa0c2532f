#pragma once

// Short spellings for asking what happens in a run.

#include "core/simulation/simulation.h"

namespace throng {

/// None while they are absent.
inline std::optional<Pose> poseOf(const Frame& frame, ActorId person) {
    for (const Pose& pose : frame.poses)
        if ((*frame.cast)[pose.member].id == person)
            return pose;
    return std::nullopt;
}

inline bool isFinite(const Pose& pose) {
    return std::isfinite(lengthSquared(pose.position) + lengthSquared(pose.velocity) +
                         lengthSquared(pose.acceleration) + pose.heading + pose.walked + pose.z);
}

inline std::size_t countOf(const Frame& frame, Activity activity) {
    return std::ranges::count(frame.poses, activity, &Pose::activity);
}

/// Steps up to that time, and hands each frame to `look`.
inline void watch(Simulation& simulation, double until, const std::function<void(const Frame&)>& look = {}) {
    while (simulation.time() < until - 1e-9) {
        simulation.step();
        if (look)
            look(simulation.frame());
    }
}

/// Steps until the frame passes the test, and returns that time; infinity if it has not by the limit.
inline double timeWhen(Simulation& simulation, const std::function<bool(const Frame&)>& test,
                       double limit = 300) {
    for (; simulation.time() < limit; simulation.step())
        if (test(simulation.frame()))
            return simulation.time();
    return infinity;
}

/// The first problem whose message holds all these words, or an empty text.
inline std::string problemWith(const Simulation& simulation, std::initializer_list<std::string_view> words) {
    for (const Problem& problem : simulation.problems())
        if (std::ranges::all_of(words, [&](std::string_view word) {
                return problem.message.find(word) != std::string::npos;
            }))
            return problem.message;
    return {};
}

} // namespace throng
