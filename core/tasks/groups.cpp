#include "core/tasks/groups.h"

#include "core/state/whereabouts.h"
#include "core/tasks/formation.h"
#include "core/tasks/itinerary.h"

namespace throng {
namespace {

using People = std::vector<BodyIndex>;

/// Someone stops for a friend who is further behind than the first distance, until they are within the
/// second.
constexpr double lostFriend = 4;
constexpr double foundFriend = 2.2;

bool isFree(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return !world.instinctOf(body).inCharge && !task.needsGoal() && !task.is(Task::NoRoute) &&
           !task.way.stuckSince && !task.ticket.neverServed && !task.is(Task::Gone);
}

bool haveSameStack(const Task& one, const Task& other) {
    return one.agenda.orders->cue == other.agenda.orders->cue &&
           (one.agenda.stack == other.agenda.stack || *one.agenda.stack == *other.agenda.stack);
}

void followThroughGate(TaskWriter world, BodyIndex body, BodyIndex leader) {
    Way& way = world.taskOf(body).way;
    const GateIndex gate = world.taskOf(leader).way.gate;
    if (gate == noGate || way.gate == noGate || gate == way.gate || way.ride->isCalledIn ||
        world.patchOf(body) != world.patchOf(leader) || distanceBetween(world, body, leader) > lostFriend ||
        !world.isTurnOf(body, stepsIn(0.5)))
        return;
    way.gate = gate;
    way.needsRoute = true;
}

/// Those on one entry of a stack all take the goal of the one who is furthest with it.
void agreeOnGoals(TaskWriter world, const People& members) {
    const auto commitment = [&](BodyIndex body) {
        const Task& task = world.taskOf(body);
        return task.is(Task::AtGoal) ? 2 : task.ticket.state > Ticket::State::Coming ? 1 : 0;
    };
    for (const BodyIndex body : members) {
        Task& task = world.taskOf(body);
        BodyIndex leader = nobody;
        for (const BodyIndex other : members)
            if (const Task& theirs = world.taskOf(other);
                theirs.agenda.stage() == task.agenda.stage() && theirs.target.goal != nullptr &&
                haveSameStack(task, theirs) && (leader == nobody || commitment(other) > commitment(leader)))
                leader = other;
        task.group.follows = leader != nobody && leader != body;
        if (task.group.follows && commitment(body) == 0 && task.target.id != world.taskOf(leader).target.id)
            walkTo(world, body, world.taskOf(leader).target);
        if (task.group.follows)
            followThroughGate(world, body, leader);
    }
}

/// Whether someone is on a link or has to do with a lift, and so would be in the way if they stopped.
bool isInTransit(TaskReader world, BodyIndex body) {
    return world.taskOf(body).way.ride || !world.building().isLevel(world.patchOf(body)) ||
           world.building().shaftAt(world.positionOf(body), world.heightOf(body)) != nullptr;
}

/// How far behind someone their hindmost friend is.
double lagBehind(TaskReader world, BodyIndex body, const People& members) {
    const Task& task = world.taskOf(body);
    double lag = 0;
    for (const BodyIndex other : members) {
        const Task& theirs = world.taskOf(other);
        const double apart = distanceBetween(world, body, other);
        if (theirs.agenda.stage() < task.agenda.stage() && haveSameStack(task, theirs))
            lag = std::max(lag, theirs.is(Task::Walking) ? apart : apart + foundFriend);
        else if (theirs.target.id == task.target.id && theirs.is(Task::Walking) && !theirs.way.ride)
            lag = std::max(lag,
                           std::min<double>(apart, world.stanceOf(other).toGo - world.stanceOf(body).toGo));
    }
    return lag;
}

void waitForStragglers(TaskWriter world, const People& members) {
    for (const BodyIndex body : members) {
        Task& task = world.taskOf(body);
        const double lag =
            task.is(Task::Walking) && task.ticket.state != Ticket::State::Called && !isInTransit(world, body)
                ? lagBehind(world, body, members)
                : 0;
        // Nobody stops in a doorway, or at the counter where the friend is next.
        const Vec2 position = world.positionOf(body);
        task.group.waitsForFriends = task.group.waitsForFriends
                                         ? lag > foundFriend
                                         : lag > lostFriend && task.visit.appointment->goal == 0 &&
                                               distance(position, task.stay.place) > 2.5 &&
                                               hasRoomAbreast(world, body, 1.7);
        task.way.pacing.halts = task.group.waitsForFriends;
    }
}

/// Those who stay together face each other, and leave together.
void standTogether(TaskWriter world, const People& members) {
    const auto stays = [](const Task& task) { return task.is(Task::AtGoal) || task.isAimless(); };
    for (const BodyIndex body : members) {
        Task& task = world.taskOf(body);
        if (!stays(task))
            continue;
        Vec2 toward;
        for (const BodyIndex other : members) {
            const Task& theirs = world.taskOf(other);
            if (other == body || !stays(theirs) || theirs.target.id != task.target.id)
                continue;
            if (distance(theirs.stay.place, task.stay.place) < 3)
                toward += theirs.stay.place - task.stay.place;
            if (theirs.agenda.stage() == task.agenda.stage() && haveSameStack(task, theirs))
                task.visit.waitsUntil = std::max(task.visit.waitsUntil, theirs.visit.waitsUntil);
        }
        if (!task.visit.facesAsTold && task.ticket.place < 0 && toward != Vec2{})
            world.facingOf(body) = unit(toward);
    }
}

void keepTogether(TaskWriter world, const People& members) {
    agreeOnGoals(world, members);
    waitForStragglers(world, members);
    standTogether(world, members);
    People walking = members;
    std::erase_if(walking, [&](BodyIndex body) {
        const Task& task = world.taskOf(body);
        return !task.is(Task::Walking) || task.way.needsRoute || task.group.waitsForFriends ||
               task.way.doorstep != Doorstep::None || task.ticket.state == Ticket::State::Called;
    });
    walkTogether(world, std::move(walking));
}

} // namespace

Group groupOf(TaskReader world, BodyIndex body) {
    const auto& friends = world.friends();
    const std::uint64_t key = world.identityOf(body).group;
    return {std::ranges::lower_bound(friends, key, {}, &Group::value_type::first),
            std::ranges::upper_bound(friends, key, {}, &Group::value_type::first)};
}

void forEachGroup(TaskReader world, const std::function<void(const std::vector<BodyIndex>&)>& visit) {
    // A label on a whole crowd makes many small groups, as a coach party does.
    constexpr std::size_t largestGroup = 12;
    const auto& friends = world.friends();
    People members;
    for (std::size_t i = 0; i < friends.size(); ++i) {
        if (isFree(world, friends[i].second))
            members.push_back(friends[i].second);
        if (i + 1 < friends.size() && friends[i + 1].first == friends[i].first &&
            members.size() < largestGroup)
            continue;
        visit(members);
        members.clear();
    }
}

void keepGroupsTogether(TaskWriter world) {
    forEachGroup(world, [&](const People& members) { keepTogether(world, members); });
}

} // namespace throng
