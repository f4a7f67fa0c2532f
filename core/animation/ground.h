#pragma once

#include "geometry/vec2.h"

namespace throng::animation {

/// What a foot finds at one point of the plan.
struct Surface {
    double height = 0; ///< On a stair, that of the tread.
    Vec2 slope = {};  ///< Points uphill, and is as long as it is steep. On a stair, that of the whole flight.
    double going = 0; ///< The depth of a tread. 0 where there is no stair.
    bool moves = false; ///< As an escalator or a lift does.
    Vec2 velocity = {};
};

/// A point of the scene.
struct Spot {
    Vec2 plan;
    double z = 0;
};

class Ground {
public:
    virtual ~Ground() = default;

    /// What someone whose path is at `from` finds at a point within a stride or so.
    virtual Surface surfaceAt(Vec2 point, const Spot& from) const = 0;
};

/// Level ground at whatever height the path has.
class LevelGround : public Ground {
public:
    Surface surfaceAt(Vec2 /*point*/, const Spot& from) const override { return {from.z}; }
};

} // namespace throng::animation
