#include "core/simulation/publishing.h"

#include "core/simulation/directing/timing.h"
#include "core/simulation/staying.h"
#include "core/simulation/wayfinding.h"

#include <utility>

namespace throng {
namespace {

/// Seconds by which the body trails the wanted speed. Stopping without overshoot has to allow for them.
constexpr double brakingLag = 0.17;

/// Those on their way back to a place rank behind all who still have somewhere to go.
constexpr std::uint32_t returningTier = 1U << 20U;

/// So that they stop at a place, and do not overshoot a small goal.
double approachSpeed(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    const Target& target = progress.target;
    const double toGo = world.stances[person].toGo;
    if (progress.phase == Phase::Staying)
        return std::max(0.0, 1.3 * easing * (toGo - brakingLag * length(world.bodies.velocity[person]))) +
               0.02;
    if (progress.spot || progress.doorstep != Doorstep::None)
        return easing * toGo + 0.05;
    if (target.person != nobody) {
        // The route ends short of someone who stands in a niche.
        const double beyondRoute = distance(world.routes[person].end, *progress.targetWas);
        const double gap =
            toGo + beyondRoute - world.bodies.radius[person] - world.bodies.radius[target.person];
        const double theirs = dot(world.bodies.velocity[target.person], world.stances[person].wish);
        return std::max(0.0, theirs + easing * (gap - 0.8 * talkingGap) + (progress.arrived ? 0 : 0.3));
    }
    if (toGo < 3 && target.region)
        return 1.5 + 4 * toGo;
    return (progress.stopsThere ? easing : 2 * easing) * toGo + 0.05;
}

/// Applies what friends, doors and the clock ask of a walker.
void takeDirection(World& world, BodyIndex person, const Pacing& pacing) {
    Progress& progress = world.progress[person];
    Stance& stance = world.stances[person];
    Gait& gait = world.gaits[person];
    gait.approachSpeed = std::min<double>(gait.approachSpeed, pacing.limit);
    if (pacing.sidestep != 0)
        stance.wish = unit(stance.wish + leftOf(stance.wish) * pacing.sidestep);
    if (progress.appointment->goal != 0) {
        gait.approachSpeed = std::min(gait.approachSpeed, paceToKeep(world, person));
        stance.precedence.toGo /= 1000; // the extras make way
    }
    if (pacing.halts || progress.appointment->tooEarly || progress.doorstep == Doorstep::Waiting) {
        world.postures[person].facing = pacing.halts ? -stance.wish : stance.wish;
        stance.wish = {};
        stance.precedence = {};
    }
}

} // namespace

void publishStance(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    const Pacing pacing = std::exchange(progress.pacing, {});
    const Patience& patience = world.gaits[person].patience;
    const bool staying = progress.phase == Phase::Staying;
    Stance& stance = world.stances[person];
    stance = {};
    stance.goal = progress.target.key;
    stance.shared = progress.target.walkers > 1 && !progress.isUshered();
    stance.settled = staying;
    stance.gone = progress.phase == Phase::Gone;
    if (stance.gone || (staying && progress.resting))
        return;
    const Disk walker = world.diskOf(person);
    stance.wish = directionAlong(world.routes[person], world.graph(), walker);
    stance.toGo = static_cast<float>(remainingLength(world.routes[person], world.graph(), walker.centre));
    stance.precedence = {patience.concessions() + (staying && !progress.hiding ? returningTier : 0),
                         progress.hiding ? 0 : stance.toGo + progress.beyond, person};
    // Returning and following can go on for ever, so such progress gives others no hope.
    stance.futile = staying || progress.target.person != nobody ? Patience::limit : patience.futile();
    world.gaits[person].approachSpeed = approachSpeed(world, person);
    world.gaits[person].importance = staying ? 1 : progress.target.importance;
    if (const Route& route = world.routes[person]; !route.stack.empty()) {
        stance.turn = route.stack.back().turn;
        stance.lane = route.lane;
    }
    if (!staying)
        takeDirection(world, person, pacing);
}

} // namespace throng
