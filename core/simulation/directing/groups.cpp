#include "core/simulation/directing/groups.h"

#include "core/simulation/directing/formation.h"
#include "core/simulation/itinerary.h"
#include "core/simulation/staying.h"
#include "geometry/portable_math.h"

#include <utility>

namespace throng {
namespace {

using People = std::vector<BodyIndex>;

/// Someone stops for a friend who is further behind than the first distance, until they are within the
/// second.
constexpr double lostFriend = 4;
constexpr double foundFriend = 2.2;

bool isFree(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    return !world.instincts[person].inCharge && !progress.needsTarget && !progress.unreachable &&
           !progress.stuckSince && !progress.neverServed && progress.phase != Phase::Gone;
}

bool haveSameStack(const Progress& one, const Progress& other) {
    return one.orders->cue == other.orders->cue && (one.stack == other.stack || *one.stack == *other.stack);
}

/// Those on one entry of a stack all take the goal of the one who is furthest with it.
void agreeOnGoals(World& world, const People& members) {
    const auto commitment = [&](BodyIndex person) {
        const Progress& progress = world.progress[person];
        return progress.reached ? 2 : progress.ticket.state > Ticket::State::Coming ? 1 : 0;
    };
    for (const BodyIndex person : members) {
        Progress& progress = world.progress[person];
        BodyIndex leader = nobody;
        for (const BodyIndex other : members)
            if (const Progress& theirs = world.progress[other];
                theirs.stage() == progress.stage() && theirs.target.goal != nullptr &&
                haveSameStack(progress, theirs) &&
                (leader == nobody || commitment(other) > commitment(leader)))
                leader = other;
        progress.follows = leader != nobody && leader != person;
        if (progress.follows && commitment(person) == 0 &&
            progress.target.id != world.progress[leader].target.id)
            walkTo(world, person, world.progress[leader].target);
    }
}

/// How far behind someone their hindmost friend is.
double lagBehind(const World& world, BodyIndex person, const People& members) {
    const Progress& progress = world.progress[person];
    double lag = 0;
    for (const BodyIndex other : members) {
        const Progress& theirs = world.progress[other];
        const double apart = distance(world.bodies.position[person], world.bodies.position[other]);
        if (theirs.stage() < progress.stage() && haveSameStack(progress, theirs))
            lag = std::max(lag, theirs.phase == Phase::Walking ? apart : apart + foundFriend);
        else if (theirs.target.id == progress.target.id && theirs.phase == Phase::Walking)
            lag = std::max(lag,
                           std::min<double>(apart, world.stances[other].toGo - world.stances[person].toGo));
    }
    return lag;
}

void waitForStragglers(World& world, const People& members) {
    for (const BodyIndex person : members) {
        Progress& progress = world.progress[person];
        const double lag = progress.phase == Phase::Walking && progress.ticket.state != Ticket::State::Called
                               ? lagBehind(world, person, members)
                               : 0;
        // Nobody stops in a doorway, or at the counter where the friend is next.
        const Vec2 position = world.bodies.position[person];
        progress.waitsForFriends = progress.waitsForFriends
                                       ? lag > foundFriend
                                       : lag > lostFriend && progress.appointment->goal == 0 &&
                                             distance(position, progress.place) > 2.5 &&
                                             hasRoomAbreast(world, person, 1.7);
        progress.pacing.halts = progress.waitsForFriends;
    }
}

/// The free place nearest to someone in a ring that a friend stands in.
std::optional<Vec2> placeInRing(const World& world, BodyIndex person, const People& standing,
                                std::size_t size) {
    const Progress& first = world.progress[standing.front()];
    const double radius = world.bodies.radius[person];
    const double ring = std::max(radius + 0.25, static_cast<double>(size) * (2 * radius + 0.3) / (2 * pi));
    const Vec2 inward = unit(first.target.bounds.centre - first.place, {1, 0});
    std::optional<Vec2> best;
    const Vec2 position = world.bodies.position[person];
    for (std::size_t slot = 1; slot < size; ++slot) {
        const Vec2 place = first.place + (inward - rotated(inward, directionAt(2 * pi * slot / size))) * ring;
        const auto isOn = [&](BodyIndex other) {
            return distance(world.progress[other].place, place) < 2 * radius + 0.1;
        };
        if (std::ranges::none_of(standing, isOn) && world.floor().hasRoom(place, radius + 0.05) &&
            world.floor().isOpen(first.place, place, 2 * radius) &&
            (!best || distance(position, place) < distance(position, *best)))
            best = place;
    }
    return best;
}

/// Those who stay at one goal stand in a ring, face each other and leave together.
void standTogether(World& world, const People& members) {
    for (const BodyIndex person : members) {
        Progress& progress = world.progress[person];
        if (!progress.reached)
            continue;
        People standing;
        Vec2 toward;
        for (const BodyIndex other : members) {
            const Progress& theirs = world.progress[other];
            if (other == person || !theirs.reached || theirs.target.id != progress.target.id)
                continue;
            if (theirs.inRing)
                standing.push_back(other);
            if (distance(theirs.place, progress.place) < 3)
                toward += theirs.place - progress.place;
            if (theirs.stage() == progress.stage() && haveSameStack(progress, theirs))
                progress.waitsUntil = std::max(progress.waitsUntil, theirs.waitsUntil);
        }
        if (!std::exchange(progress.inRing, true) && progress.target.region && !standing.empty() &&
            progress.ticket.place < 0)
            if (const auto place = placeInRing(world, person, standing, members.size()))
                goToPlace(world, person, *place);
        if (!progress.facesAsTold && progress.ticket.place < 0 && toward != Vec2{})
            world.postures[person].facing = unit(toward);
    }
}

void keepTogether(World& world, const People& members) {
    agreeOnGoals(world, members);
    waitForStragglers(world, members);
    standTogether(world, members);
    People walking = members;
    std::erase_if(walking, [&](BodyIndex person) {
        const Progress& progress = world.progress[person];
        return progress.phase != Phase::Walking || progress.needsRoute || progress.waitsForFriends ||
               progress.doorstep != Doorstep::None || progress.ticket.state == Ticket::State::Called;
    });
    while (walking.size() > 1) {
        const ActorId goal = world.progress[walking.front()].target.id;
        const auto rest = std::stable_partition(walking.begin(), walking.end(), [&](BodyIndex person) {
            return world.progress[person].target.id == goal;
        });
        walkInFormation(world, {walking.begin(), rest});
        walking.erase(walking.begin(), rest);
    }
}

} // namespace

std::uint64_t groupKeyOf(std::string_view label) {
    std::uint64_t key = 0;
    for (const char letter : label)
        key = RandomStream(key, static_cast<unsigned char>(letter)).bits();
    return key;
}

void listGroups(World& world) {
    auto& friends = world.direction.friends;
    friends.clear();
    for (const BodyIndex person : world.steered)
        if (const Role& role = world.roles[person];
            role.group != 0 && role.profile->behaviour.locomotion == Locomotion::Walks)
            friends.emplace_back(role.group, person);
    std::ranges::sort(friends);
}

Group groupOf(const World& world, BodyIndex person) {
    const auto& friends = world.direction.friends;
    const std::uint64_t key = world.roles[person].group;
    return {std::ranges::lower_bound(friends, key, {}, &Group::value_type::first),
            std::ranges::upper_bound(friends, key, {}, &Group::value_type::first)};
}

void keepGroupsTogether(World& world) {
    // A label on a whole crowd makes many small groups, as a coach party does.
    constexpr std::size_t largestGroup = 12;
    const auto& friends = world.direction.friends;
    People members;
    for (std::size_t i = 0; i < friends.size(); ++i) {
        if (isFree(world, friends[i].second))
            members.push_back(friends[i].second);
        if (i + 1 < friends.size() && friends[i + 1].first == friends[i].first &&
            members.size() < largestGroup)
            continue;
        keepTogether(world, members);
        members.clear();
    }
}

} // namespace throng
