#pragma once

// What every export calls a person, their state and their goal.

#include "core/simulation/frame.h"

#include <array>
#include <string_view>

namespace throng {

/// Counts up from 1 in the scene's order.
constexpr std::int64_t exportIdOf(std::uint32_t member) {
    return std::int64_t{member} + 1;
}

inline constexpr auto activityWords = std::to_array<std::string_view>(
    {"standing", "walking", "waiting", "giving_way", "arrived", "unreachable", "stuck", "queueing", "seated",
     "flying", "chasing", "chased", "injured", "dead", "sidling", "riding"});
static_assert(activityWords.size() == activityCount);

std::string_view wordFor(Activity activity);
std::string_view wordFor(Likeness likeness);

/// The part of a pose that seldom changes, and that exports spell out only when it does.
struct PoseState {
    Activity activity;
    ActorId goal;
    int injuries;
    ActorId level;

    bool operator==(const PoseState&) const = default;
};

inline PoseState stateOf(const Pose& pose) {
    return {pose.activity, pose.goal, pose.injuries, pose.level};
}

/// The names of whatever can be a goal, and of levels.
class GoalNames {
public:
    /// Whether they may have changed with this frame.
    bool follow(const Frame& frame);

    /// Empty for no goal. It holds until the names change.
    std::string_view operator[](ActorId goal) const;

private:
    std::shared_ptr<const Scene> _scene;
    std::vector<std::pair<ActorId, const Actor*>> _byId;
};

} // namespace throng
