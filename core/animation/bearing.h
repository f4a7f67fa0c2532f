#pragma once

// What a person does beside stepping: where they look, which leg they stand on, and what their hands do.

#include "core/animation/style.h"
#include "core/animation/trajectory.h"
#include "core/scene/random_stream.h"

namespace throng::animation {

/// In radians, and the same for either side.
struct ArmAngles {
    float forward = 0;
    float outward = 0;
    float inward = 0; ///< The twist of the upper arm, which takes a bent forearm across the body.
    float elbow = 0;
    float palm = 0; ///< The twist of the hand, from facing the thigh toward facing back.
    float free = 1; ///< From 0 to 1: how much it swings.
};

constexpr ArmAngles operator+(const ArmAngles& a, const ArmAngles& b) {
    return {a.forward + b.forward, a.outward + b.outward, a.inward + b.inward,
            a.elbow + b.elbow,     a.palm + b.palm,       a.free + b.free};
}
constexpr ArmAngles operator*(const ArmAngles& a, float factor) {
    return {a.forward * factor, a.outward * factor, a.inward * factor,
            a.elbow * factor,   a.palm * factor,    a.free * factor};
}
constexpr ArmAngles operator-(const ArmAngles& a, const ArmAngles& b) {
    return a + b * -1;
}
constexpr ArmAngles lerp(const ArmAngles& a, const ArmAngles& b, float share) {
    return a + (b - a) * share;
}

struct Bearing {
    double look = 0;   ///< Radians to the left of where they face.
    double nod = 0;    ///< Radians down.
    double weight = 0; ///< From -1 on the right leg to 1 on the left.
    double breath = 0; ///< From -1 to 1.
    double stoop = 0;
    double talking = 0;
    std::array<ArmAngles, 2> arms = {};
};

class Bearings {
public:
    Bearings(const Role& role, const Style& style, Trajectory& trajectory);

    Bearing at(double time);

    /// Its time, activities, and talking.
    Beat beatAt(double time);
    void forgetBefore(double time);

private:
    /// Something that is kept up for a while, and then chosen anew.
    template <class Value>
    struct Whim {
        Value value = {};
        double until = -infinity;
    };

    struct Record {
        Bearing bearing;
        Activity activity;
        Activity before;
        double since;
    };

    void addNext();
    Vec2 lookFor(std::int64_t step, const Station& station, const PathSample& sample);
    std::array<ArmAngles, 2> armsFor(double time, const Station& station, const PathSample& sample);

    Style _style;
    Age _age;
    Trajectory& _trajectory;
    RandomStream _random;
    Samples<Record> _records;
    int _mainHand;
    int _habit;
    double _breathing;
    double _stillSince = -infinity;

    Whim<Vec2> _glance;
    Whim<double> _leg;
    Whim<int> _rest;
    Whim<std::array<ArmAngles, 2>> _gesture;
    Whim<double> _emphasis;

    Follower<Vec2> _look;
    Follower<double> _weight;
    Follower<double> _stoop;
    Follower<double> _talking;
    std::array<Follower<ArmAngles>, 2> _arms;
};

} // namespace throng::animation
