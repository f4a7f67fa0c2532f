#pragma once

// What people want: goal stacks, and whom they know.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace throng {

/// Names an actor for life: references, edits and random streams use it, and it is saved.
/// 0 is nobody. Saved actors stay below 2^32; the members of a crowd or a source lie above.
using ActorId = std::uint64_t;

enum class Navigation : std::uint8_t { Planned, Reactive };
enum class EdgeChoice : std::uint8_t { Distance, Angle };

/// One entry of a goal stack.
struct StackEntry {
    /// A goal or a person. With several, whichever is expected to be reached soonest.
    std::vector<ActorId> anyOf;
    double wait = 0;
    std::optional<double> face = {}; ///< The heading while there.

    std::vector<double> weights = {};       ///< One for each of `anyOf`, to draw the goal by lot instead.
    std::optional<double> longestWait = {}; ///< The wait is drawn between `wait` and this.
    ActorId faceToward = 0;                 ///< A goal or a person to look at while there, before `face`.
    ActorId until = 0;                      ///< A cue. It ends the entry, whether they have got there or not.
    std::optional<double> arriveAt = {};    ///< The time at which to reach the goal.
    bool ownPace = false; ///< Whether they are at its very middle then, by setting off at the right moment.

    bool operator==(const StackEntry&) const = default;
};

struct Acquaintance {
    ActorId person = 0;
    double attraction = 1; ///< 1 is a friend, -1 a foe.

    bool operator==(const Acquaintance&) const = default;
};

/// What someone wants and how they find their way. A crowd or a source gives the same to all its members.
struct Intent {
    std::vector<StackEntry> goals = {}; ///< Top first.
    Navigation navigation = Navigation::Planned;
    EdgeChoice edgeChoice = EdgeChoice::Distance;
    double startTime = 0;
    bool repeat = false;            ///< Whether to start the stack over at its end.
    std::optional<int> rounds = {}; ///< How often in all, if they repeat. For ever if unset.
    bool waitsForShot = false;      ///< Whether they stand through the pre-roll.

    bool operator==(const Intent&) const = default;
};

} // namespace throng
