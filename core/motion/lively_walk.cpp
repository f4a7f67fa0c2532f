#include "core/motion/lively_walk.h"

#include "core/tasks/manners.h"

namespace throng {
namespace {

/// The pace dips by up to this share, and takes so many seconds from one value to the next.
constexpr double deepestDip = 0.28;
constexpr double paceBeat = 2;

/// The same for the course, in radians to either side.
constexpr double widestStray = 0.32;
constexpr double courseBeat = 5;

/// Seconds in which the veer follows a whim, and dies away after a dodge.
constexpr double veerTime = 1.5;

/// People are dodged from so many metres and seconds ahead, so as to pass with this gap.
constexpr double farSight = 10;
constexpr double farHorizon = 5;
constexpr double politeGap = 0.65;

/// Steps between two looks that far, which cost as much as all the rest of a decision.
constexpr int farLookPeriod = 8;

/// The share of the turn that a dodge still needs which is made in a second.
constexpr double dodgeRate = 0.8;

/// A corner is cleared by up to so many metres more than it has to be.
constexpr double widestBerth = 0.55;

/// In m/s², for someone of the usual speed with nothing in the way.
constexpr double gentleStrength = 1.3;

/// In m/s², as they come up to where they will stop.
constexpr double gentleBraking = 0.9;

/// A jam is a crowd that allows less than this share of their speed.
constexpr double jamPace = 0.3;

/// Whoever has not got up to this speed there after so many seconds stands for so many reaction times.
constexpr double creepingSpeed = 0.2;
constexpr double creepingSeconds = 0.8;
constexpr float standingInJam = 3;

double unitRange(double value) {
    return std::clamp(value, 0.0, 1.0);
}

/// One look round.
class LivelyWalk {
public:
    LivelyWalk(Deciding world, BodyIndex body, const Sight& sight)
        : _world(world), _body(body), _sight(sight), _manner(world.mannerOf(body)),
          _stance(world.stanceOf(body)), _disk(world.diskOf(body)), _velocity(world.velocityOf(body)),
          _speed(length(_velocity)), _time(static_cast<double>(world.steps()) * TimeStep::seconds) {}

    void update(double seconds) {
        _manner.ease += static_cast<float>((roominess() - _manner.ease) * seconds);
        // Someone who has a time to keep has no whims.
        const double liveliness = _world.taskOf(_body).visit.appointment->goal == 0 ? _manner.liveliness : 0;
        const double freedom = liveliness * _manner.ease;
        if (freedom < 0.02) {
            _manner.pace = 1;
            _manner.veer = _manner.dodge = _manner.berth = _manner.strength = 0;
            return;
        }
        _manner.pace = static_cast<float>(1 - freedom * dip());
        _manner.berth = static_cast<float>(freedom * berth());
        _manner.strength = static_cast<float>(strength(freedom));
        if (_world.isTurnOf(_body, farLookPeriod))
            _manner.dodge = static_cast<float>(earlyDodge());
        const double stray = widestStray * (2 * whimOf(_manner, Trait::Course, _time / courseBeat) - 1);
        const double turning = (freedom * stray * openness() - _manner.veer) / veerTime +
                               liveliness * roominess() * dodgeRate * _manner.dodge;
        const double most = 0.4 * unitRange(_stance.toGo / 2);
        _manner.veer =
            static_cast<float>(clearOfWalls(std::clamp(_manner.veer + turning * seconds, -most, most)));
    }

private:
    double roominess() const {
        return unitRange(
            std::min((9.0 - _sight.count) / 4, (_world.steeringOf(_body).crowdPace - 0.7) / 0.2));
    }

    /// The share of their speed that they leave unused, by a whim or because they are about to stop.
    double dip() const {
        const double whim = deepestDip * squared(whimOf(_manner, Trait::Pace, _time / paceBeat));
        const Task& task = _world.taskOf(_body);
        if (!_stance.settled && (!task.visit.stopsThere || task.target.region || task.target.body != nobody))
            return whim;
        const double stopsInTime = std::sqrt(0.2 + 2 * gentleBraking * std::max(0.0, _stance.toGo - 0.3));
        return std::max(whim, 1 - stopsInTime / _world.steeringOf(_body).maxSpeed);
    }

    /// People stray on a long straight, and not just before a corner or a goal.
    double openness() const {
        const Vec2 next = targetOf(_world.routeOf(_body), _world.graphOf(_body), 0);
        return unitRange((distance(_disk.centre, next) - 1.5) / 3);
    }

    /// No further out than the middle of the gap, where the other half belongs to those who come the other
    /// way.
    double berth() const {
        if (!_stance.turn.exists())
            return 0;
        const double spare = _world.graphOf(_body).cornerOf(_stance.turn).room / 2 - _disk.radius - 0.1;
        return traitOf(_manner, Trait::Berth) * std::clamp(spare, 0.0, widestBerth);
    }

