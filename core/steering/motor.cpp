#include "core/steering/motor.h"

#include "core/steering/personal_space.h"
#include "geometry/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/steering/motor.cpp"
#include <hwy/foreach_target.h>

#include "core/steering/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

constexpr double usualSpeed = 1.34;

/// The reference point never gets further ahead than this, so that waiting stores up no push.
constexpr double leash = 0.05;

/// Seconds that easing into a new course takes.
constexpr double easingTime = 0.2;

/// The kinematics of so many people stay in the cache, and fetching them ahead would only cost time.
constexpr std::size_t cachedCrowd = 30'000;

/// How each lane's walker stands to one of those whom they watch.
struct Encounter {
    Vectors offset;
    Floats apart;
    Vectors toward;
    Floats touching;
    Floats gap;
    Vectors velocity;
    Vectors closing;

    HWY_INLINE Encounter(const Quad& self, const Quad& other, Floats contact)
        : offset{metres(hn::BitCast(ints, self.front.x), hn::BitCast(ints, other.front.x)),
                 metres(hn::BitCast(ints, self.front.y), hn::BitCast(ints, other.front.y))},
          apart(hn::Sqrt(dot(offset, offset)) + all(1e-6)), toward(times(offset, all(1) / apart)),
          touching(contact), gap(apart - contact), velocity(other.back),
          closing(minus(self.back, other.back)) {}
};

/// The speed that keeps a distance to someone ahead. It rises without bound as they leave the lane.
HWY_INLINE Floats speedBehind(const Encounter& other, Vectors course) {
    const Floats aside = hn::Abs(cross(course, other.offset));
    const Floats inLane = hn::Min(positive(all(1.6) * (other.touching - aside)), other.touching);
    const Floats theirs = dot(other.velocity, course);
    const Floats gapSoon = positive(other.gap + all(0.15) * hn::Min(theirs, all(0)));
    const Floats clear =
        positive(theirs) + (all(0.18) + all(3) * gapSoon) * other.touching / (inLane + all(1e-5));
    // In single file a stride needs room, however slim the body and however fast the one in front.
    const Floats inFile = positive(all(1) - aside * all(1 / 0.15));
    return hn::Min(clear, (all(0.22) + all(1.4) * positive(other.apart - all(0.3))) / (inFile + all(1e-3)));
}

HWY_INLINE Vectors crowdingFrom(const Encounter& other) {
    return times(other.toward, all(-0.6) * share(all(1) - other.gap * all(1 / personalSpace)));
}

/// Mostly sideways, to widen a near miss, and harder the sooner it comes.
HWY_INLINE Vectors anticipationOf(const Encounter& other) {
    const Floats wanted = other.touching + all(0.065);
    const Vectors miss = closestApproach(other.offset, other.closing, 2);
    const Floats room = hn::Min(wanted * wanted, dot(other.offset, other.offset)) + all(1e-8);
    const Floats speed = hn::Min(positive(dot(other.closing, other.toward)), all(10));
    const Floats urgency =
        positive(room - dot(miss, miss)) * speed / (room * wanted * (all(0.14) + positive(other.gap)));
    return times(minus(times(other.toward, all(-1.8) * wanted), times(miss, all(9.5))), urgency);
}

struct Reflexes {
    Floats freeSpeed; ///< The most at which a safe distance is kept to those ahead.
    Vectors crowding;
    Vectors anticipation;
};

