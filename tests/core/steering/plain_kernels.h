#pragma once

// What each vector loop of core/steering computes, one person at a time and in doubles.

#include "core/steering/appraisal.h"
#include "core/steering/course.h"
#include "core/steering/posture.h"

#include <set>

namespace throng::plain {

struct Person {
    BodyIndex body = 0;
    Vec2 position, velocity, wish;
    double radius = 0;
    bool calls = false;
    bool slight = false;
};

using People = std::vector<Person>;

std::set<std::pair<BodyIndex, BodyIndex>> pairsWithin(double gap, const People& everyone);

People inSightOf(const Person& self, Vec2 gaze, const People& everyone, std::span<const Segment> walls);
People closeTo(const Person& self, const People& everyone, std::span<const Segment> walls);
bool hearsCall(const Person& self, const People& everyone);

CrowdAhead crowdAhead(const Person& self, Vec2 course, const People& seen);

/// Each body with its entry of `Watch::touching`.
std::set<std::pair<BodyIndex, float>> watchOf(const Person& self, Vec2 course, const People& seen);

double deviationOf(const Person& self, const Outlook& outlook, const People& seen,
                   std::span<const Segment> walls);

/// Returns the velocity for the step.
Vec2 runMotor(Motor& motor, const Controller& controller, const Person& self, const Watch& watch,
              const People& everyone);

Vec2 nextHeading(const Posture& posture, const Tread& tread, double seconds);

} // namespace throng::plain
