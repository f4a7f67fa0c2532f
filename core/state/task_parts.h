#pragma once

// The parts of a `Task`. Each has one owner in core/tasks, and only the task's transitions reset it.

#include "core/levels/building.h"
#include "core/navigation/route.h"
#include "core/navigation/stranger.h"
#include "core/state/rare.h"
#include "core/steering/float2.h"

namespace throng {

/// The next time that someone has to keep.
struct Appointment {
    ActorId goal = 0;
    double time = infinity;
    float lengthBeyond = 0; ///< From their current goal to that one.
    float waitsBefore = 0;
    bool tooEarly = false; ///< Whether they stand, so as not to crawl.
};

/// What the current entry of the stack asks of someone. See itinerary.h and timing.h.
struct GoalVisit {
    double endsAt = infinity;    ///< When a cue ends it.
    std::int64_t waitsUntil = 0; ///< The step at which their wait at the goal is over.
    Rare<Appointment> appointment;
    float wait = 0;          ///< In seconds.
    float beyond = 0;        ///< As the crow flies from this goal to the last.
    bool stopsThere = false; ///< Whether they will stay at the goal, and not just pass it.
    bool facesAsTold = false;
};

/// For someone whose way leads through a door that is shut and will open, or that of a lift. See waiting.h.
enum class Doorstep : std::uint8_t { None, Approaching, Waiting };

/// That door.
struct AwaitedDoor {
    ActorId door = 0;
    double beyond = 0;              ///< From it to their goal.
    std::optional<Vec2> place = {}; ///< Where they are to wait, once they are near.
};

/// Someone's trip in a lift, from when they come near it. See lifts.h.
struct Ride {
    std::size_t shaft = 0;
    int from = 0; ///< The indices of two stops.
    int to = 0;
    bool isCalledIn = false; ///< Then their awaited place is in the car.
};

/// What friends and closing doors ask of a walker for one step.
struct Pacing {
    float limit = std::numeric_limits<float>::infinity();
    float sidestep = 0; ///< The slope by which they turn left.
    Float2 leaning;     ///< Added to the direction of their route.
    bool halts = false;
    bool goesFirst = false;
};

/// What someone's route is planned from. See wayfinding.h.
struct Way {
    Rare<Vec2> spot;   ///< What they walk to instead of the goal: the tail of its queue, or a seat.
    Rare<Segment> gap; ///< The one that they go through, as the shortest way is jammed. See detours.h.
    Rare<AwaitedDoor> awaited;
    Rare<Ride> ride;
    Rare<std::vector<ActorId>> doorsSeenShut;
    Rare<Vec2> targetWas; ///< Where a person who is the goal stood at the last look.
    Rare<Stranger> stranger;
    Rare<double> stuckSince;
    Pacing pacing;
    GateIndex gate = noGate; ///< By which they mean to leave their patch. See crossings.h.
    float longestOnward =
        std::numeric_limits<float>::infinity(); ///< The length beyond the last gate that they passed.
    Doorstep doorstep = Doorstep::None;
    bool needsRoute = true;
    bool isLeaving =
        false; ///< Whether they have reached their exit, and walk on out of view. See offstage.h.
};

/// For someone who has left their place for a refuge, to let another pass.
struct Hiding {
    Vec2 home;
    std::int64_t until = 0;
};

/// The place that someone keeps while they are not on their way to a goal: a seat, a place in a queue, or
/// just where they stopped. See staying.h.
struct Stay {
    /// Someone who has been driven from their place this often gives up.
    static constexpr int mostEvictions = 2;

    Vec2 place;
    PatchIndex patch = 0; ///< That of the place, or one beside it.
    Rare<Vec2> claim;     ///< The place that they have been given in a region or a knot. See places.h.
    Rare<Hiding> hiding;
    bool resting = true;  ///< Whether they are at the place, and not on their way back to it.
    bool evicted = false; ///< Whether they are far off it for someone who returns to theirs.
    std::uint8_t evictions = 0;
};

/// Someone's turn at a goal of limited capacity, and the seat that comes with it. See queues.h.
struct Ticket {
    enum class State : std::uint8_t { None, Coming, Queueing, Called };

    State state = State::None;
    bool inLine = false;      ///< Whether they have got to their place in the queue.
    bool shuffling = false;   ///< Whether they are moving up the queue.
    bool roped = false;       ///< Whether the queue has to be entered by its far end.
    bool neverServed = false; ///< Whether they queue behind people who will never leave.
    std::int32_t place = -1;  ///< Which of the goal's they were called to.
    std::uint32_t number = 0; ///< The order of joining.
    float along = 0;          ///< Their distance from the head of the line.
    Float2 toSeat = {};       ///< From where they stand to a seat that lies on a bench.
};

/// For someone who sits, or is still getting up. See sitting.h.
struct Sitting {
    std::optional<Segment> seen;    ///< On a bench: where they are seen, before and after the last step.
    std::int64_t givesWayUntil = 0; ///< The step. They get up only for someone who cannot sidle past.
};

/// How someone stands with their friends. See groups.h.
struct GroupState {
    bool follows = false; ///< Whether a friend chooses the goal for them.
    bool waitsForFriends = false;
};

struct MissedTime {
    ActorId goal = 0;
    double time = 0;
    double arrival = 0;
};

/// What has happened to someone, for frames and reports. The motion does not depend on it.
struct Log {
    std::int64_t enteredAt = 0; ///< The step.
    Rare<MissedTime> missed;
    bool trapped = false; ///< Whether a pinned person has run into them.
    bool hidHero = false; ///< Whether they have come between a camera and its hero.
    bool leftInPreRoll = false;
};

} // namespace throng
