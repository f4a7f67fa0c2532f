#include "core/state/task.h"

#include <cassert>

namespace throng {

void Task::enter(Vec2 place, std::int64_t step) {
    assert(is(Due));
    _state = Idle;
    stay.place = place;
    log.enteredAt = step;
}

void Task::setOut(const Target& goal) {
    assert(isPresent());
    _state = Walking;
    _hasArrived = _hasArrived && goal.body != nobody;
    target = goal;
    visit.stopsThere = target.exit ? target.service >= 0 && visit.wait > 0
                                   : agenda.isOnLastEntry() || visit.wait > 0 || visit.endsAt < infinity;
    way.spot.reset();
    way.gap.reset();
    way.doorstep = Doorstep::None;
    way.needsRoute = true;
    way.isLeaving = false;
    way.gate = noGate;
    way.longestOnward = Way{}.longestOnward;
    way.ride.reset();
    stay.hiding.reset();
    ticket = {target.service >= 0 ? Ticket::State::Coming : Ticket::State::None};
    stay.claim.reset();
}

void Task::reachGoal(std::int64_t waitsUntil) {
    assert(is(Walking));
    _state = AtGoal;
    _hasArrived = agenda.isOnLastEntry() && !target.exit;
    visit.waitsUntil = waitsUntil;
    way.stuckSince.reset();
    way.spot.reset();
}

void Task::stand(Vec2 place, PatchIndex patch) {
    assert(isPresent());
    _state = is(Walking) ? Idle : _state;
    stay.place = place;
    stay.patch = patch;
    stay.resting = true;
    way.ride.reset();
}

void Task::loseRoute() {
    assert(is(Walking));
    _state = NoRoute;
    ticket = {};
}

void Task::interrupt() {
    visit.appointment.reset();
    way.spot.reset();
    way.gap.reset();
    way.stuckSince.reset();
    stay.claim.reset();
    way.ride.reset();
    way.doorstep = Doorstep::None;
    ticket = {};
    group.waitsForFriends = false;
}

void Task::dropGoal() {
    assert(isPresent());
    interrupt();
    _state = Idle;
    _hasArrived = _needsGoal = false;
    target = {};
    visit.waitsUntil = 0;
    visit.facesAsTold = false;
    stay.evictions = 0;
    if (way.stranger)
        way.stranger.edit().startAfresh();
}

void Task::exit() {
    interrupt();
    _state = Gone;
    _hasArrived = true;
}

} // namespace throng
