#pragma once

#include "core/state/agenda.h"
#include "core/state/compiled_scene.h"
#include "core/state/task_parts.h"

namespace throng {

/// What one person is about, as a state machine:
///
///     Due --enter--> Idle --setOut--> Walking --reachGoal--> AtGoal --exit--> Gone
///                     ^                 |  |                    |
///                     +------stand------+  +--loseRoute--> NoRoute
///
/// `setOut` also leads from any state of someone present to Walking, `dropGoal` to Idle, and `exit` and
/// `vanish` to Gone.
class Task {
public:
    enum State : std::uint8_t {
        Due,     ///< Yet to enter.
        Idle,    ///< Keeps a place short of any goal: has none, queues, or waits for someone to enter.
        Walking, ///< To the current goal.
        AtGoal,  ///< Keeps a place there.
        NoRoute, ///< Keeps a place, as the current goal is out of reach.
        Gone,
    };

    bool is(State state) const { return _state == state; }
    bool isPresent() const { return _state != Due && _state != Gone; }
    bool keepsPlace() const { return _state == Idle || _state == AtGoal || _state == NoRoute; }

    bool isAimless() const { return _state == Idle && agenda.toDo.empty(); }

    /// Whether they have got to their last goal. One who follows a person has, and still walks.
    bool hasArrived() const { return _hasArrived; }

    /// Whether they are to choose the goal of their current entry anew, at their next decision.
    bool needsGoal() const { return _needsGoal; }

    /// Whether a queue, a seat or a door says where they stand, and not the gathering at their goal.
    bool isPlacedByQueueOrDoor() const {
        return ticket.state != Ticket::State::None || way.doorstep != Doorstep::None;
    }

    void enter(Vec2 place, std::int64_t step);
    void setOut(const Target& goal);

    /// Their wait there ends at that step.
    void reachGoal(std::int64_t waitsUntil);

    /// For someone whose last goal is a person who walks on.
    void catchUp() { _hasArrived = true; }

    /// Makes this the place that they keep. It changes no state but Walking.
    void stand(Vec2 place, PatchIndex patch);

    void loseRoute();

    /// Gives up their turn, seat and appointment, as when they have to flee. The goal stays.
    void interrupt();

    /// Sets `needsGoal`.
    void reconsider() { _needsGoal = true; }

    /// Forgets all about the current goal.
    void dropGoal();

    /// Leaves the scene by an exit, or at the end of a path.
    void exit();

    /// Is taken out of the run.
    void vanish() { _state = Gone; }

    Target target; ///< The current goal.
    GoalVisit visit;
    Way way;
    Stay stay;
    Ticket ticket;
    Rare<Sitting> sitting;
    Agenda agenda;
    Log log;
    GroupState group;

private:
    State _state = Due;
    bool _hasArrived = false;
    bool _needsGoal = true;
};

} // namespace throng
