#include "core/population/sources.h"

#include "core/population/assignment.h"
#include "core/population/occupancy.h"
#include "core/scene/crowd_members.h"
#include "core/tasks/eyelines.h"
#include "core/tasks/offstage.h"
#include "core/tasks/pins.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

/// People are put in the cast in batches, since each change to it costs a take some memory.
constexpr double listingSeconds = 10;
constexpr std::size_t longestListing = 1024;

/// The gap that someone wants round them as they enter.
constexpr double elbowRoom = 0.12;

/// If they can, they enter where no passer-by will be within so many seconds.
constexpr double passersNotice = 1.2;

/// A source that is full for so many seconds no longer keeps a run from ending.
constexpr double chokingSeconds = 60;

bool hasMoreToCome(const Emitter& emitter) {
    return !emitter.choked && !(emitter.dry && emitter.listed.empty());
}

bool hasEndTime(WorldReader world, const Emitter& emitter) {
    return sourceWith(*world.compiled(), emitter.source)->as<Source>()->endTime.has_value();
}

/// A spot in the region, and near `beside` if that is given.
std::optional<Vec2> findSpot(const Polygon& region, ChartIndex chart, const Occupancy& occupancy,
                             double radius, std::optional<Vec2> beside, RandomStream& dice, int tries,
                             const SpotTest& allows) {
    const Box bounds = boundsOf(region.outline);
    const int lastResort = beside ? 0 : tries / 2;
    for (int draws = 20 * tries; tries > 0 && draws > 0; --draws) {
        Vec2 spot = beside ? *beside + dice.offset(2 * radius + 0.15, 2 * radius + 0.7) : dice.within(bounds);
        if (!contains(region, spot))
            continue;
        if (tries < lastResort) // it may be too thin to hold anyone
            spot = occupancy.offWalls({{spot, radius + 0.011}, chart});
        if ((tries >= lastResort || isTouching(region, {spot, radius})) &&
            occupancy.isClearOfWalls({{spot, radius + 0.01}, chart}) &&
            occupancy.isClearOfBodies({{spot, radius + elbowRoom}, chart}) && (!allows || allows(spot)))
            return spot;
        --tries;
    }
    return std::nullopt;
}

/// Drops the pages of the cast on which all have left.
void forgetTheGone(WorldReader world, Cast& cast) {
    std::vector<bool> inUse(cast.size() / Cast::pageSize + 1);
    for (BodyIndex body = 0; body < world.bodyCount(); ++body)
        if (const std::uint32_t member = world.identityOf(body).member; member != Identity::noMember)
            inUse[member / Cast::pageSize] = true;
    for (const Emitter& emitter : world.sources().emitters)
        for (const Entrant& entrant : emitter.listed)
            inUse[entrant.member / Cast::pageSize] = true;
    for (std::size_t page = 0; page + 1 < inUse.size(); ++page)
        if (!inUse[page])
            cast.forgetPageOf(page * Cast::pageSize);
}

/// Returns their number in the cast.
std::uint32_t listStandIn(WorldWriter world, BodyIndex body, Cast& cast) {
    if (auto entry = world.sources().unlisted.extract(body))
        world.identityOf(body).member = cast.add(std::move(entry.mapped()));
    return world.identityOf(body).member;
}

void listNext(WorldWriter world, Emitter& emitter, const Actor& source) {
    const Source& plan = *source.as<Source>();
    std::optional<Cast> cast;
    for (; !emitter.dry; ++emitter.next) {
        std::optional<Actor> entrant = entrantOf(source, world.compiled()->scene(), emitter.next);
        emitter.dry = !entrant || dueTimeOf(*entrant, emitter) > plan.endTime.value_or(infinity);
        const bool startsGroup = emitter.next % plan.groupSize == 0;
        if (emitter.dry ||
            dueTimeOf(*entrant, emitter) > world.time() + (cast ? listingSeconds : 0) + sameMoment ||
            (startsGroup && emitter.listed.size() >= longestListing))
            break;
        const Actor* standIn = world.compiled()->standInFor(entrant->id);
        if (standIn == nullptr && isOmitted(entrant->id, source))
            continue;
        if (!cast)
            forgetTheGone(world, cast.emplace(*world.cast()));
        const std::uint32_t member = standIn != nullptr
                                         ? listStandIn(world, world.compiled()->bodyOf(standIn->id), *cast)
                                         : cast->add(castMemberOf(*entrant, world.compiled()->scene()));
        emitter.listed.push_back({std::make_shared<const Actor>(std::move(*entrant)), member, standIn});
    }
    if (cast)
        world.cast() = std::make_shared<const Cast>(std::move(*cast));
}

