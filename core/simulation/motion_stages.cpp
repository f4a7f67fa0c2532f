// The stages that deal with bodies: sorting them into the grid, keeping them apart and moving them.

#include "core/simulation/parallel.h"
#include "core/simulation/stages.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

constexpr double seconds = Simulation::stepSeconds;
constexpr double fastestTurn = toRadians(500);
constexpr double fastestTurnOnTheSpot = toRadians(180);

/// The angle that someone turns by in this step. Slow steps are shuffles, in which they keep facing their
/// way.
double turnOf(const Gait& gait, const Stance& stance, Vec2 velocity) {
    const double speed = length(velocity);
    const bool standing = stance.wish == Vec2{};
    if (standing && gait.facing != Vec2{} && speed < 0.3)
        return std::clamp(wrapped(angleOf(gait.facing) - gait.heading) * 0.25,
                          -fastestTurnOnTheSpot * seconds, fastestTurnOnTheSpot * seconds);
    const double underway = std::clamp((speed - (standing ? 0.3 : 0.02)) / 0.4, 0.0, 1.0);
    if (underway == 0)
        return 0;
    const double error = wrapped(angleOf(velocity * speed + stance.wish * 0.25) - gait.heading);
    const double limit = fastestTurn * underway * seconds;
    return std::clamp(error * 0.4, -limit, limit);
}

} // namespace

void survey(World& world) {
    CrowdView& view = world.work.view;
    view.grid.sort(world.bodies.position, world.present);
    view.resize(world.present.size());
    forEachBatch(world.present.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t slot = first; slot < end; ++slot) {
            const BodyIndex person = view.grid.order()[slot];
            const Stance& stance = world.stances[person];
            view.x[slot] = CrowdView::fixed(world.bodies.position[person].x);
            view.y[slot] = CrowdView::fixed(world.bodies.position[person].y);
            view.velocityX[slot] = static_cast<float>(world.bodies.velocity[person].x);
            view.velocityY[slot] = static_cast<float>(world.bodies.velocity[person].y);
            view.wishX[slot] = static_cast<float>(stance.wish.x);
            view.wishY[slot] = static_cast<float>(stance.wish.y);
            view.radius[slot] = static_cast<float>(world.bodies.radius[person]);
        }
    });
    world.work.gatherings.assign(world.script->targetCount(), {});
    for (const BodyIndex person : world.present)
        if (const Stance& stance = world.stances[person]; stance.settled && stance.goal >= 0) {
            ++world.work.gatherings[stance.goal].count;
            world.work.gatherings[stance.goal].sum += world.bodies.position[person];
        }
}

void collide(World& world) {
    Workspace& work = world.work;
    work.contacts.clear();
    for (const auto& batch : work.contactsByBatch)
        work.contacts.insert(work.contacts.end(), batch.begin(), batch.end());
    world.impacts += work.solver.resolve(world.bodies, work.contacts, seconds, work.velocities);
}

void move(World& world) {
    forEachInParallel(world.present, [&](BodyIndex person) {
        const Vec2 velocity = world.work.velocities[person];
        Gait& gait = world.gaits[person];
        gait.acceleration = (velocity - world.bodies.velocity[person]) / seconds;
        gait.lastTurn = turnOf(gait, world.stances[person], velocity);
        if (std::abs(gait.lastTurn) < 1e-5)
            gait.lastTurn = 0;
        gait.heading = wrapped(gait.heading + gait.lastTurn);
        world.bodies.velocity[person] = velocity;
        world.bodies.position[person] += velocity * seconds;
    });
    ++world.steps;
}

} // namespace throng
