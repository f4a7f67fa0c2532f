#include "core/state/whereabouts.h"
#include <utility>

namespace throng {

ActorId levelIdOf(Situation world, BodyIndex body, double height) {
    const Building& building = world.building();
    if (const Shaft* shaft = building.shaftAt(world.positionOf(body), height))
        return building.storeys()[shaft->stops[shaft->stopNearest(height)].level].id;
    return building.storeys()[building.levelOf(world.patchOf(body), height)].id;
}

ChartIndex chartFor(Situation world, BodyIndex body, PatchIndex patch) {
    const bool walks =
        world.behaviourOf(body).locomotion == Locomotion::Walks || !world.agentOf(body).path.empty();
    return walks || world.map()->isSingle() ? patch : world.map()->closedChartOf(patch);
}

bool isInView(Situation world, BodyIndex body, Vec2 point, PatchIndex patch, double width) {
    return (patch == world.patchOf(body) ||
            patch == world.building().patchUnder(world.patchOf(body), point)) &&
           world.floorOf(body).isOpen(world.positionOf(body), point, width);
}

bool isInView(Situation world, BodyIndex body, BodyIndex other, double width) {
    const auto isInLift = [&](BodyIndex each) {
        return world.building().shaftAt(world.positionOf(each), world.heightOf(each)) != nullptr;
    };
    return isInView(world, body, world.positionOf(other), world.patchOf(other), width) &&
           (areLevel(world.heightOf(body), world.heightOf(other)) || !(isInLift(body) || isInLift(other)));
}

double distanceBetween(Situation world, BodyIndex one, BodyIndex other) {
    return std::sqrt(lengthSquared(world.positionOf(one) - world.positionOf(other)) +
                     squared(world.heightOf(one) - world.heightOf(other)));
}

void enterPatch(Placing world, BodyIndex body, PatchIndex patch) {
    const ChartIndex chart = chartFor(world, body, patch);
    const Linkway* link = world.building().linkOf(patch);
    const auto carried = static_cast<float>(link != nullptr ? link->speed : 0);
    world.bodies().speedLimit[body] += carried - std::exchange(world.steeringOf(body).carried, carried);
    if (std::exchange(world.bodies().chart[body], chart) == chart)
        return;
    // All of these name corners or gaps of the last chart.
    Way& way = world.taskOf(body).way;
    way.needsRoute = true;
    way.gate = noGate;
    way.gap.reset();
    way.stranger.reset();
    world.routeOf(body) = {{}, world.positionOf(body) + world.stanceOf(body).wish * 3};
    world.stanceOf(body).turn = {};
    world.steeringOf(body).lane = 0;
    world.wake(body);
}

void setDown(Placing world, BodyIndex body, Vec2 place, PatchIndex patch) {
    if (chartFor(world, body, patch) == patch)
        patch = world.building().patchUnder(patch, place);
    Stay& stay = world.taskOf(body).stay;
    world.positionOf(body) = stay.place = place;
    world.heightOf(body) = world.bodies().lastHeight[body] = world.building().heightAt(patch, place);
    stay.patch = patch;
    enterPatch(world, body, patch);
}

} // namespace throng
