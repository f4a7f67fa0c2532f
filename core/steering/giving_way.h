#pragma once

// How people sort out a blockage. Whoever stalls asks those in the way to move. They step aside, or back
// off until they can, if the asker has precedence, and pass the request on to those in their own way.
// Precedence is a total order, so in any knot there is one to whom all give way.

#include "core/steering/stance.h"

namespace throng {

/// One person's part in giving way.
class Courtesy {
public:
    struct Response {
        std::optional<Vec2> velocity; ///< Set while giving way.
        Request request;
        bool goesFirst = false; ///< Whether only people who owe them way are holding them up.
    };

    /// `stalled` says that they have been held up for a moment.
    Response respond(const Company& company, BodyIndex self, std::span<const BodyIndex> close, bool stalled,
                     float seconds);

    bool isGivingWay() const { return _caller != nobody; }

    /// Whether they gave way a moment ago, and expect to again.
    bool isWary() const { return _wary > 0; }

    bool yieldsToOneReturning() const { return isGivingWay() && _leaderReturns; }

    /// For whose sake they have long been giving way in vain, with nowhere to go; or nobody.
    BodyIndex corneredBy() const { return _pressed > 2 ? _leader : nobody; }

private:
    bool isInTheWayOf(const Company& company, BodyIndex self, BodyIndex other) const;
    bool heeds(const Company& company, BodyIndex self, BodyIndex other) const;
    BodyIndex weightiestCaller(const Company& company, BodyIndex self,
                               std::span<const BodyIndex> close) const;
    Vec2 giveWay(const Company& company, BodyIndex self, std::span<const BodyIndex> close, float seconds);

    BodyIndex _caller = nobody;
    BodyIndex _leader = nobody;
    bool _leaderReturns = false;
    float _pressed = 0;   ///< Seconds spent in the way and unable to move.
    float _wary = 0;      ///< Seconds for which they still give way without being pressed.
    float _insistent = 0; ///< Seconds for which their own request stays urgent.
    Float2 _retreat;
};

} // namespace throng
