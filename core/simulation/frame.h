#pragma once

// What a simulation shows of itself: to the canvas, to takes and to exports.

#include "core/scene/scene.h"

#include <memory>

namespace throng {

/// What stays the same about someone from frame to frame.
struct CastMember {
    ActorId id = 0;
    std::string name;
    std::optional<Colour> colour;
    double radius = 0;

    bool operator==(const CastMember&) const = default;
};

/// Everyone who takes part, in the scene's order and with crowds spelt out. Live edits add to the
/// end and take nobody out, so an index keeps its meaning for a whole run.
using Cast = std::vector<CastMember>;

enum class Activity : std::uint8_t { Standing, Walking, Waiting, GivingWay, Arrived, Unreachable, Stuck };

struct Pose {
    std::uint32_t member = 0; ///< An index into the cast.
    Activity activity = Activity::Standing;
    Vec2 position;
    Vec2 velocity;
    Vec2 acceleration;
    double heading = 0; ///< Degrees counter-clockwise from east, from -180 to 180.
    ActorId goal = 0;   ///< The current one, or 0.

    bool operator==(const Pose&) const = default;
};

/// Those present at one moment, in the order of the cast.
struct Frame {
    double time = 0;
    std::shared_ptr<const Cast> cast;
    std::vector<Pose> poses;
    std::shared_ptr<const Scene> scene =
        {}; ///< With the live edits so far. Null in a take's quick likenesses.
};

} // namespace throng
