#pragma once

// All the state of a run. A copy of it is a checkpoint.

#include "core/collision/contact_solver.h"
#include "core/navigation/stranger.h"
#include "core/scene/problem.h"
#include "core/simulation/flight.h"
#include "core/simulation/instinct.h"
#include "core/simulation/script.h"
#include "core/simulation/simulation.h"
#include "core/steering/crowd_view.h"
#include "core/steering/giving_way.h"
#include "core/steering/patience.h"
#include "core/steering/pd_controller.h"

namespace throng {

/// A push may take someone this much over their maximum speed.
inline constexpr double pushAllowance = 1.05;

/// Someone who has been driven from their place this often gives up.
inline constexpr int mostEvictions = 2;

inline std::int64_t stepsIn(double seconds) {
    return static_cast<std::int64_t>(std::ceil(seconds * Simulation::stepsPerSecond));
}

enum class Phase : std::uint8_t {
    Due,     ///< Yet to enter.
    Walking, ///< To the current goal.
    Staying, ///< At a place, or on the way back to it.
    Gone,
};

/// Whose a body is. A source's people hand theirs on when they leave, and leave it vacant till then.
struct Role {
    const Agent* agent = nullptr;
    const Profile* profile = nullptr;
    std::uint32_t member = 0;           ///< Their number in the cast.
    std::shared_ptr<const Actor> guest; ///< Holds the agent of a source's person.

    bool isVacant() const { return agent == nullptr; }
};

/// Where someone is with their goal stack.
struct Progress {
    Phase phase = Phase::Due;
    bool needsTarget = true;
    bool needsRoute = true;
    bool reached = false;     ///< The current goal.
    bool resting = true;      ///< While staying: whether they are at their place.
    bool unreachable = false; ///< The current goal.
    bool arrived = false;     ///< At the last goal.
    bool stopsThere = false;  ///< Whether they will stay at the current goal, and not just pass it.
    bool evicted =
        false; ///< Whether they are far off their place for the sake of someone returning to theirs.
    std::uint8_t evictions = 0;
    Target target;
    Vec2 place;
    std::optional<Vec2> home; ///< Their own place, while `place` is a refuge.
    Vec2 targetWas;           ///< Where a person who is the goal stood at the last look.
    float beyond = 0;         ///< As the crow flies from the current goal to the last.
    std::int64_t waitsUntil = 0;
    std::int64_t hidesUntil = 0;
    std::int64_t enteredAt = 0;
    std::optional<double> stuckSince;
    std::vector<std::uint32_t> errands; ///< The entries of the stack still to do, top last.
    Stranger stranger;
};

/// How someone is moving.
struct Gait {
    PdController controller;
    Courtesy courtesy;
    Patience patience;
    RandomStream dice{0};
    double maxSpeed = 0;
    double approachSpeed = 0; ///< The most that the distance left allows.
    double importance = 1;    ///< Of the goal that they are walking to.
    Vec2 deviation{1, 0};     ///< The turn from the route to the course.
    Vec2 chosenDeviation{1, 0};
    double lane = 0; ///< For the route to take on.
    Vec2 heading{1, 0};
    Vec2 lastHeading{1, 0};
    Vec2 facing; ///< Where they would look if they stood; null to stay as they are.
    Vec2 acceleration;
    bool knowsPeople = false;
};

/// Those who have settled at one goal.
struct Gathering {
    std::uint32_t count = 0;
    Vec2 sum;

    Vec2 middle() const { return sum / count; }
};

/// Memory that the stages reuse from step to step. It carries nothing over, so a copy starts empty.
struct Workspace {
    Workspace() = default;
    Workspace(const Workspace&) {}
    Workspace& operator=(const Workspace&) = delete;

    CrowdView view;
    std::vector<std::uint32_t> slots; ///< Each person's in the view.
    std::vector<Request> requests;
    std::vector<Vec2> velocities; ///< Those that people mean to take, and then those that they can.
    std::vector<std::vector<ContactSolver::Contact>> contactsByBatch;
    std::vector<ContactSolver::Contact> contacts;
    ContactSolver solver;
    std::vector<Gathering> gatherings; ///< By target key.
};

struct World {
    std::shared_ptr<const Script> script;
    std::shared_ptr<const Cast> cast = std::make_shared<const Cast>();
    Terrain terrain;        ///< With the doors that are shut, and the fallen.
    std::int64_t steps = 0; ///< Those of the pre-roll too.
    std::int64_t preRollSteps = 0;
    std::uint64_t impacts = 0;
    std::vector<Impact> lastImpacts; ///< Those of the last step.

    // By body.
    Bodies bodies;
    std::vector<Role> roles;
    std::vector<Progress> progress;
    std::vector<Route> routes;
    std::vector<Stance> stances;
    std::vector<Request> requests;
    std::vector<Gait> gaits;
    std::vector<Instinct> instincts;

    std::vector<BodyIndex> present; ///< In order, as are the next two.
    std::vector<BodyIndex> steered; ///< Those present whose drive is that.
    std::vector<BodyIndex> due;
    std::vector<std::pair<std::int32_t, float>> queues; ///< Walkers' goal keys and distances, in order.
    std::vector<Problem> badStarts;
    Flight flight;
    Wildlife wildlife;
    Workspace work;

    const CornerGraph& graph() const { return *terrain.graph; }
    const Floor& floor() const { return terrain.graph->floor(); }
    const RoutePlanner& planner() const { return *terrain.planner; }

    const Agent& agentOf(BodyIndex body) const { return *roles[body].agent; }
    const Behaviour& behaviourOf(BodyIndex body) const { return roles[body].profile->behaviour; }
    const CastMember& memberOf(BodyIndex body) const { return (*cast)[roles[body].member]; }

    const Settings& settings() const { return script->scene().settings; }

    double time() const { return static_cast<double>(steps - preRollSteps) / Simulation::stepsPerSecond; }
    Disk diskOf(BodyIndex person) const { return {bodies.position[person], bodies.radius[person]}; }

    /// Whether someone walked on their own account in the last step. Safe to ask of others in any stage.
    bool isUnderway(BodyIndex person) const { return requests[person].leader == person; }

    /// True for each person once in `period` steps, and for few at a time.
    bool isTurnOf(BodyIndex person, std::int64_t period) const { return (steps + person) % period == 0; }
};

} // namespace throng
