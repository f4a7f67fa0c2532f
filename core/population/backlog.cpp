#include "core/population/backlog.h"

#include "core/population/sources.h"
#include "core/scene/crowd_members.h"

#include <fmt/format.h>

namespace throng {
namespace {

/// A hold-up of more seconds than this, and than lie between two bursts, is worth telling of.
constexpr double noticeableHoldUp = 10;

/// The number of the first who is not due by now, of those who are not listed yet.
std::size_t firstNotDue(WorldReader world, const Emitter& emitter, const Actor& source) {
    const double latest =
        std::min(world.time() + sameMoment, source.as<Source>()->endTime.value_or(infinity));
    std::size_t low = emitter.next;
    for (std::size_t high = std::size_t{UINT32_MAX} + 1; low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        const std::optional<Actor> entrant = entrantOf(source, world.compiled()->scene(), middle);
        if (entrant && dueTimeOf(*entrant, emitter) <= latest)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

std::size_t backlogOf(WorldReader world, const Emitter& emitter, const Actor& source) {
    std::size_t count = 0;
    for (const Entrant& entrant : emitter.listed) {
        if (dueTimeOf(*entrant.actor, emitter) > world.time() + sameMoment)
            return count;
        count += entrant.standIn == nullptr ? 1 : 0;
    }
    const std::size_t end = firstNotDue(world, emitter, source);
    const auto isUnlisted = [&](std::size_t number) { return number >= emitter.next && number < end; };
    count += end - emitter.next - std::ranges::count_if(source.as<Source>()->omitted, isUnlisted);
    for (const auto& entry : world.compiled()->standIns())
        if (crowdOf(entry.first) == source.id && isUnlisted(numberOf(entry.first)) &&
            !isOmitted(entry.first, source))
            --count;
    return count;
}

std::string waitingText(std::size_t count) {
    return fmt::format("{} {} still waiting to enter", count, count == 1 ? "person is" : "people are");
}

std::optional<std::string> troubleOf(WorldReader world, const Emitter& emitter, const Actor& source,
                                     bool isOver) {
    const Source& plan = *source.as<Source>();
    const std::size_t backlog = backlogOf(world, emitter, source);
    const std::string waiting = backlog > 0 ? "; " + waitingText(backlog) : "";
    if (emitter.choked)
        return "has no room for more, as nobody leaves its region" + waiting;
    if (emitter.longestHoldUp > std::max(noticeableHoldUp, plan.burst * plan.groupSize / plan.rate))
        return fmt::format("has no room for {:g} people a second, so they enter up to {:.0f} s late{}",
                           plan.rate, emitter.longestHoldUp, waiting);
    if (isOver && backlog > 0)
        return "has not had room for everyone yet" + waiting;
    return std::nullopt;
}

} // namespace

std::size_t waitingToEnter(WorldReader world) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < world.sources().emitters.size(); ++i)
        count += backlogOf(world, world.sources().emitters[i], *world.compiled()->sources()[i]);
    return count;
}

void addBacklogs(WorldReader world, bool isOver, std::vector<Problem>& problems) {
    for (std::size_t i = 0; i < world.sources().emitters.size(); ++i) {
        const Actor& source = *world.compiled()->sources()[i];
        const Source& plan = *source.as<Source>();
        const auto tell = [&](Problem::Kind kind, const std::string& trouble) {
            problems.push_back({kind, fmt::format("the source \"{}\" {}", source.name, trouble), source.id,
                                boundsOf(std::span(plan.region.outline)).centre(), std::nullopt, std::nullopt, source.level});
        };
        if (!hasAnyRoom(*world.compiled(), source))
            tell(Problem::Kind::BadStart, "has no room for anyone, being in an obstacle or outside the area");
        else if (const auto trouble = troubleOf(world, world.sources().emitters[i], source, isOver))
            tell(Problem::Kind::Backlog, *trouble);
    }
}

} // namespace throng
