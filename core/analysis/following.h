#pragma once

// What it takes to follow people from one frame to a later one.

#include "core/analysis/stride.h"
#include "core/recording/roster.h"

namespace throng {

/// Someone who still has somewhere to go waits while they are slower than this, in m/s.
inline constexpr double waitingSpeed = 0.2;

inline bool triesToWalk(const Pose& pose) {
    return !pose.arrived && (pose.activity == Activity::Walking || pose.activity == Activity::GivingWay ||
                             pose.activity == Activity::Sidling || pose.activity == Activity::Stuck);
}

inline bool waits(const Pose& pose) {
    const bool isSlow = lengthSquared(pose.velocity) < squared(waitingSpeed);
    return !pose.arrived && (pose.activity == Activity::Queueing ||
                             (isSlow && (triesToWalk(pose) || pose.activity == Activity::Waiting)));
}

/// Who belongs to a scene. Whoever goes from a run and is not among them did not leave, but was deleted.
class ScenePeople {
public:
    explicit ScenePeople(const Scene& scene);

    bool has(const CastMember& member) const;

private:
    std::vector<ActorId> _actors; ///< In order, as is the next.
    std::vector<ActorId> _omitted;
};

/// Finds how everyone has moved from one frame to the next that it is shown.
class StrideFinder {
public:
    explicit StrideFinder(const Scene& scene) : _people(scene) {}

    /// Takes in a later frame, and returns the strides since the last. They hold until the next call.
    std::span<const Stride> follow(const Frame& frame);

private:
    struct Track {
        std::uint32_t member = 0;
        bool isNew = true;
        bool isDead = false;
        Vec2 position;
        Vec2 velocity;
        double z = 0;
        ActorId level = 0;
    };

    ScenePeople _people;
    double _time = 0; ///< Of the last frame, as is the cast.
    std::shared_ptr<const Cast> _cast;
    Roster<Track> _tracks;
    std::vector<Stride> _strides;
};

} // namespace throng