HWY_INLINE Reflexes reflexesOf(const Squad& squad, const Motors& everyone, const Quad& self, Vectors course) {
    std::array<const Watch*, lanes> watches;
    for (std::uint32_t lane = 0; lane < lanes; ++lane)
        watches[lane] = &everyone.watches[squad[lane]];
    const auto contactsFrom = [&](std::size_t first) HWY_ATTR {
        return loadQuads([&](std::uint32_t lane) -> const void* { return &watches[lane]->touching[first]; });
    };
    const Quad near = contactsFrom(0);
    const Quad far = contactsFrom(4);
    const Floats contacts[Watch::size] = {near.front.x, near.front.y, near.back.x, near.back.y,
                                          far.front.x,  far.front.y,  far.back.x,  far.back.y};
    Reflexes reflexes{all(1e3), all(Vec2{}), all(Vec2{})};
    for (std::size_t place = 0; place < Watch::size; ++place) {
        const Mask listed = contacts[place] != all(0);
        if (hn::AllFalse(floats, listed))
            break;
        const Quad theirs = loadQuads([&](std::uint32_t lane) -> const void* {
            return &everyone.kinematics[watches[lane]->bodies[place]];
        });
        const Encounter other(self, theirs, hn::Abs(contacts[place]));
        const Mask seen = hn::AndNot(hn::IsNaN(other.velocity.x), listed);
        const Mask follows = contacts[place] < all(0);
        const Mask leads = hn::AndNot(follows, hn::And(seen, dot(other.offset, course) > all(0)));
        const Floats regard = hn::IfThenElse(follows, all(0.4), all(1));
        reflexes.freeSpeed = hn::Min(reflexes.freeSpeed,
                                     hn::IfThenElse(leads, speedBehind(other, course), reflexes.freeSpeed));
        reflexes.crowding = plus(reflexes.crowding, only(seen, times(crowdingFrom(other), regard)));
        reflexes.anticipation = plus(reflexes.anticipation, only(seen, times(anticipationOf(other), regard)));
    }
    return reflexes;
}

/// Rounds away what is too small to matter, as it would die away into denormal numbers, which are slow.
HWY_INLINE Vectors flushed(Vectors value) {
    return minus(plus(value, all(Vec2{0x1p-4, 0x1p-4})), all(Vec2{0x1p-4, 0x1p-4}));
}

HWY_INLINE Vectors eased(Vectors deviation, Vectors chosen, double seconds) {
    const Vectors change = minus(chosen, deviation);
    const Vectors next = plus(deviation, times(change, all(seconds / easingTime)));
    return either(dot(change, change) < all(1e-8), chosen,
                  times(next, all(1) / hn::Sqrt(dot(next, next) + all(1e-12))));
}

/// Little from a standstill, where a quick change of direction would look like a tremor. But someone who
/// is `pressed` from behind steps out briskly, which keeps a narrow door busy.
HWY_INLINE Floats walkersStrength(Floats maxSpeed, Vectors velocity, Floats pressed) {
    return hn::Max(all(1), maxSpeed * all(1 / usualSpeed)) *
           hn::Min(all(4), all(0.8) + all(10) * pressed + all(4.5) * hn::Sqrt(dot(velocity, velocity)));
}

/// The rows of a `Motor`, by name.
struct Rows {
    Vectors aim, chosenDeviation, leaning;
    Floats pace, recklessness, heed, importance, maxSpeed, strength;
    Vectors deviation, positionError;

    static HWY_INLINE Rows of(const Squad& squad, const Motor* motors) {
        const Quad way = squad.load(motors, offsetof(Motor, aim));
        const Quad urge = squad.load(motors, offsetof(Motor, leaning));
        const Quad temper = squad.load(motors, offsetof(Motor, heed));
        const Quad state = squad.load(motors, offsetof(Motor, deviation));
        return {way.front,      way.back,      urge.front,    urge.back.x, urge.back.y, temper.front.x,
                temper.front.y, temper.back.x, temper.back.y, state.front, state.back};
    }
};

