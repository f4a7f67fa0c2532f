#pragma once

// What a person does beside stepping: where they look, which leg they stand on, and what their hands do.

#include "core/animation/arm.h"
#include "core/animation/style.h"
#include "core/animation/trajectory.h"
#include "core/scene/random_stream.h"

namespace throng::animation {

struct Bearing {
    double look = 0;   ///< Radians to the left of where they face.
    double nod = 0;    ///< Radians down.
    double weight = 0; ///< From -1 on the right leg to 1 on the left.
    double breath = 0; ///< From -1 to 1.
    double stoop = 0;
    double talking = 0;
    double queueing = 0;
    std::array<ArmAngles, 2> arms = {};
};

class Bearings {
public:
    Bearings(const Role& role, const Style& style, Trajectory& trajectory);

    Bearing at(double time);

    void forgetBefore(double time);

private:
    /// Something that is kept up for a while, and then chosen anew.
    template <class Value>
    struct Whim {
        Value value = {};
        double until = -infinity;
    };

    void addNext();
    Vec2 lookFor(std::int64_t step, const Station& station, const PathSample& sample);
    std::array<ArmAngles, 2> armsFor(double time, const Station& station, const PathSample& sample);

    Style _style;
    Age _age;
    Trajectory& _trajectory;
    RandomStream _random;
    Samples<Bearing> _records;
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
    Follower<double> _queueing;
    std::array<Follower<ArmAngles>, 2> _arms;
};

} // namespace throng::animation
