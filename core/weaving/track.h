#pragma once

#include "core/levels/building.h"
#include "core/state/time_step.h"

namespace throng {

inline bool isInLift(const PathKey& key, const Building& building) {
    return key.z && building.shaftAt(key.position, *key.z) != nullptr;
}

/// A pinned agent at each step of the simulation, on the ground of a building.
class Track {
public:
    struct Point {
        Vec2 position;
        double z;
        double radius; ///< Which is less while they sit or sidle.
        PatchIndex patch;
        Activity activity;
    };

    /// It leaves out what comes before the step `earliest`.
    Track(const Actor& pinned, const Building& building, std::int64_t earliest);

    ActorId id() const { return _id; }
    const Path& path() const { return _path; }

    /// Whether they stand at its end from then on.
    bool stays() const { return _stays; }

    std::int64_t first() const { return _first; }
    std::int64_t last() const { return _first + std::ssize(_points) - 1; }

    /// Before the first step and after the last, it has the point of that.
    const Point& at(std::int64_t step) const { return _points[std::clamp(step, _first, last()) - _first]; }

private:
    ActorId _id;
    Path _path;
    bool _stays;
    std::int64_t _first;
    std::vector<Point> _points;
};

inline double secondsIn(std::int64_t steps) {
    return static_cast<double>(steps) / TimeStep::perSecond;
}

} // namespace throng