HWY_INLINE void runSquad(const Squad& squad, const Controller& controller, const Motors& everyone) {
    const Rows motor = Rows::of(squad, everyone.motors.data());
    const Quad self = squad.load(everyone.kinematics.data());
    const Vectors velocity = self.back;
    const Vectors course = either(motor.recklessness == all(Motor::heedless), motor.aim,
                                  plus(times(motor.aim, motor.deviation.x),
                                       times({hn::Neg(motor.aim.y), motor.aim.x}, motor.deviation.y)));
    const Reflexes reflexes = reflexesOf(squad, everyone, self, course);
    const Floats speed = hn::Min(motor.pace, reflexes.freeSpeed + motor.recklessness);
    const Vectors wanted = times(course, speed);
    const Floats seconds = all(controller.seconds);
    const Floats kp = all(controller.kp) * motor.importance;
    const Floats kv = all(controller.kv) * motor.importance;

    const Vectors others = plus(capped(times(reflexes.crowding, motor.heed), all(2)),
                                capped(times(reflexes.anticipation, motor.heed), all(4)));
    // Others can slow someone down, but never hold them still or drive them back.
    const Floats tooMuch = positive(hn::Neg(dot(others, course)) - kv * positive(dot(velocity, course)));
    // Walls and known people stay well below the pull of the goal, so that it is still reached.
    const Vectors forces =
        plus(plus(others, times(course, tooMuch)), capped(motor.leaning, all(0.55) * kv * speed));

    // The errors are those at the end of the step, which keeps the loop stable at any gains.
    const Mask moving = speed > all(0);
    const Vectors error = only(moving, motor.positionError);
    const Floats damping = kv + kp * seconds;
    const Vectors pull = plus(times(error, kp), times(minus(wanted, velocity), damping));
    const Vectors acceleration = times(plus(pull, forces), all(1) / (all(1) + damping * seconds));
    const Floats pressed = hn::IfThenElseZero(dot(acceleration, velocity) > all(0),
                                              motor.heed * positive(dot(reflexes.crowding, course)));
    const Floats strength = hn::IfThenElse(motor.strength > all(0), motor.strength,
                                           walkersStrength(motor.maxSpeed, velocity, pressed));
    Vectors next =
        flushed(capped(plus(velocity, times(capped(acceleration, strength), seconds)), motor.maxSpeed));
    next = only(hn::Or(moving, dot(next, next) >= all(squared(std::max(controller.epsilon, 1e-3)))), next);

    const Unpacked velocities(next);
    const Unpacked errors(flushed(capped(plus(error, times(minus(wanted, next), seconds)), all(leash))));
    const Unpacked deviations(eased(motor.deviation, motor.chosenDeviation, controller.seconds));
    for (std::uint32_t lane = 0; lane < squad.size(); ++lane) {
        everyone.velocities[squad[lane]] = velocities[lane];
        everyone.motors[squad[lane]].deviation = deviations[lane];
        everyone.motors[squad[lane]].positionError = errors[lane];
    }
}

/// The walkers of the squad that starts at `first`; none past the end.
HWY_INLINE std::span<const BodyIndex> squadAt(std::span<const BodyIndex> walkers, std::size_t first) {
    const auto rest = walkers.subspan(std::min(first, walkers.size()));
    return rest.first(std::min<std::size_t>(lanes, rest.size()));
}

HWY_FLATTEN void runSquads(std::span<const BodyIndex> walkers, const Controller& controller,
                           const Motors& everyone) {
    for (std::size_t first = 0; first < walkers.size(); first += lanes) {
        for (const BodyIndex walker : squadAt(walkers, first + 2 * lanes))
            prefetchAll(everyone.watches[walker], everyone.motors[walker]);
        if (everyone.kinematics.size() > cachedCrowd)
            for (const BodyIndex walker : squadAt(walkers, first + lanes))
                for (const BodyIndex watched : everyone.watches[walker].bodies)
                    prefetch(&everyone.kinematics[watched]);
        runSquad(Squad(walkers, first), controller, everyone);
    }
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(runSquads);

void runMotors(std::span<const BodyIndex> walkers, const Controller& controller, const Motors& everyone) {
    HWY_DYNAMIC_DISPATCH(runSquads)(walkers, controller, everyone);
}

} // namespace throng
#endif