void vacateBodies(WorldWriter world) {
    std::erase_if(world.sources().entrants, [&](BodyIndex body) {
        if (!world.taskOf(body).is(Task::Gone))
            return false;
        if (world.taskOf(body).hasArrived()) {
            ++world.sources().gone;
            world.sources().goneInjured += world.instinctOf(body).injuries > 0 ? 1 : 0;
        }
        world.identityOf(body) = {};
        world.sources().vacant.push_back(body);
        return true;
    });
}

BodyIndex takeBody(WorldWriter world) {
    std::vector<BodyIndex>& vacant = world.sources().vacant;
    if (vacant.empty()) {
        vacant.push_back(world.bodyCount());
        world.whole().resize(world.bodyCount() + 1);
    }
    const BodyIndex body = world.sources().entrants.emplace_back(vacant.back());
    vacant.pop_back();
    return body;
}

void letIn(WorldWriter world, const Entrant& entrant, Vec2 spot) {
    const BodyIndex body = takeBody(world);
    auto actor = std::make_shared<Actor>(*entrant.actor);
    actor->as<Agent>()->position = spot;
    world.identityOf(body) = {.member = entrant.member, .entrant = actor};
    assignAgent(world, body, *actor);
    enter(world, body);
    // They come from somewhere, and so are already walking.
    if (world.driveOf(body) == Drive::Steered)
        world.velocityOf(body) = world.stanceOf(body).wish * (0.6 * world.steeringOf(body).maxSpeed);
}

/// People enter in order. So a pinned one who had to wait for room holds up the next as they did in the take.
double turnOf(const Entrant& entrant, const Emitter& emitter) {
    const double due = dueTimeOf(*entrant.actor, emitter);
    const Agent* pinned = entrant.standIn != nullptr ? entrant.standIn->as<Agent>() : nullptr;
    if (pinned == nullptr || pinned->path.empty())
        return due;
    if (pinned->intent.startTime > 0)
        return std::max(due, pinned->intent.startTime);
    const double entrance = pinned->path.keys().front().time; // no start time lies in the pre-roll
    return entrance <= 0 ? std::max(due, entrance) : due;
}

/// Nobody enters in a hero's eyeline, nor in view if the source has any part that is not.
SpotTest stagingOf(WorldReader world, const Source& plan, PatchIndex level) {
    if (world.compiled()->mainCamera() == nullptr && world.compiled()->keepers().empty())
        return {};
    const auto feetAt = [world, level](Vec2 spot) {
        return Vec3d{spot, world.building().heightAt(level, spot)};
    };
    const SpotTest isUnseen = [=](Vec2 spot) { return !isOnScreen(world, feetAt(spot)); };
    RandomStream dice(0);
    const Occupancy bare(*world.map(), world.compiled()->largestRadius());
    const bool canHide = findSpot(plan.region, world.map()->closedChartOf(level), bare,
                                  world.compiled()->largestRadius(), {}, dice, 40, isUnseen)
                             .has_value();
    return [=, eyelines = eyelinesIn(world)](Vec2 spot) {
        return !isNearEyeline(eyelines, feetAt(spot)) && (!canHide || isUnseen(spot));
    };
}

