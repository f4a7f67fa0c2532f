#pragma once

// What a simulation shows of itself: to the canvas, to takes, to measures and to exports.

#include "core/scene/activity.h"
#include "core/state/cast.h"

namespace throng {

class Building;

struct Pose {
    std::uint32_t member = 0; ///< Their number in the cast.
    Activity activity = Activity::Standing;
    Vec2 position;
    Vec2 velocity;
    Vec2 acceleration;
    double heading = 0; ///< Degrees counter-clockwise from east, from -180 to 180.
    ActorId goal = 0;   ///< The current one, or 0.
    double walked = 0;  ///< Metres since they entered.
    int injuries = 0;
    bool arrived = false; ///< Whether they have what their last goal offers: the place, a turn or a seat.
    double z = 0;         ///< The height of the ground under them, which rises evenly over a stair.
    ActorId level = 0;    ///< On a link or in a lift, the nearest that it leads to. 0 in a scene with none.

    bool operator==(const Pose&) const = default;
};

/// Someone at a moment between two steps.
struct TimedPose {
    double time = 0;
    Pose pose;
};

/// The car of a lift.
struct CarPose {
    ActorId lift = 0;
    double z = 0;
    double opening = 0; ///< Of its door, from 0 to 1.

    bool operator==(const CarPose&) const = default;
};

/// Those present at one moment, in the order of the cast.
struct Frame {
    double time = 0;
    std::shared_ptr<const Cast> cast;
    std::vector<Pose> poses;

    /// With the live edits so far. Null in a take's quick likenesses.
    std::shared_ptr<const Scene> scene = {};

    /// In the scene's order. A door shuts later than planned if someone is in it.
    std::vector<ActorId> shutDoors = {};

    /// Where agents hit each other in the step that leads up to the frame.
    std::vector<Vec2> impacts = {};

    /// The level of each of those. Empty in a scene with no levels.
    std::vector<ActorId> impactLevels = {};

    /// In the scene's order, of the lifts that work.
    std::vector<CarPose> cars = {};

    /// The levels and links of `scene`, and null where that is.
    std::shared_ptr<const Building> building = {};
};

} // namespace throng
