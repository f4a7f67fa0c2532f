#include "core/analysis/journeys.h"

#include "core/simulation/simulation.h"

#include <utility>

namespace throng {
namespace {

bool isAtLeisure(const Pose& pose) {
    return pose.activity == Activity::Standing || pose.activity == Activity::Unreachable ||
           pose.activity == Activity::Waiting || pose.activity == Activity::Seated ||
           pose.activity == Activity::Dead;
}

} // namespace

void Journeys::Pace::add(const Pose& pose) {
    // Those who have arrived step aside for others, which is no part of their journey.
    if (!pose.arrived && !isAtLeisure(pose)) {
        ++underway;
        speeds += length(pose.velocity);
    }
    waiting += waits(pose) ? 1 : 0;
}

void Journeys::follow(const Frame& frame) {
    Pace pace;
    for (const Pose& pose : frame.poses)
        pace.add(pose);
    if (_cast) {
        const double asBefore = frame.time - likelyTimeBefore(frame);
        spend(_pace, asBefore);
        spend(pace, frame.time - _time - asBefore);
    }
    _tracks.update(
        frame, [&](const Pose& pose) { return begin(pose, frame); },
        [&](const Track& track) { end(track, frame); },
        [&](Track& track, const Pose& pose) { advance(track, pose, frame); });
    _pace = pace;
    _time = frame.time;
    _cast = frame.cast;
}

Outcomes Journeys::outcomes() const {
    Outcomes outcomes = _outcomes;
    for (const Track& track : _tracks.entries())
        addTo(outcomes, track);
    std::ranges::stable_sort(outcomes.arrivals, {}, &Arrival::time);
    return outcomes;
}

void Journeys::spend(const Pace& pace, double seconds) {
    _outcomes.metres += pace.speeds * seconds;
    _outcomes.secondsUnderway += pace.underway * seconds;
    _outcomes.secondsWaited += pace.waiting * seconds;
}

/// Of something that this frame is the first to show: the middle of the steps since the last.
double Journeys::likelyTimeBefore(const Frame& frame) const {
    const double passedOver = _cast ? std::round((frame.time - _time) * Simulation::stepsPerSecond) - 1 : 0;
    return frame.time - passedOver * Simulation::stepSeconds / 2;
}

Journeys::Track Journeys::begin(const Pose& pose, const Frame& frame) {
    ++_outcomes.people;
    const double setOut = _cast || pose.walked == 0 ? likelyTimeBefore(frame) : unseen;
    // Whatever the pre-roll has done to someone counts from time 0, as it does in the report.
    const bool isWholeRun = _cast || frame.time == 0;
    const double arrival = isWholeRun ? likelyTimeBefore(frame) : setOut;
    return {.member = pose.member,
            .injuries = pose.injuries,
            .goal = pose.goal,
            .stallPlace = pose.position,
            .stallsSince = frame.time,
            .setOut = setOut,
            .arrival = pose.arrived ? std::optional(arrival) : std::nullopt,
            .hasArrived = pose.arrived,
            .isDead = pose.activity == Activity::Dead,
            .wasHurt = isWholeRun && pose.injuries > 0};
}

void Journeys::advance(Track& track, const Pose& pose, const Frame& frame) {
    if (pose.goal != track.goal) // a cue or an edit may have sent them on
        track.arrival.reset();
    if (pose.arrived && !track.arrival)
        track.arrival = likelyTimeBefore(frame);
    track.hasArrived = pose.arrived;
    track.goal = pose.goal;
    noteTrouble(track, pose, frame);
}

void Journeys::noteTrouble(Track& track, const Pose& pose, const Frame& frame) {
    const auto name = [&] { return (*frame.cast)[pose.member].name; };
    if (track.hasArrived || !triesToWalk(pose) ||
        lengthSquared(pose.position - track.stallPlace) > squared(stallReach)) {
        track.stallPlace = pose.position;
        track.stallsSince = frame.time;
    }
    if (const double stall = frame.time - track.stallsSince;
        stall > std::max(_outcomes.longestStall.size, shortestStall) + sameMoment)
        _outcomes.longestStall = {stall, track.stallsSince, pose.position, {name()}, pose.level};

    if (pose.activity == Activity::Stuck && !std::exchange(track.wasStuck, true))
        _outcomes.stuck.push_back(name());
    if (pose.injuries > track.injuries) {
        _outcomes.injuries += static_cast<std::uint64_t>(pose.injuries - track.injuries);
        track.wasHurt = true;
    }
    track.injuries = pose.injuries;
    track.isDead = pose.activity == Activity::Dead;
}

void Journeys::end(Track track, const Frame& frame) {
    // Those whom an edit deletes are no more in the report either.
    track.hasArrived = !track.isDead && _people.has((*_cast)[track.member]);
    track.arrival = likelyTimeBefore(frame);
    addTo(_outcomes, track);
}

void Journeys::addTo(Outcomes& outcomes, const Track& track) {
    if (track.hasArrived && *track.arrival != unseen)
        outcomes.arrivals.push_back({*track.arrival, track.setOut != unseen
                                                         ? std::optional(*track.arrival - track.setOut)
                                                         : std::nullopt});
    if (track.wasHurt)
        ++(track.isDead ? outcomes.dead : outcomes.injured);
}

} // namespace throng
