#include "core/tasks/offstage.h"

#include "core/scene/crowd_members.h"
#include "core/state/whereabouts.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>

namespace throng {
namespace {

/// In metres: nobody walks further than this to get out of view.
constexpr int longestWalkOff = 30;

/// A spot straight on, or else to one side, which stays out of view for as long as they need to get there.
std::optional<Vec2> hideoutOf(TaskReader world, BodyIndex body) {
    const PatchIndex patch = world.patchOf(body);
    const Floor& floor = world.map()->closedFloorOf(patch);
    const Disk walker = world.diskOf(body);
    const Camera& camera = *world.compiled()->mainCamera()->as<Camera>();
    const Vec2 ahead = unit(world.velocityOf(body), world.postureOf(body).heading);
    std::optional<Vec2> best;
    double least = infinity;
    for (int turn = -8; turn <= 8 && floor.isFree(walker.centre); ++turn) {
        const Vec2 direction = rotated(ahead, directionAt(0.3 * turn));
        const double penalty = 1 + 0.1 * turn * turn;
        for (int halves = 1; halves <= 2 * longestWalkOff && halves * penalty < least; ++halves) {
            const Vec2 spot = walker.centre + direction * (halves / 2.0);
            if (!floor.hasRoom(spot, walker.radius) || !floor.isOpen(walker.centre, spot, walker.width()))
                break;
            const Viewpoint view = viewpointIn(world, camera, halves / 2.0 / world.steeringOf(body).maxSpeed);
            if (world.compiled()->occluders().shows(view, camera.aspect,
                                                    {spot, world.building().heightAt(patch, spot)}))
                continue;
            // They would slow down for the spot itself.
            const Vec2 further = spot + direction * 1.5;
            best = floor.hasRoom(further, walker.radius) && floor.isOpen(spot, further, walker.width())
                       ? further
                       : spot;
            least = halves * penalty;
        }
    }
    return best;
}

void noteInView(TaskReader::With<Findings> world, BodyIndex body, ActorId culprit, std::string_view verb) {
    const auto isNoted = [&](const Problem& problem) {
        return problem.kind == Problem::Kind::InView && problem.actor == culprit;
    };
    if (std::ranges::any_of(world.incidents(), isNoted) || !isOnScreen(world, body))
        return;
    world.incidents().push_back(
        {Problem::Kind::InView,
         fmt::format("\"{}\" {} in view of \"{}\" at frame {:.0f}", world.memberOf(body).name, verb,
                     world.compiled()->mainCamera()->name,
                     std::ceil(world.time() * world.settings().frameRate)),
         culprit, world.positionOf(body), std::nullopt, world.time(), levelIdOf(world, body)});
}

} // namespace

Viewpoint viewpointIn(Situation world, const Camera& camera, double seconds) {
    const BodyIndex followed = camera.follows != 0 ? world.compiled()->bodyOf(camera.follows) : nobody;
    const bool isThere = followed != nobody && !std::ranges::binary_search(world.due(), followed);
    return viewpointAt(camera, world.time() + seconds,
                       isThere ? std::optional(Vec3d{world.positionOf(followed), world.heightOf(followed)})
                               : std::nullopt);
}

bool isOnScreen(Situation world, const Vec3d& feet) {
    const Actor* main = world.compiled()->mainCamera();
    return main != nullptr && world.time() > 0 &&
           world.compiled()->occluders().shows(viewpointIn(world, *main->as<Camera>()),
                                               main->as<Camera>()->aspect, feet);
}

bool isOnScreen(Situation world, BodyIndex body) {
    return isOnScreen(world, {world.positionOf(body), world.heightOf(body)});
}

bool headOffstage(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    const std::optional<Vec2> hideout = task.target.service < 0 && !world.glides(body) &&
                                                world.patchOf(body) == task.target.patch &&
                                                isOnScreen(world, body)
                                            ? hideoutOf(world, body)
                                            : std::nullopt;
    if (!hideout)
        return false;
    task.way.spot.edit() = *hideout;
    task.way.isLeaving = task.way.needsRoute = true;
    world.steeringOf(body).patience.forgetRecord();
    return true;
}

void noteAppearances(TaskReader::With<Findings> world) {
    if (world.compiled()->mainCamera() == nullptr)
        return;
    for (const BodyIndex body : world.present()) {
        const Agent& agent = world.agentOf(body);
        if (agent.path.empty() ? world.taskOf(body).log.enteredAt == world.steps()
                               : stepsIn(agent.path.start() - sameMoment) ==
                                     std::llround(world.time() * TimeStep::perSecond))
            noteInView(world, body, ownerOf(agent.standsFor != 0 ? agent.standsFor : world.memberOf(body).id),
                       "appears");
    }
}

void noteVanishings(TaskReader::With<Findings> world) {
    if (world.compiled()->mainCamera() == nullptr)
        return;
    for (const BodyIndex body : world.present())
        if (world.stanceOf(body).gone) {
            const ActorId exit = world.isPinned(body) ? world.agentOf(body).path.stateAt(world.time()).goal
                                                      : world.taskOf(body).target.id;
            noteInView(world, body, exit != 0 ? exit : world.memberOf(body).id, "vanishes");
        }
}

} // namespace throng
