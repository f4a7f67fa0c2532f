#pragma once

// All the state of a run. A copy of it is a checkpoint.

#include "core/collision/contact_solver.h"
#include "core/navigation/stranger.h"
#include "core/scene/problem.h"
#include "core/simulation/creatures/instinct.h"
#include "core/simulation/directing/direction.h"
#include "core/simulation/flight.h"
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
    static constexpr std::uint32_t noMember = ~0U;

    const Agent* agent = nullptr;
    const Profile* profile = nullptr;
    std::uint32_t member = noMember;         ///< Their number in the cast.
    std::uint64_t group = 0;                 ///< See `groupKeyOf`.
    std::shared_ptr<const Actor> guest = {}; ///< Holds the agent of a source's person.

    bool isVacant() const { return agent == nullptr; }
};

/// For someone whose only way leads through a door that is shut, and will open.
enum class Doorstep : std::uint8_t { None, Approaching, Waiting };

struct MissedTime {
    ActorId goal = 0;
    double time = 0;
    double arrival = 0;
};

/// Where someone is with their goal stack.
struct Progress {
    Phase phase = Phase::Due;
    Doorstep doorstep = Doorstep::None;
    bool needsTarget = true;
    bool needsRoute = true;
    bool reached = false;     ///< The current goal.
    bool resting = true;      ///< While staying: whether they are at their place.
    bool unreachable = false; ///< The current goal.
    bool arrived = false;     ///< At the last goal.
    bool stopsThere = false;  ///< Whether they will stay at the current goal, and not just pass it.
    bool evicted = false;     ///< Whether they are far off their place for someone who returns to theirs.
    bool facesAsTold = false;
    bool neverServed = false; ///< Whether they queue behind people who will never leave.
    bool trapped = false;     ///< Whether a pinned person has run into them.
    bool follows = false;     ///< Whether a friend chooses the goal for them.
    bool waitsForFriends = false;
    bool inRing = false; ///< Whether they have taken their place among their friends.
    std::uint8_t evictions = 0;
    Pacing pacing;
    double endsAt = infinity; ///< When a cue ends the current entry.
    Target target;
    Ticket ticket;
    std::optional<Vec2> spot; ///< What they walk to instead of the goal: the tail of its queue, or a seat.
    Appointment appointment;
    std::optional<double> stuckSince;
    float beyond = 0; ///< As the crow flies from the current goal to the last.
    float wait = 0;   ///< At the current goal.

    Vec2 place;
    std::optional<Vec2> home; ///< Their own place, while `place` is a refuge.
    Vec2 targetWas;           ///< Where a person who is the goal stood at the last look.
    std::int64_t waitsUntil = 0;
    std::int64_t hidesUntil = 0;
    std::int64_t enteredAt = 0;

    const std::vector<StackEntry>* stack = nullptr;
    std::vector<std::uint32_t> errands; ///< The entries of the stack still to do in this round, top last.

    std::int32_t round = 0;
    std::int32_t rounds = 1; ///< 0 is for ever.
    ActorId orders = 0;      ///< The cue whose stack it is, if not their own.
    double ordersTime = -infinity;
    std::shared_ptr<const MissedTime> missed;
    Stranger stranger;

    bool isOnStage() const { return phase == Phase::Walking || phase == Phase::Staying; }
    bool isOnLastErrand() const { return errands.size() <= 1 && rounds != 0 && round + 1 >= rounds; }

    /// Grows as they work through their stack, and is equal for those on one entry of it.
    std::int64_t stage() const { return (std::int64_t{round} << 32U) - std::ssize(errands); }

    const StackEntry& entry(std::size_t depth = 0) const { return (*stack)[errands.rbegin()[depth]]; }

    /// Whether a queue, a seat or a door says where they stand, and not the gathering at their goal.
    bool isUshered() const { return ticket.state != Ticket::State::None || doorstep != Doorstep::None; }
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
    std::vector<std::pair<std::int32_t, float>> queues;   ///< Walkers' goal keys and distances, in order.
    std::vector<std::pair<std::int32_t, float>> queuedAs; ///< The same by body.
    std::vector<Problem> incidents;                       ///< Bad starts, and whom the pinned have trapped.
    Direction direction;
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
