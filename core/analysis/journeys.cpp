#include "core/analysis/journeys.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"

#include <utility>

namespace throng {
namespace {

/// Those who leave are taken this many metres past their last stride, to cross a line on the exit's edge.
constexpr double followThrough = 0.05;

bool triesToWalk(Activity activity) {
    return activity == Activity::Walking || activity == Activity::GivingWay || activity == Activity::Stuck;
}

bool isAtLeisure(const Pose& pose) {
    return pose.activity == Activity::Standing || pose.activity == Activity::Arrived ||
           pose.activity == Activity::Unreachable || pose.activity == Activity::Waiting ||
           pose.activity == Activity::Seated || pose.activity == Activity::Dead;
}

bool waits(Activity activity, double speed) {
    return activity == Activity::Queueing ||
           (speed < Journeys::waitingSpeed && (triesToWalk(activity) || activity == Activity::Waiting));
}

} // namespace

Journeys::Journeys(const Scene& scene) {
    std::set<ActorId> withSeats;
    for (const Actor& actor : scene.actors) {
        _actors.push_back(actor.id);
        if (const auto* goal = actor.as<Goal>(); goal && goal->seats)
            withSeats.insert(actor.id);
    }
    std::ranges::sort(_actors);
    for (const Actor& actor : scene.actors) {
        const Intent* intent = intentOf(actor);
        const std::vector<StackEntry>* stack = stackOf(actor);
        if (!stack || stack->empty() || (intent && intent->repeat && !intent->rounds))
            continue;
        for (const ActorId goal : stack->back().anyOf)
            if (withSeats.contains(goal))
                _lastSeats.emplace(intent ? actor.id : 0, goal);
    }
}

std::span<const Stride> Journeys::follow(const Frame& frame) {
    _strides.clear();
    _strides.reserve(_tracks.size());
    // The tracks are worked on in place, since a second list would take as much memory as the crowd's gaits.
    std::vector<const Pose*> entering;
    auto track = _tracks.begin();
    auto kept = _tracks.begin();
    for (const Pose& pose : frame.poses) {
        for (; track != _tracks.end() && track->last.member < pose.member; ++track)
            end(*track, frame.time);
        if (track != _tracks.end() && track->last.member == pose.member)
            advance(*kept++ = *track++, pose, frame);
        else
            entering.push_back(&pose);
    }
    for (; track != _tracks.end(); ++track)
        end(*track, frame.time);
    _tracks.erase(kept, _tracks.end());
    _tracks.reserve(frame.poses.size());
    const auto firstNew = std::ssize(_tracks);
    for (const Pose* pose : entering)
        _tracks.push_back(begin(*pose, frame));
    std::ranges::inplace_merge(_tracks, _tracks.begin() + firstNew, {},
                               [](const Track& each) { return each.last.member; });
    _time = frame.time;
    return _strides;
}

Outcomes Journeys::outcomes() const {
    Outcomes outcomes = _outcomes;
    for (const Track& track : _tracks)
        addTo(outcomes, track);
    std::ranges::stable_sort(outcomes.arrivals, {}, &Arrival::time);
    return outcomes;
}

bool Journeys::isAtLastGoal(const Track& track, const Pose& pose) const {
    // Those who sit show as seated, whether they have arrived or will go on.
    return pose.activity == Activity::Arrived ||
           (pose.activity == Activity::Seated &&
            (_lastSeats.contains({track.actor, pose.goal}) || _lastSeats.contains({0, pose.goal})));
}

Journeys::Track Journeys::begin(const Pose& pose, const Frame& frame) {
    ++_outcomes.people;
    const ActorId id = (*frame.cast)[pose.member].id;
    Track track{pose, crowdOf(id) != 0 ? crowdOf(id) : id, pose.position, frame.time};
    if (_time || pose.walked == 0)
        track.setOut = frame.time;
    track.hasArrived = isAtLastGoal(track, pose);
    if (track.hasArrived && track.setOut)
        track.arrival = frame.time;
    return track;
}

void Journeys::advance(Track& track, const Pose& pose, const Frame& frame) {
    const double seconds = frame.time - *_time;
    const double metres = distance(track.last.position, pose.position);
    // Those who have arrived step aside for others, which is no part of their journey.
    const bool isUnderway = !track.hasArrived && !isAtLeisure(pose);
    const bool isWaiting = !track.hasArrived && waits(pose.activity, metres / seconds);
    _strides.push_back({pose.member, isWaiting, false, {track.last.position, pose.position}, metres});
    _outcomes.metres += isUnderway ? metres : 0;
    _outcomes.secondsUnderway += isUnderway ? seconds : 0;
    _outcomes.secondsWaited += isWaiting ? seconds : 0;

    if (!track.hasArrived && isAtLastGoal(track, pose)) {
        track.hasArrived = true;
        track.arrival = frame.time;
    } else if (pose.goal != track.last.goal && !isAtLastGoal(track, pose)) {
        track.hasArrived = false; // a cue or an edit has sent them on
        track.arrival.reset();
    }
    noteTrouble(track, pose, frame);
    track.last = pose;
}

void Journeys::noteTrouble(Track& track, const Pose& pose, const Frame& frame) {
    const auto name = [&] { return (*frame.cast)[pose.member].name; };
    if (track.hasArrived || !triesToWalk(pose.activity) ||
        lengthSquared(pose.position - track.stallPlace) > squared(stallReach)) {
        track.stallPlace = pose.position;
        track.stallsSince = frame.time;
    }
    if (const double stall = frame.time - track.stallsSince;
        stall > std::max(_outcomes.longestStall.size, shortestStall))
        _outcomes.longestStall = {stall, track.stallsSince, pose.position, {name()}};

    if (pose.activity == Activity::Stuck && !std::exchange(track.wasStuck, true))
        _outcomes.stuck.push_back(name());
    if (pose.injuries > track.last.injuries) {
        _outcomes.injuries += static_cast<std::uint64_t>(pose.injuries - track.last.injuries);
        track.wasHurt = true;
    }
}

void Journeys::end(Track& track, double time) {
    const Pose& last = track.last;

    if (std::ranges::binary_search(_actors, track.actor) && last.activity != Activity::Dead) {
        const Vec2 ahead = last.velocity * (time - *_time) + unit(last.velocity) * followThrough;
        _strides.push_back({last.member, false, true, {last.position, last.position + ahead}, 0});
        track.arrival = time;
    }
    addTo(_outcomes, track);
}

void Journeys::addTo(Outcomes& outcomes, const Track& track) {
    if (track.arrival)
        outcomes.arrivals.push_back(
            {*track.arrival, track.setOut ? std::optional(*track.arrival - *track.setOut) : std::nullopt});
    if (track.wasHurt)
        ++(track.last.activity == Activity::Dead ? outcomes.dead : outcomes.injured);
}

} // namespace throng
