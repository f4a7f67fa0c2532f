#include "core/motion/footing.h"

#include "core/levels/pace.h"
#include "core/state/whereabouts.h"
#include "core/steering/retreat.h"
#include "core/tasks/crossings.h"
#include "core/threads/parallel.h"

#include <algorithm>
#include <atomic>

namespace throng {
namespace {

/// People mind the ground from so many metres before.
constexpr double footsight = 0.5;

/// Nobody gets up to their full speed on the landing of a stair.
constexpr double landingPace = 0.8;
constexpr double leastPace = 0.25;

/// A crowd loses this much of what the slope takes from one who is alone. Fitted to the flows on stairs.
constexpr double crowdLossUphill = 0.72;
constexpr double crowdLossDownhill = 0.45;

/// A crowd before a link that allows less than this share of their speed is its queue.
constexpr float queuePace = 0.5F;

/// The gap in a file that stands, and the seconds between two in one that moves.
constexpr double roomInFile = 0.07;
constexpr double headwayInFile = 0.5;

/// People count on the one ahead to keep this share of their speed.
constexpr double trustInFile = 0.8;

/// People stop in a file once it has taken them nowhere for so many seconds, behind one who is this slow and
/// this near. They set off again when the gap has grown.
constexpr float stagnation = 1.5F;
constexpr double stoppedSpeed = 0.12;
constexpr double haltingGap = 0.12;
constexpr double startingGap = 0.2;

/// In m/s: people step onto a belt this much faster than it runs.
constexpr double boardingLead = 0.35;

/// So many walk on an escalator, and on a moving walkway. The quick always do, and the slow never.
constexpr double walkersOnEscalator = 0.3;
constexpr double walkersOnWalkway = 0.8;
constexpr double quickWalker = 1.6;
constexpr double slowWalker = 1.1;

/// In m/s, as they move over to their side of a belt.
constexpr double sideStep = 0.3;

GroundPace paceOn(TaskReader world, BodyIndex body, PatchIndex patch, Vec2 point) {
    const Building& building = world.building();
    const Linkway* link = building.linkOf(patch);
    if (link != nullptr && link->speed > 0)
        return {std::min(1.0, (link->speed + boardingLead) / world.steeringOf(body).maxSpeed)};
    const double slope = dot(building.footingAt(patch, point).slope, world.stanceOf(body).wish);
    const double pace = std::max(leastPace, paceOnSlope(slope, hasSteps(building, patch)));
    return {std::min(pace, link != nullptr && link->hasSteps() ? landingPace : 1),
            1 - (1 - pace) * (slope > 0 ? crowdLossUphill : crowdLossDownhill)};
}

bool walksOnBelt(TaskReader world, BodyIndex body, const Linkway& link) {
    const double speed = world.steeringOf(body).maxSpeed;
    if (world.stanceOf(body).wish == Vec2{} || speed < slowWalker)
        return false;
    const std::uint64_t group = world.identityOf(body).group;
    return speed > quickWalker ||
           RandomStream(world.settings().seed, group != 0 ? group : world.memberOf(body).id, link.id)
                   .uniform() < (link.hasSteps() ? walkersOnEscalator : walkersOnWalkway);
}

/// Only those who go first are waited for, so the wait cannot go round in a circle.
bool goesAheadOf(const Stance& theirs, const Stance& own) {
    return theirs.precedence < own.precedence && (theirs.goal == own.goal || dot(theirs.wish, own.wish) > 0);
}

using Guarding = TaskReader::With<const Perception, Collisions>;

/// Visits the steered on a patch who are near a line at that height.
void forEachAt(Guarding world, const Segment& span, PatchIndex patch, double height, auto visit) {
    Box box;
    box.add(span.from);
    box.add(span.to);
    world.view().grid.forEachNear(
        box.grown(world.compiled()->largestRadius() + 0.3), height, world.heights(), [&](BodyIndex body) {
            if (world.bodies().chart[body] == patch && world.driveOf(body) == Drive::Steered)
                visit(body);
        });
}

/// Keeps someone's centre so far from a line.
void keepFrom(Guarding world, BodyIndex body, const Segment& span, double least) {
    const Vec2 toward = nearestPoint(span, world.positionOf(body)) - world.positionOf(body);
    if (const double gap = length(toward) - least; gap < 0.3)
        world.contacts().thresholds.push_back(
            {body, ContactSolver::Contact::wall, unit(toward, normalOf(span)),
             std::max(-ContactSolver::tolerance, gap - ContactSolver::touchingGap)});
}

void guardLift(Guarding world, std::size_t index) {
    const Shaft& shaft = world.building().shafts()[index];
    const Car& car = world.cars()[index];
    for (const BodyIndex body : car.passengers)
        if (world.driveOf(body) == Drive::Steered)
            keepFrom(world, body, shaft.door, world.radiusOf(body));
    for (const Shaft::Stop& stop : shaft.stops)
        forEachAt(world, shaft.door, stop.level, stop.z, [&](BodyIndex body) {
            const Ride& ride = *world.taskOf(body).way.ride;
            if (!(ride.isCalledIn && ride.shaft == index) && !contains(shaft.outline, world.positionOf(body)))
                keepFrom(world, body, shaft.door, world.radiusOf(body));
        });
}

void guardMouth(Guarding world, std::size_t index) {
    const Seam& seam = world.building().seams()[index];
    const Linkway& link = world.building().links()[seam.link];
    const bool barsSome = link.hasSteps() && world.compiled()->anyAvoidStairs();
    if (link.speed == 0 && !barsSome)
        return;
    forEachAt(world, seam.span, seam.patch, link.shape.rungAt(seam.along).z(), [&](BodyIndex body) {
        const GateIndex gate = world.routeOf(body).gate;
        const bool meansTo = (gate != noGate && world.map()->gates()[gate].kind == Gate::Kind::Seam &&
                              world.map()->gates()[gate].owner == index) ||
                             (index % 2 == 0 && (world.instinctOf(body).isRunning() ||
                                                 world.taskOf(body).target.body != nobody));
        if ((link.speed > 0 && !meansTo) || (link.hasSteps() && world.behaviourOf(body).avoidsStairs))
            keepFrom(world, body, seam.span, 0.01);
    });
}

/// Returns whether they have changed over to another patch.
bool followGroundOf(Situation::With<Bodies, Tasks, Collisions> world, BodyIndex body) {
    const Building& building = world.building();
    Bodies& bodies = world.bodies();
    const Vec2 position = bodies.position[body];
    const PatchIndex last = world.patchOf(body);
    const PatchIndex patch = bodies.chart[body] == last ? building.patchUnder(last, position) : last;
    if (patch != last)
        crossSeam(world, body, patch);
    bodies.height[body] = building.heightAt(patch, position);
    const bool isCarried = world.steeringOf(body).carried > 0;
    if (isCarried) {
        const Vec2 stride = position - bodies.lastPosition[body];
        bodies.walked[body] -=
            length(stride) - distance(stride, building.footingAt(patch, position).belt * TimeStep::seconds);
    }
    if (std::vector<double>& clear = world.contacts().clearOfWallsUntil;
        (patch != last || isCarried) && body < clear.size())
        clear[body] = -infinity;
    return patch != last;
}

} // namespace

GroundPace groundPaceOf(TaskReader world, BodyIndex body) {
    const PatchIndex patch = world.patchOf(body);
    const Vec2 ahead = world.positionOf(body) + world.stanceOf(body).wish * footsight;
    const GroundPace here = paceOn(world, body, patch, world.positionOf(body));
    const GroundPace next = paceOn(world, body, world.building().patchUnder(patch, ahead), ahead);
    return next.alone < here.alone ? next : here;
}

bool walksInFile(TaskReader world, BodyIndex body) {
    const GateIndex index = world.routeOf(body).gate;
    if (index == noGate)
        return false;
    const Gate& gate = world.map()->gates()[index];
    if (!world.building().isLevel(gate.patch))
        return true;
    return gate.kind == Gate::Kind::Seam && world.building().linkOf(gate.beyond)->speed == 0 &&
           world.steeringOf(body).crowdPace < queuePace;
}

double speedInFile(TaskReader world, BodyIndex body, const Sight& sight) {
    const Stance& stance = world.stanceOf(body);
    double speed = infinity;
    for (std::uint32_t i = 0; i < sight.count; ++i) {
        const Vec2 offset = sight.offsetOf(i);
        const double touching = sight.column(Sight::Touching)[i];
        const double ahead = dot(offset, stance.wish);
        const double aside = std::abs(cross(stance.wish, offset));
        if (ahead <= 0 || aside >= touching)
            continue;
        const double safe =
            std::max(0.0, ahead - std::sqrt(squared(touching) - squared(aside)) - roomInFile) / headwayInFile;
        if (safe < speed && goesAheadOf(world.stanceOf(sight.bodyOf(i)), stance))
            speed =
                std::min(speed, safe + std::max(0.0, dot(sight.velocityOf(i), stance.wish)) * trustInFile);
    }
    return speed;
}

BodyIndex awaitedInFile(TaskReader world, BodyIndex body, const Sight& sight) {
    const SteeringState& steering = world.steeringOf(body);
    if (!steering.halted && steering.patience.futile() < stagnation)
        return nobody;
    const Stance& stance = world.stanceOf(body);
    for (std::uint32_t i = 0; i < sight.count; ++i) {
        const Vec2 offset = sight.offsetOf(i);
        const double reach = sight.column(Sight::Touching)[i] + (steering.halted ? startingGap : haltingGap);
        if (lengthSquared(offset) < squared(reach) && dot(offset, stance.wish) > 0.3 * length(offset) &&
            lengthSquared(sight.velocityOf(i)) < squared(stoppedSpeed) &&
            goesAheadOf(world.stanceOf(sight.bodyOf(i)), stance))
            return sight.bodyOf(i);
    }
    return nobody;
}

Vec2 rideBelt(TaskReader world, BodyIndex body, std::span<const BodyIndex> close) {
    const PatchIndex patch = world.patchOf(body);
    const Linkway& link = *world.building().linkOf(patch);
    const Disk disk = world.diskOf(body);
    const LinkShape::Surface surface = world.building().surfaceAt(patch, disk.centre);
    const double belt = length(world.building().footingAt(patch, disk.centre).belt);
    const double own = world.steeringOf(body).maxSpeed;
    const bool walks = walksOnBelt(world, body, link);

    const double width = length(link.shape.rungs().front().edge);
    const double side = (world.settings().keepTo == Side::Right) == walks ? 1 : -1;
    const double lane =
        width > 2 * disk.width() + 0.05 ? side * std::min(width / 4, width / 2 - disk.radius - 0.02) : 0;
    double left = std::clamp(1.5 * (lane - (0.5 - surface.across) * width), -sideStep, sideStep);
    double speed =
        belt + (walks ? own * paceOnSlope(dot(surface.slope, surface.forward), link.hasSteps()) : 0);
    speed =
        std::min(speed, std::max(belt, own + std::max(0.0, -link.shape.rungs().back().depthOf(disk.centre))));
    for (const BodyIndex other : close) {
        const LanePlace place(world.bodies(), body, surface.forward, other);
        if (place.left * left > 0 && std::abs(place.ahead) < place.touching + 0.1)
            left *= std::clamp((place.gap - 0.04) / 0.1, 0.0, 1.0);
        if (place.ahead <= 0 || std::abs(place.left) >= place.touching)
            continue;
        const double theirs = dot(world.velocityOf(other), surface.forward);
        speed = std::min(
            {speed, std::max(belt, theirs + 1.2 * (place.gap - 0.3)), std::max(0.0, theirs + 4 * place.gap)});
    }
    return surface.forward * speed + leftOf(surface.forward) * (std::abs(left) < 0.03 ? 0 : left);
}

void guardThresholds(Guarding world) {
    if (world.steered().empty())
        return;
    for (std::size_t lift = 0; lift < world.cars().size(); ++lift)
        guardLift(world, lift);
    for (std::size_t seam = 0; seam < world.building().seams().size(); ++seam)
        if (world.building().isLevel(world.building().seams()[seam].patch))
            guardMouth(world, seam);
}

void followGround(Situation::With<const Propulsion, Bodies, Tasks, Collisions> world) {
    if (world.building().isFlat())
        return;
    world.bodies().lastHeight = world.bodies().height;
    std::atomic<bool> anyCrossed = false;
    forEachInParallel(world.awake(), [&](BodyIndex body) {
        if ((world.positionOf(body) != world.bodies().lastPosition[body] ||
             world.steeringOf(body).carried > 0) &&
            !world.isPinned(body) && followGroundOf(world, body))
            anyCrossed.store(true, std::memory_order_relaxed);
    });
    for (const Car& car : world.cars())
        for (const BodyIndex body : car.passengers)
            world.heightOf(body) = car.z;
    if (anyCrossed || !world.pinned().empty())
        world.flight().restart();
}

} // namespace throng
