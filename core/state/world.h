#pragma once

// All the state of a run. A copy of it is a checkpoint. Stages reach it through an `Access`.

#include "core/collision/contact_solver.h"
#include "core/scene/problem.h"
#include "core/state/car.h"
#include "core/state/flight.h"
#include "core/state/gatherings.h"
#include "core/state/headway.h"
#include "core/state/instinct.h"
#include "core/state/manner.h"
#include "core/state/sources.h"
#include "core/state/task.h"
#include "core/state/time_step.h"
#include "core/steering/giving_way.h"
#include "core/steering/motor.h"
#include "core/steering/patience.h"
#include "core/steering/posture.h"

namespace throng {

/// A push may take someone this much over their maximum speed.
inline constexpr double pushAllowance = 1.05;

/// A walker who has stood still for so many steps is asleep. See sleep.h.
inline constexpr std::uint8_t stepsToSleep = 4;

/// Whose a body is. A source's people hand theirs on when they leave, and leave it vacant till then.
struct Identity {
    static constexpr std::uint32_t noMember = ~0U;

    const Agent* agent = nullptr;
    const Profile* profile = nullptr;
    std::uint32_t member = noMember;           ///< Their number in the cast.
    std::uint64_t group = 0;                   ///< The seed of its label, or 0.
    std::shared_ptr<const Actor> entrant = {}; ///< Holds the agent of a source's person.
    ActorId level = 0;                         ///< The one that they start on.
    std::shared_ptr<const Agent> freed = {}; ///< Holds that of someone who has walked on from a pinned path.

    bool isVacant() const { return agent == nullptr; }

    double mass() const {
        constexpr double usualMassPerRadius = 70 / 0.2;
        return agent->mass.value_or(profile->mass.value_or(usualMassPerRadius * agent->radius));
    }
};

/// What someone's decisions on how to walk draw on.
struct SteeringState {
    Courtesy courtesy;
    Patience patience;
    RandomStream dice{0};
    double maxSpeed = 0;
    double approachSpeed = 0;     ///< The most that the distance left allows.
    float importance = 1;         ///< Of the goal that they are walking to.
    float lane = 0;               ///< For the route to take on.
    float carried = 0;            ///< The speed of the belt that they are on.
    float crowdPace = 1;          ///< The share of their speed that the density at their last look allows.
    std::uint8_t decidedAt = 255; ///< The step, modulo 256.
    bool called = false;          ///< Whether anyone asked for way at their last look.
    bool watchful = false;        ///< Whether they were walking then.
    bool halted = false;          ///< Whether they stand in a file that has come to a stop.

    // Copied from their agent, which would be a cache miss away.
    bool knowsPeople : 1 = false;
    bool reactive : 1 = false;
    bool lively : 1 = false; ///< Whether they have a `Manner`.
};

/// What keeps bodies apart in one step.
struct Contacts {
    std::vector<double> clearOfWallsUntil; ///< The distance walked before which each can touch no wall.
    ContactSolver::Contacts thresholds;    ///< Constraints before doors that shut, lifts and links.

    // By batch.
    std::vector<ContactSolver::Contacts> constraints;
    std::vector<ContactSolver::Contacts> meetings; ///< Of two who are about to touch.

    ContactSolver solver;
};

/// Memory that the stages reuse from step to step. No result depends on what it held, so a copy starts empty.
struct Workspace {
    Workspace() = default;
    Workspace(const Workspace&) {}
    Workspace& operator=(const Workspace&) = delete;

    std::vector<BodyIndex> deciding; ///< Those of the steered who think in this step, in order.
    std::vector<BodyIndex> awake;    ///< Those present who are not asleep, in order. See sleep.h.
    CrowdView view;
    Gatherings gatherings;
    std::vector<Vec2> intended; ///< The velocities that people mean to take, and then those that they can.
    Contacts contacts;
};

struct ShutDoor {
    ActorId door = 0;
    PatchIndex level = 0;
    std::vector<Polygon> pieces;
    Box bounds;
    bool forGood = false;
    bool expected = false; ///< Whether it has never been open, so that everyone knows of it.

