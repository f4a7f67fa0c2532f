// The stages that deal with bodies: sorting them into the grid, keeping them apart and moving them.

#include "core/simulation/parallel.h"
#include "core/simulation/stages.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

constexpr double seconds = Simulation::stepSeconds;

/// `heading` after it has closed `share` of its angle to `wanted`, at no more than so many degrees a second.
Vec2 turnedToward(Vec2 heading, Vec2 wanted, double share, double degrees) {
    const double left = cross(heading, wanted);
    const double ahead = dot(heading, wanted);
    const double limit = toRadians(degrees) * seconds;
    const double slope =
        share * std::abs(left) < limit * ahead ? share * left / ahead : std::copysign(limit, left);
    return std::abs(slope) < 1e-5 ? heading : unit(heading + leftOf(heading) * slope);
}

/// Slow steps are shuffles, in which people keep facing their way.
Vec2 nextHeading(const Gait& gait, const Stance& stance, Vec2 velocity) {
    const double speed = length(velocity);
    const bool standing = stance.wish == Vec2{};
    if (standing && gait.facing != Vec2{} && speed < 0.3)
        return turnedToward(gait.heading, gait.facing, 0.25, 180);
    const double underway = std::clamp((speed - (standing ? 0.3 : 0.02)) / 0.4, 0.0, 1.0);
    return turnedToward(gait.heading, velocity * speed + stance.wish * 0.25, 0.4, 520 * underway);
}

} // namespace

void survey(World& world) {
    if (world.steered.empty()) // nobody looks
        return;
    CrowdView& view = world.work.view;
    view.grid.sort(world.bodies.position, world.present);
    view.resize(world.present.size());
    world.work.slots.resize(world.stances.size());
    for (std::uint32_t slot = 0; slot < world.present.size(); ++slot)
        world.work.slots[view.grid.order()[slot]] = slot;
    forEachInParallel(world.present, [&](BodyIndex person) {
        const std::uint32_t slot = world.work.slots[person];
        const Stance& stance = world.stances[person];
        view.x[slot] = CrowdView::fixed(world.bodies.position[person].x);
        view.y[slot] = CrowdView::fixed(world.bodies.position[person].y);
        view.velocityX[slot] = static_cast<float>(world.bodies.velocity[person].x);
        view.velocityY[slot] = static_cast<float>(world.bodies.velocity[person].y);
        view.wishX[slot] = static_cast<float>(stance.wish.x);
        view.wishY[slot] = static_cast<float>(stance.wish.y);
        view.calling[slot] = world.requests[person].urgent ? 1 : 0;
        view.radius[slot] = static_cast<float>(world.bodies.radius[person]);
    });
    auto& gatherings = world.work.gatherings;
    gatherings.resize(world.script->targetCount());
    for (const BodyIndex person : world.present)
        if (const Stance& stance = world.stances[person]; stance.shared)
            gatherings[stance.goal] = {};
    for (const BodyIndex person : world.present)
        if (const Stance& stance = world.stances[person]; stance.shared && stance.settled) {
            ++gatherings[stance.goal].count;
            gatherings[stance.goal].sum += world.bodies.position[person];
        }
}

void collide(World& world) {
    Workspace& work = world.work;
    sortOutContacts(world);
    if (!work.contacts.empty())
        work.solver.resolve(world.bodies, work.contacts, seconds, work.velocities);
}

void move(World& world) {
    fly(world);
    forEachInParallel(world.present, [&](BodyIndex person) {
        if (world.bodies.drive[person] == Drive::Free)
            return;
        const Vec2 velocity = world.work.velocities[person];
        Gait& gait = world.gaits[person];
        gait.acceleration = (velocity - world.bodies.velocity[person]) / seconds;
        gait.lastHeading = gait.heading;
        gait.heading = nextHeading(gait, world.stances[person], velocity);
        world.bodies.velocity[person] = velocity;
    });
    ++world.steps;
}

} // namespace throng
