#include "core/population/walking_on.h"

#include "core/population/assignment.h"
#include "core/state/listing.h"

namespace throng {
namespace {

/// The entry of their stack that the states of their path lead up to.
std::size_t lastEntryOf(const Agent& pinned) {
    const std::vector<StackEntry>& stack = pinned.intent.goals;
    std::size_t entry = 0;
    for (const PathState& state : pinned.path.states())
        for (std::size_t ahead = 0; ahead < stack.size() - (pinned.intent.repeat ? 0 : entry); ++ahead)
            if (std::ranges::count(stack[(entry + ahead) % stack.size()].anyOf, state.goal) > 0) {
                entry = (entry + ahead) % stack.size();
                break;
            }
    return entry;
}

} // namespace

bool hasWalkedOn(Situation world, const Agent& agent) {
    return agent.walksOn && !agent.leavesAtEnd && !agent.path.empty() &&
           world.time() >= agent.path.end() - sameMoment;
}

Agent freedAgentOf(const Agent& pinned) {
    Agent agent = pinned;
    agent.path = {};
    std::vector<StackEntry>& stack = agent.intent.goals;
    const auto done = std::rotate(
        stack.begin(), stack.begin() + static_cast<std::ptrdiff_t>(lastEntryOf(pinned)), stack.end());
    if (!agent.intent.repeat)
        stack.erase(done, stack.end());
    for (StackEntry& entry : stack)
        if (entry.arriveAt <= pinned.path.end())
            entry.arriveAt.reset();
    // They keep to the goal that they have chosen.
    if (const ActorId goal = pinned.path.stateAt(infinity).goal;
        !agent.intent.repeat && !stack.empty() && std::ranges::count(stack.front().anyOf, goal) > 0) {
        stack.front().anyOf = {goal};
        stack.front().weights.clear();
    }
    return agent;
}

void freePins(WorldWriter world) {
    bool anyFreed = false;
    for (const BodyIndex body : world.pinned()) {
        const Agent& agent = world.agentOf(body);
        if (!hasWalkedOn(world, agent))
            continue;
        world.instinctOf(body).injuries = agent.path.stateAt(infinity).injuries;
        assignAgent(world, body, *world.compiled()->personIn(body));
        anyFreed = true;
    }
    if (anyFreed)
        listPeople(world);
}

} // namespace throng
