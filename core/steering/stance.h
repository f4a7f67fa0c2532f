#pragma once

// What people can tell of each other's intentions.

#include "core/collision/bodies.h"
#include "core/navigation/route_map.h"
#include "core/steering/float2.h"

namespace throng {

inline constexpr BodyIndex nobody = ~BodyIndex{0};

/// The lesser goes first.
struct Precedence {
    std::uint32_t tier = ~0U; ///< Rises each time that going first got someone nowhere.
    float toGo = 0;           ///< To their last goal. Going first lowers it, so a decision holds.
    BodyIndex body = nobody;

    auto operator<=>(const Precedence&) const = default; // NOLINT(modernize-use-nullptr): a false alarm
};

/// What someone is about, as those nearby can tell.
struct Stance {
    Vec2 wish; ///< The unit direction of their route; null while they stand.
    Precedence precedence;
    Float2 sidlesFacing;    ///< Null unless they sidle.
    float toGo = 0;         ///< To the current goal.
    std::int32_t goal = -1; ///< Equal for those who share it.
    Turn turn;              ///< The next subgoal, and their lane round it.
    float lane = 0;
    float futile = 0;    ///< As their `Patience` has it.
    bool shared = false; ///< Whether others have that goal too.
    bool gone = false;
    bool letsBy = false;  ///< Whether they sit, and have drawn in their knees for someone.
    bool settled = false; ///< Whether they have taken a place.
};

/// A call to clear the way.
struct Request {
    BodyIndex leader = nobody; ///< For whose sake.
    std::uint16_t hops = 0;    ///< How many have passed it on.
    bool urgent = false; ///< Whether the caller is held up. If not, only those already giving way heed it.
    Float2 direction;
};

/// Everyone's state at the start of the step.
struct Company {
    const RouteMap& map;
    const Bodies& bodies;
    std::span<const Stance> stances;
    std::span<const Request> requests;
    std::span<const Route> routes;

    const CornerGraph& graphOf(BodyIndex body) const { return *map.chart(bodies.chart[body]).graph; }
};

} // namespace throng