/// Returns whether anyone came.
bool admitFrom(WorldWriter world, Emitter& emitter, const Source& plan) {
    const auto isNextDue = [&] {
        return !emitter.listed.empty() &&
               turnOf(emitter.listed.front(), emitter) <= world.time() + sameMoment;
    };
    if (!isNextDue())
        return false;
    const double largest = world.compiled()->largestRadius();
    const Box near = boundsOf(plan.region.outline).grown(3 * largest + elbowRoom + 0.02);
    const PatchIndex level = world.compiled()->levelOf(*emitter.listed.front().actor);
    const ChartIndex chart = world.map()->closedChartOf(level);
    const SpotTest allows = stagingOf(world, plan, level);
    Occupancy occupancy(*world.map(), largest + elbowRoom);
    std::vector<Segment> strides; // of those who pass through the source
    for (BodyIndex body = 0; body < world.bodyCount(); ++body) {
        const Vec2 position = world.positionOf(body);
        if (!world.taskOf(body).isPresent() || !near.grown(2).contains(position))
            continue;
        if (near.contains(position))
            occupancy.add(footprintOf(world, body));
        const ActorId standsFor = world.agentOf(body).standsFor;
        if (crowdOf(standsFor != 0 ? standsFor : world.memberOf(body).id) != emitter.source &&
            world.patchOf(body) == level)
            strides.push_back({position, position + world.velocityOf(body) * passersNotice});
    }
    const SpotTest isOutOfTheWay = [&](Vec2 spot) {
        return std::ranges::none_of(
                   strides,
                   [&](const Segment& stride) { return distance(stride, spot) < 2 * largest + elbowRoom; }) &&
               (!allows || allows(spot));
    };

    bool anyCame = false;
    std::optional<Vec2> last;
    for (; isNextDue(); emitter.listed.pop_front()) {
        const Entrant& entrant = emitter.listed.front();
        const double overdue = world.time() - dueTimeOf(*entrant.actor, emitter);
        if (entrant.standIn == nullptr) {
            const double radius = entrant.actor->as<Agent>()->radius;
            RandomStream dice(world.settings().seed, entrant.actor->id,
                              std::llround(overdue * TimeStep::perSecond));
            const bool withFriend = last && numberOf(entrant.actor->id) % plan.groupSize != 0;
            last = withFriend ? findSpot(plan.region, chart, occupancy, radius, last, dice, 20, isOutOfTheWay)
                              : std::nullopt;
            if (!last && !strides.empty())
                last = findSpot(plan.region, chart, occupancy, radius, {}, dice, 20, isOutOfTheWay);
            if (!last)
                last = findSpot(plan.region, chart, occupancy, radius, {}, dice, 20, allows);
            if (!last) {
                emitter.choked = std::min(overdue, world.time() - emitter.lastEntrance) > chokingSeconds;
                break;
            }
            occupancy.add({{*last, radius}, chart});
            letIn(world, entrant, *last);
            emitter.longestHoldUp = std::max(emitter.longestHoldUp, world.time() >= 0 ? overdue : 0);
        }
        emitter.lastEntrance = world.time();
        emitter.choked = false;
        anyCame = true;
    }
    return anyCame;
}

} // namespace

const Actor* sourceWith(const CompiledScene& compiled, ActorId id) {
    const auto found = std::ranges::find(compiled.sources(), id, &Actor::id);
    return found != compiled.sources().end() ? *found : nullptr;
}

double dueTimeOf(const Actor& entrant, const Emitter& emitter) {
    return entrant.as<Agent>()->intent.startTime + emitter.delay;
}