    bool operator==(const ShutDoor&) const = default;
};

/// A door that has opened, at which those on one side let the others out first.
struct Alighting {
    ActorId door = 0;
    PatchIndex level = 0;
    Vec2 outward;
    double until = 0;
};

struct Doors {
    std::vector<ShutDoor> shut;  ///< In order of their ids.
    std::vector<ActorId> unlaid; ///< Those that have opened or shut since the maps were made.
    std::int64_t nextLaying = 0; ///< The step until which those can wait, if nobody comes near.
    std::vector<Alighting> alighting;
    SharedMap eventualMap; ///< With only those that are shut for good, for finding the door to wait at.
    SharedMap expectedMap; ///< With only those that everyone knows of.

    /// Null if it is open.
    const ShutDoor* find(ActorId door) const {
        const auto found = std::ranges::lower_bound(shut, door, {}, &ShutDoor::door);
        return found != shut.end() && found->door == door ? &*found : nullptr;
    }
};

class QueueLine;

/// What all queues share. The rest is in people's tickets.
struct Queues {
    std::vector<std::shared_ptr<const QueueLine>> lines; ///< By `Service::line`; null until one is needed.
    SharedMap roundRopes;      ///< With the heads of roped queues closed. Null until it is needed.
    bool anySeated = false;    ///< Or still slimmed, as they may be after an edit has removed the seats.
    bool anyOnBench = false;   ///< Whether anyone has ever sat on one.
    std::uint32_t tickets = 0; ///< How many have been given out.
    std::vector<std::pair<std::int32_t, float>> byGoal; ///< Walkers' goal keys and distances, in order.
    std::vector<std::pair<std::int32_t, float>> byBody; ///< The same.
    std::vector<std::pair<GateIndex, float>>
        byGate; ///< Walkers' gates and their distances to those, in order.
};

/// What is kept by body, and starts afresh when a body is given to someone.
struct BodyStates {
    std::vector<Task> tasks;
    std::vector<Route> routes;
    std::vector<Stance> stances;
    std::vector<Request> requests;
    std::vector<SteeringState> steering;
    std::vector<Instinct> instincts;
    std::vector<Motor> motors;
    std::vector<Watch> watches;
    std::vector<Posture> postures;
    std::vector<std::uint8_t> alert; ///< 1 for those who decide in the next step, even out of turn.
    std::vector<std::uint8_t> dozes; ///< So many turns go by between two of their decisions.
    std::vector<std::uint8_t> still; ///< The steps for which they have not stirred, up to `stepsToSleep`.

    void forEachArray(auto visit) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l] = *this; // this does not compile if it misses one
        [&](auto&... arrays) { (visit(arrays), ...); }(a, b, c, d, e, f, g, h, i, j, k, l);
    }
};

/// A scene as the user has it, where the run is of another that was staged from it.
struct Script {
    Scene scene;
    std::vector<Problem> problems; ///< Of the staging.
};

struct World : BodyStates {
    std::shared_ptr<const Script> script; ///< Null if the scene runs as it is.
    std::shared_ptr<const CompiledScene> compiled;
    std::shared_ptr<const Cast> cast = std::make_shared<const Cast>();
    SharedMap map;          ///< With the doors that are shut, and the fallen.
    std::int64_t steps = 0; ///< Those of the pre-roll too.
    std::int64_t preRollSteps = 0;
    std::uint64_t impacts = 0;
    std::vector<Impact> lastImpacts; ///< Those of the last step.

    Bodies bodies;
    std::vector<Identity> identities; ///< By body.
    std::vector<Manner> manners;      ///< By body, up to the last who has been lively.

    std::vector<BodyIndex> present; ///< In order, as are the next four.
    std::vector<BodyIndex> steered; ///< Those present whose drive is that.
    std::vector<BodyIndex> walkers; ///< Those of them who do not glide.
    std::vector<BodyIndex> pinned;  ///< Those present who follow a path.
    std::vector<BodyIndex> due;
    std::vector<std::pair<std::uint64_t, BodyIndex>> friends; ///< Group keys and members, in order.

    std::vector<Problem> incidents; ///< Bad starts, and whom the pinned have trapped.
    Orders orders;                  ///< The last that have sounded.
    Sources sources;
    Doors doors;
    std::vector<Car> cars; ///< In the order of the building's shafts.
    Queues queues;
    Flight flight;
    Creatures creatures;
    Headway headway;
    Workspace work;

    /// Makes all the arrays by body this long.
    void resize(std::size_t count);

    /// Leaves a body as if nobody had had it, but for its identity and its physical state.
    void clear(BodyIndex body);
};

} // namespace throng
