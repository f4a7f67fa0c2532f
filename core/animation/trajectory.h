#pragma once

// A path as a body follows it: smoothed, and with what lies ahead taken into account.

#include "core/animation/curves.h"
#include "core/animation/samples.h"
#include "geometry/box.h"
#include "geometry/portable_math.h"

namespace throng::animation {

/// As `directionAt` to six digits, in half the time.
inline Vec2 aheadAt(double yaw) {
    const HalfAngle half(static_cast<float>(wrapped(yaw)));
    return {1 - 2 * half.sine * half.sine, 2 * half.sine * half.cosine};
}

/// A place and a direction in the scene, from which to measure in a figure's axes.
struct Viewpoint {
    Vec2 position;
    double z = 0;
    double yaw = 0; ///< Radians counter-clockwise from east. Like all yaws here, it never wraps.
    Vec2 ahead = aheadAt(yaw);

    Vec3 along(Vec2 vector, double up = 0) const {
        return vec3(cross(ahead, vector), up, dot(ahead, vector));
    }
    Vec3 at(Vec2 point, double height) const { return along(point - position, height - z); }
};

/// A sample of the path.
struct Waypoint {
    PathSample sample;
    double yaw = 0;
    Vec2 own = {}; ///< The position, less what escalators and jumps have added.
    Surface surface = {};

    Spot spot() const { return {sample.position, sample.z}; }
};

/// The body at one moment.
struct Station {
    Vec2 centre;    ///< The point that it stands over.
    Vec2 seat = {}; ///< Where the pelvis is from there, when it sits.
    double z = 0;
    Vec2 velocity = {}; ///< Over the surface under it.
    Vec2 acceleration = {};
    double speed = 0;
    double facing = 0;   ///< The yaw of the chest.
    double hips = 0;     ///< That of the hips, which turn toward the way that it goes.
    double turnRate = 0; ///< Of the hips.
    double climb = 0;    ///< The slope in the way that it goes.

    // From 0 to 1.
    double moving = 0;
    double seated = 0;
    double fallen = 0;

    bool fallsForward = false; ///< As those do who are under way.
};

/// A heavy body takes a knock or a sharp turn in its path more slowly.
enum class Heft : std::uint8_t { Light, Heavy };

class Trajectory {
public:
    /// Someone who sits has their feet `lap` metres before the seat.
    Trajectory(const Ground& ground, std::int64_t firstStep, double lap = 0, Heft heft = Heft::Light);

    void add(const PathSample& sample);

    /// Before the entry and after the last sample, the path goes straight on.
    const Waypoint& waypoint(std::int64_t step) {
        if (step >= _waypoints.end())
            extendTo(step);
        return _waypoints[std::max(step, _waypoints.first())];
    }

    /// It is valid until the next call.
    const Station& station(std::int64_t step) {
        while (step >= _stations.end())
            addStation();
        return _stations[std::max(step, _stations.first())];
    }

    Station at(double time);

    /// Exactly on the path.
    Viewpoint placeAt(double time);

    /// That of the last sample up to then, from which to look at the ground.
    Spot spotAt(double time) { return waypoint(Moment(time).step).spot(); }

    /// That of the first station.
    std::int64_t startStep() const { return _entry - runUp; }
    double startTime() const { return static_cast<double>(startStep()) * sampleSeconds; }
    const Ground& ground() const { return _ground; }

    void forgetBefore(double time);

private:
    /// How someone gets on to a seat and off it.
    struct Sitting {
        std::optional<Vec2> seat;
        Follower<Vec2> feet;
        double stepped = 0; ///< From the path to `feet`.
        double lowered = 0;
    };

    void begin();
    void append(const PathSample& sample);
    void extendTo(std::int64_t step);
    void addStation();
    void steady(std::int64_t step, Station& station) const;
    void sit(std::int64_t step, Station& station);

    const Ground& _ground;
    std::int64_t _entry;
    double _lap;
    Heft _heft;
    std::vector<PathSample> _opening; ///< The first samples, until they show how the path was entered.
    Samples<Waypoint> _waypoints;
    Samples<Station> _stations;
    Follower<double> _twist;
    Follower<double> _moving;
    Follower<double> _climb;
    Sitting _sitting;
};

/// Puts a pose's origin there.
inline void placeOn(const Viewpoint& place, BodyPose& pose) {
    pose.position = place.position;
    pose.z = place.z;
    pose.heading = toDegrees(place.yaw);
}

} // namespace throng::animation