void updateSources(WorldWriter world, const CompiledScene* earlier) {
    std::vector<Emitter> emitters;
    for (const Actor* source : world.compiled()->sources()) {
        const auto old = std::ranges::find(world.sources().emitters, source->id, &Emitter::source);
        Emitter& emitter =
            emitters.emplace_back(old != world.sources().emitters.end() ? *old : Emitter{source->id, {}});
        if (!emitter.listed.empty())
            emitter.next = numberOf(emitter.listed.front().actor->id);
        emitter.listed.clear();
        emitter.dry = emitter.choked = false;
        const Source& plan = *source->as<Source>();
        const Actor* before = earlier != nullptr ? sourceWith(*earlier, source->id) : nullptr;
        const auto timetable = [](const Source& each) {
            return std::tuple(each.rate, each.burst, each.groupSize, each.intent.startTime);
        };
        // A new timetable counts from now, and neither makes up for the past nor waits it out.
        if (earlier != nullptr && (before == nullptr || timetable(*before->as<Source>()) != timetable(plan)))
            if (const auto entrant = entrantOf(*source, world.compiled()->scene(), emitter.next))
                emitter.delay =
                    std::max(world.time(), plan.intent.startTime) - entrant->as<Agent>()->intent.startTime;
    }
    world.sources().emitters = std::move(emitters);
}

std::shared_ptr<const Actor> entrantIn(const CompiledScene& compiled,
                                       const std::shared_ptr<const Actor>& entrant) {
    const Actor* source = sourceWith(compiled, crowdOf(entrant->id));
    if (source == nullptr || compiled.standInFor(entrant->id) != nullptr || isOmitted(entrant->id, *source))
        return nullptr;
    auto changed = std::make_shared<Actor>(*entrant);
    changed->colour = source->colour;
    Intent& intent = changed->as<Agent>()->intent;
    intent = source->as<Source>()->intent;
    intent.startTime = entrant->as<Agent>()->intent.startTime;
    return changed;
}

bool isPinnedEntrant(const CompiledScene& compiled, const Agent& agent) {
    return !agent.path.empty() && agent.standsFor != 0 &&
           sourceWith(compiled, crowdOf(agent.standsFor)) != nullptr;
}

bool admitEntrants(WorldWriter world) {
    vacateBodies(world);
    bool anyCame = false;
    for (std::size_t i = 0; i < world.sources().emitters.size(); ++i) {
        Emitter& emitter = world.sources().emitters[i];
        const Actor& source = *world.compiled()->sources()[i];
        for (bool wantsMore = true; wantsMore;) {
            if (emitter.listed.empty())
                listNext(world, emitter, source);
            const bool came = admitFrom(world, emitter, *source.as<Source>());
            anyCame = anyCame || came;
            wantsMore = came && emitter.listed.empty();
        }
    }
    return anyCame;
}

void listEarlyStandIns(WorldWriter world) {
    std::vector<BodyIndex> early;
    for (const auto& entry : world.sources().unlisted)
        if (!isYetToAppear(world, entry.first, world.time()))
            early.push_back(entry.first);
    if (early.empty())
        return;
    Cast cast = *world.cast();
    for (const BodyIndex body : early)
        listStandIn(world, body, cast);
    world.cast() = std::make_shared<const Cast>(std::move(cast));
}

bool areEntrantsToCome(WorldReader world) {
    return std::ranges::any_of(world.sources().emitters, hasMoreToCome);
}

bool areFiniteSourcesActive(WorldReader world) {
    return std::ranges::any_of(world.sources().emitters, [&](const Emitter& emitter) {
        return hasMoreToCome(emitter) && hasEndTime(world, emitter);
    });
}

double lastEntranceAtFiniteSources(WorldReader world) {
    double last = -infinity;
    for (const Emitter& emitter : world.sources().emitters)
        if (hasEndTime(world, emitter))
            last = std::max(last, emitter.lastEntrance);
    return last;
}

bool hasAnyRoom(const CompiledScene& compiled, const Actor& source) {
    const Source& plan = *source.as<Source>();
    const ChartIndex chart = compiled.bareMap()->closedChartOf(compiled.levelOf(source));
    double smallest = infinity;
    for (const Profile* profile : profilesIn(plan.mix, compiled.scene()))
        smallest = std::min(smallest, profile->radius);
    RandomStream dice(0);
    const Occupancy bare(*compiled.bareMap(), compiled.largestRadius());
    return findSpot(plan.region, chart, bare, smallest, {}, dice, 2000, {}).has_value();
}

} // namespace throng
