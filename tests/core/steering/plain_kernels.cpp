#include "tests/core/steering/plain_kernels.h"

#include "core/steering/personal_space.h"
#include "geometry/portable_math.h"

#include <map>

namespace throng::plain {
namespace {

double positive(double value) {
    return std::max(0.0, value);
}

double gapBetween(const Person& one, const Person& other) {
    return distance(one.position, other.position) - one.radius - other.radius;
}

/// A wall's free side is on its left.
bool isHidden(const Person& other, const Person& self, std::span<const Segment> walls) {
    return std::ranges::any_of(walls, [&](const Segment& wall) {
        return sideOf(wall.from, wall.to, self.position) > 0 &&
               sideOf(wall.from, wall.to, other.position) < 0 &&
               sideOf(self.position, other.position, wall.from) *
                       sideOf(self.position, other.position, wall.to) <=
                   0;
    });
}

double timeOfClosestApproach(Vec2 offset, Vec2 closing, double horizon) {
    return std::clamp(dot(offset, closing) / (lengthSquared(closing) + 1e-4), 0.0, horizon);
}

Vec2 missOf(const Person& self, const Person& other) {
    const Vec2 offset = other.position - self.position;
    const Vec2 closing = self.velocity - other.velocity;
    return offset - closing * timeOfClosestApproach(offset, closing, 2);
}

bool holdsBackFor(const Person& self, const Person& other) {
    return dot(other.position - self.position, other.wish + self.wish) < 0;
}

double costOf(Vec2 direction, const Person& self, const Outlook& outlook, const People& seen,
              std::span<const Segment> walls) {
    const Vec2 wrongSide = leftOf(outlook.route) * outlook.keepRight;
    double danger = 0;
    double oncomers = 0;
    for (const Person& other : seen) {
        if (dot(other.position - self.position, outlook.route) <= -0.3)
            continue;
        const double oncoming = positive(-dot(other.wish, outlook.route));
        const Vec2 offset = other.position - self.position + wrongSide * (0.1 * oncoming);
        const Vec2 closing = direction * outlook.speed - other.velocity;
        const double time = timeOfClosestApproach(offset, closing, outlook.horizon);
        const double room = std::min(self.radius + other.radius + 0.22, length(offset));
        danger +=
            positive(1 - lengthSquared(offset - closing * time) / squared(room)) / (0.67 + squared(time));
        oncomers += positive(4 * oncoming - 3);
    }
    double scraping = 0;
    for (const Segment& wall : walls) {
        const Vec2 nearest = nearestPoint(wall, self.position) - self.position;
        const double harmless =
            std::max({0.0, dot(outlook.route, unit(nearest)), length(nearest) - self.radius - 0.05});
        scraping += positive(dot(direction, unit(nearest)) - harmless);
    }
    return 0.38 * danger + 0.7 * scraping + std::min(0.22 * oncomers, 0.38) * dot(direction, wrongSide) -
           dot(direction, outlook.route) - 0.3 * dot(direction, outlook.present);
}

double speedBehind(const Person& other, const Person& self, Vec2 course) {
    const Vec2 offset = other.position - self.position;
    const double touching = self.radius + other.radius;
    const double aside = std::abs(cross(course, offset));
    const double theirs = dot(other.velocity, course);
    const double gapSoon = positive(gapBetween(self, other) + 0.15 * std::min(theirs, 0.0));
    const double inLane = std::clamp(1.6 * (1 - aside / touching), 0.0, 1.0);
    const double inFile = positive(1 - aside / 0.15);
    return std::min(positive(theirs) + (0.18 + 3 * gapSoon) / (inLane + 1e-5),
                    (0.22 + 1.4 * positive(length(offset) - 0.3)) / (inFile + 1e-3));
}

Vec2 anticipationOf(const Person& other, const Person& self) {
    const Vec2 offset = other.position - self.position;
    const double wanted = self.radius + other.radius + 0.065;
    const Vec2 miss = missOf(self, other);
    const double intrusion = positive(1 - lengthSquared(miss) / squared(std::min(wanted, length(offset))));
    const double speed = std::clamp(dot(self.velocity - other.velocity, unit(offset)), 0.0, 10.0);
    return (unit(offset) * 1.8 + miss * (9.5 / wanted)) *
           (-intrusion * speed / (0.14 + positive(gapBetween(self, other))));
}

Vec2 turnedToward(Vec2 heading, Vec2 wanted, double part, double mostRadians) {
    const double left = cross(heading, wanted);
    const double ahead = dot(heading, wanted);
    const double slope = ahead > 0 ? std::min(part * std::abs(left) / ahead, mostRadians) : mostRadians;
    return unit(heading + leftOf(heading) * std::copysign(slope, left));
}

} // namespace

std::set<std::pair<BodyIndex, BodyIndex>> pairsWithin(double gap, const People& everyone) {
    std::set<std::pair<BodyIndex, BodyIndex>> pairs;
    for (const Person& one : everyone)
        for (const Person& other : everyone)
            if (one.body < other.body && gapBetween(one, other) < gap)
                pairs.emplace(one.body, other.body);
    return pairs;
}

People inSightOf(const Person& self, Vec2 gaze, const People& everyone, std::span<const Segment> walls) {
    People seen;
    for (const Person& other : everyone)
        if ((distance(other.position, self.position + gaze * Sight::focusAhead) < Sight::radius ||
             gapBetween(self, other) < 0.3) &&
            other.body != self.body && !other.slight && !isHidden(other, self, walls))
            seen.push_back(other);
    return seen;
}

People closeTo(const Person& self, const People& everyone, std::span<const Segment> walls) {
    People close;
    for (const Person& other : everyone)
        if (other.body != self.body && gapBetween(self, other) < earshot && !isHidden(other, self, walls))
            close.push_back(other);
    return close;
}

bool hearsCall(const Person& self, const People& everyone) {
    return std::ranges::any_of(closeTo(self, everyone, {}), &Person::calls);
}

CrowdAhead crowdAhead(const Person& self, Vec2 course, const People& seen) {
    CrowdAhead crowd;
    for (const Person& other : seen) {
        const Vec2 offset = other.position - self.position;
        const double kernel = 0.75 * positive(1 - length(offset) / 2) * positive(dot(unit(offset), course));
        const double passing =
            other.wish == Vec2{} ? 0 : std::clamp(1.5 - 1.75 * dot(other.wish, self.wish), 0.0, 1.0);
        const double part = kernel * (1 - 0.85 * passing) * (holdsBackFor(self, other) ? 0.5 : 1);
        crowd.density += part;
        crowd.flow += part * dot(other.velocity, course);
    }
    return crowd;
}

std::set<std::pair<BodyIndex, float>> watchOf(const Person& self, Vec2 course, const People& seen) {
    std::multimap<double, std::pair<BodyIndex, float>> byRemoteness;
    for (const Person& other : seen) {
        const Vec2 offset = other.position - self.position;
        const float touching = static_cast<float>(self.radius) + static_cast<float>(other.radius);
        const double aside = dot(offset, course) > 0 ? std::abs(cross(course, offset)) : length(offset);
        byRemoteness.emplace(positive(std::min(length(missOf(self, other)), aside) - touching) +
                                 0.3 * gapBetween(self, other),
                             std::pair(other.body, holdsBackFor(self, other) ? -touching : touching));
    }
    std::set<std::pair<BodyIndex, float>> watch;
    for (const auto& entry : byRemoteness)
        if (entry.first < 0.6 && watch.size() < Watch::size)
            watch.insert(entry.second);
    return watch;
}

double deviationOf(const Person& self, const Outlook& outlook, const People& seen,
                   std::span<const Segment> walls) {
    if (std::ranges::none_of(seen, [&](const Person& other) {
            return dot(other.position - self.position, outlook.route) > -0.3;
        }))
        return 0;
    const auto angleOfRay = [&](double ray) { return (ray - 8) * 0.16 * outlook.keepRight; };
    std::array<double, 16> costs{};
    for (int ray = 0; ray < 16; ++ray)
        costs[ray] = costOf(rotated(outlook.route, directionAt(angleOfRay(ray))), self, outlook, seen, walls);
    const auto best = static_cast<int>(std::ranges::min_element(costs) - costs.begin());
    if (best == 0 || best == 15)
        return angleOfRay(best);
    const double bend = costs[best - 1] - 2 * costs[best] + costs[best + 1];
    return angleOfRay(best + (costs[best - 1] - costs[best + 1]) / (2 * bend));
}

Vec2 runMotor(Motor& motor, const Controller& controller, const Person& self, const Watch& watch,
              const People& everyone) {
    const Vec2 course =
        motor.recklessness == Motor::heedless ? Vec2(motor.aim) : rotated(motor.aim, motor.deviation);
    double speed = motor.pace;
    Vec2 crowding;
    Vec2 anticipation;
    for (std::size_t place = 0; place < Watch::size && watch.touching[place] != 0; ++place) {
        const Person& other = everyone[watch.bodies[place]];
        const Vec2 offset = other.position - self.position;
        const bool holdsBack = watch.touching[place] < 0;
        if (!holdsBack && dot(offset, course) > 0)
            speed = std::min(speed, speedBehind(other, self, course) + motor.recklessness);
        const double regard = motor.heed * (holdsBack ? 0.4 : 1);
        crowding -=
            unit(offset) * (0.6 * regard * std::clamp(1 - gapBetween(self, other) / personalSpace, 0.0, 1.0));
        anticipation += anticipationOf(other, self) * regard;
    }
    const double seconds = controller.seconds;
    const double kp = controller.kp * motor.importance;
    const double kv = controller.kv * motor.importance;
    Vec2 forces = capped(crowding, 2) + capped(anticipation, 4);
    forces += course * positive(-dot(forces, course) - kv * positive(dot(self.velocity, course)));
    forces += capped(motor.leaning, 0.55 * kv * speed);

    // Solves a = kp (error + seconds (wanted - next)) + kv (wanted - next) + forces, where next = v + seconds
    // a.
    const Vec2 wanted = course * speed;
    const Vec2 error = speed > 0 ? Vec2(motor.positionError) : Vec2{};
    const double damping = kv + kp * seconds;
    const Vec2 acceleration =
        (error * kp + (wanted - self.velocity) * damping + forces) / (1 + damping * seconds);
    const double pressed = dot(acceleration, self.velocity) > 0 ? positive(dot(crowding, course)) : 0;
    const double strength = motor.strength > 0
                                ? motor.strength
                                : std::max(1.0, motor.maxSpeed / 1.34) *
                                      std::min(4.0, 0.8 + 10 * pressed + 4.5 * length(self.velocity));
    Vec2 next = capped(self.velocity + capped(acceleration, strength) * seconds, motor.maxSpeed);
    if (speed == 0 && length(next) < controller.epsilon)
        next = {};
    motor.positionError = capped(error + (wanted - next) * seconds, 0.05);
    motor.deviation = unit(lerp(motor.deviation, motor.chosenDeviation, seconds / 0.2));
    return next;
}

Vec2 nextHeading(const Posture& posture, const Tread& tread, double seconds) {
    const double speed = length(tread.velocity);
    const bool standing = Vec2(tread.wish) == Vec2{};
    if (standing && speed < 0.3)
        return Vec2(posture.facing) == Vec2{}
                   ? Vec2(posture.heading)
                   : turnedToward(posture.heading, posture.facing, 0.25, toRadians(180) * seconds);
    const double underway = std::clamp((speed - (standing ? 0.3 : 0.02)) / 0.4, 0.0, 1.0);
    return turnedToward(posture.heading, tread.velocity * speed + tread.wish * 0.25, 0.15 + 0.25 * underway,
                        toRadians(520) * underway * seconds);
}

} // namespace throng::plain
