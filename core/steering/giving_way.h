#pragma once

// How people sort out a blockage. Whoever stalls asks those in the way to move. They step aside, or back
// off until they can, if the asker has precedence, and pass the request on to those in their own way.
// Precedence is a total order, so in any knot there is one to whom all give way.

#include "core/collision/bodies.h"
#include "core/navigation/route.h"

namespace throng {

inline constexpr BodyIndex nobody = ~BodyIndex{0};

/// The lesser goes first.
struct Precedence {
    std::uint32_t tier = ~0U; ///< Rises each time that going first got someone nowhere.
    float toGo = 0;           ///< To their last goal. Going first lowers it, so a decision holds.
    BodyIndex person = nobody;

    auto operator<=>(const Precedence&) const = default;
};

/// What someone is about, as those nearby can tell.
struct Stance {
    Vec2 wish; ///< The unit direction of their route; null while they stand.
    Precedence precedence;
    float toGo = 0;         ///< To the current goal.
    std::int32_t goal = -1; ///< Equal for those who share it.
    Turn turn;              ///< The next subgoal, and their lane round it.
    float lane = 0;
    float futile = 0;     ///< As their `Patience` has it.
    bool settled = false; ///< Whether they have taken a place.
};

/// A call to clear the way.
struct Request {
    BodyIndex leader = nobody; ///< For whose sake.
    std::uint16_t hops = 0;    ///< How many have passed it on.
    bool urgent = false; ///< Whether the caller is held up. If not, only those already giving way heed it.
    Vec2 direction;
};

/// Everyone's state at the start of the step.
struct Company {
    const CornerGraph& graph;
    const Bodies& bodies;
    std::span<const Stance> stances;
    std::span<const Request> requests;
    std::span<const Route> routes;
};

/// One person's part in giving way.
class Courtesy {
public:
    /// Requests are heard across this gap between bodies.
    static constexpr double earshot = 0.7;

    struct Response {
        std::optional<Vec2> velocity; ///< Set while giving way.
        Request request;
        bool goesFirst = false; ///< Whether only people who owe them way are holding them up.
    };

    /// `stalled` says that they have been held up for a moment.
    Response respond(const Company& company, BodyIndex self, std::span<const BodyIndex> close, bool stalled,
                     double seconds);

    bool isGivingWay() const { return _caller != nobody; }

    /// Whether they gave way a moment ago, and expect to again.
    bool isWary() const { return _wary > 0; }

    /// For whose sake they have long been giving way in vain, with nowhere to go; or nobody.
    BodyIndex corneredBy() const { return _pressed > 2 ? _leader : nobody; }

private:
    bool heeds(const Company& company, BodyIndex self, BodyIndex other) const;

    BodyIndex _caller = nobody;
    BodyIndex _leader = nobody;
    float _pressed = 0;   ///< Seconds spent in the way and unable to move.
    float _wary = 0;      ///< Seconds for which they still give way without being pressed.
    float _insistent = 0; ///< Seconds for which their own request stays urgent.
    Vec2 _retreat;
};

} // namespace throng