    /// A low limit rounds every start and turn. It is lifted for a near dodge, for a wall ahead and at the
    /// goal.
    double strength(double freedom) const {
        const Motor& motor = _world.motors()[_body];
        const double dodging = std::abs(motor.chosenDeviation.y - _manner.veer);
        const double calm = freedom * unitRange(std::min(2 - dodging / 0.15, _stance.toGo - 0.5));
        const double scale = std::max(1.0, _world.steeringOf(_body).maxSpeed / 1.34);
        double needed = scale * (4 + (gentleStrength - 4) * calm);
        for (const Segment& wall : _sight.screens) {
            if (!crosses(wall, {{}, _velocity * 1.5}))
                continue;
            const Vec2 nearest = nearestPoint(wall, {});
            const double gap = std::max(0.01, length(nearest) - _disk.radius);
            needed = std::max(needed, squared(dot(_velocity, unit(nearest))) / gap);
        }
        return std::min(needed, scale * std::min(4.0, 1 + 4.5 * _speed));
    }

    /// The turn to the left, in radians, that would pass those further ahead at a polite distance.
    double earlyDodge() const {
        if (roominess() == 0 || _speed < 0.4)
            return 0;

        double turn = 0;
        const Vec2 focus = _disk.centre + _stance.wish * (farSight / 2);
        _world.view().forEachNear(boxAround(focus, farSight / 2), _body, [&](BodyIndex other) {
            if (other != _body && lengthSquared(_world.positionOf(other) - focus) < squared(farSight / 2))
                turn += turnToPass(other);
        });
        return turn;
    }

    double turnToPass(BodyIndex other) const {
        const Vec2 offset = _world.positionOf(other) - _disk.centre;
        const Vec2 closing = _velocity - _world.velocityOf(other);
        const double seconds = dot(offset, closing) / (lengthSquared(closing) + 1e-4);
        if (seconds <= 0 || seconds > std::min(farHorizon, _stance.toGo / _speed))
            return 0;
        const Intention& theirs = _world.view().intentions[other];
        const Vec2 left = leftOf(_stance.wish);
        const double keepRight = _world.settings().keepTo == Side::Right ? 1 : -1;
        const double oncoming = std::max(0.0, -dot(theirs.wish, _stance.wish));
        const Vec2 miss = offset - closing * seconds + left * (0.1 * keepRight * oncoming);
        const double lacking = _disk.radius + theirs.radius + politeGap - length(miss);
        if (lacking <= 0 || theirs.calling < 0 || isCompanion(other) ||
            !_world.floorOf(_body).isOpen(_disk.centre, _disk.centre + offset, 1e-3))
            return 0;
        return -dot(unit(miss, left * keepRight), left) * lacking / (_speed * std::max(1.5, seconds));
    }

    /// Friends, and whoever they are going to, are not kept at a distance.
    bool isCompanion(BodyIndex other) const {
        const std::uint64_t group = _world.identityOf(_body).group;
        return (group != 0 && _world.identityOf(other).group == group) ||
               _world.taskOf(_body).target.body == other;
    }

    /// The part of a veer that leads no nearer to a wall than people like to be, within two metres.
    double clearOfWalls(double veer) const {
        for (const Segment& wall : _sight.screens) {
            const Vec2 nearest = nearestPoint(wall, {});
            const Vec2 toward = unit(nearest);
            const double spare = (length(nearest) - _disk.radius - 0.25) / 2;
            const double allowed = std::max(0.0, spare - std::max(0.0, dot(_stance.wish, toward)));
            if (const double nearing = veer * cross(_stance.wish, toward); nearing > allowed)
                veer *= allowed / nearing;
        }
        return veer;
    }

    Deciding _world;
    BodyIndex _body;
    const Sight& _sight;
    Manner& _manner;
    const Stance& _stance;
    Disk _disk;
    Vec2 _velocity;
    double _speed;
    double _time;
};

} // namespace

bool pauses(TaskWriter world, BodyIndex body, float seconds) {
    float& pause = world.mannerOf(body).pause;
    const Task& task = world.taskOf(body);
    const SteeringState& steering = world.steeringOf(body);
    const double speed = length(world.velocityOf(body));
    if (speed > 0.3 || task.visit.appointment->goal != 0 || task.ticket.state == Ticket::State::Called) {
        pause = 0;
        return false;
    }
    // Nobody creeps for long: they stand until there is room for a step. Where that gets them nowhere they
    // keep trying, which is what sorts out a deadlock.
    if (pause < -creepingSeconds && speed < creepingSpeed && steering.crowdPace < jamPace &&
        steering.patience.futile() < 10)
        pause = standingInJam * drawReactionTime(world, body);
    pause -= seconds;
    return pause > 0;
}

void walkAsTheyLike(Deciding world, BodyIndex body, const Sight& sight, double seconds) {
    LivelyWalk(world, body, sight).update(seconds);
}

} // namespace throng
