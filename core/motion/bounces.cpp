#include "core/motion/bounces.h"

#include "core/collision/true_walls.h"
#include "core/motion/sleep.h"
#include "core/scene/shapes.h"
#include "core/state/flight_state.h"
#include "core/threads/parallel.h"

#include <utility>

namespace throng {
namespace {

using Contact = ContactSolver::Contact;

constexpr FlyerIndex absent = ~FlyerIndex{0};

/// All but balls fly this much slimmer, so that the overlap which constraints allow sets off no bounce.
constexpr double slimming = 0.6 * ContactSolver::tolerance;

/// Two bodies have parted once there is this much between them.
constexpr double partedGap = 0.02;

Contact contactOf(const Bodies& bodies, const std::vector<Vec2>& positions, BodyIndex one, BodyIndex other) {
    const Vec2 offset = positions[other] - positions[one];
    return {one, other, unit(offset), length(offset) - bodies.radius[one] - bodies.radius[other]};
}

/// Whether the two began the step in touch, and not just on the point of a bounce.
bool isLeaning(const Bodies& bodies, const Contact& contact) {
    return contact.gap <= ContactSolver::touchingGap &&
           contact.closingSpeed(bodies.velocity) <= Rebounds::leaningSpeed;
}

/// Of two that are not balls.
void countIfImpact(Colliding world, const Contact& contact, double closing, Vec2 place) {
    if (closing > world.settings().impactSpeed && !isLeaning(world.bodies(), contact) &&
        world.flight().state().unparted.insert(std::minmax(contact.body, contact.other)).second)
        world.lastImpacts().push_back({contact.body, contact.other, place});
}

void countImpacts(Colliding world, std::span<const Hit> hits) {
    const Bodies& bodies = world.bodies();
    for (const Hit& hit : hits) {
        const BodyIndex one = world.present()[hit.impact.one];
        const BodyIndex other = world.present()[hit.impact.other];
        if (bodies.drive[one] == Drive::Free || bodies.drive[other] == Drive::Free)
            world.lastImpacts().push_back({one, other, hit.impact.place});
        else
            countIfImpact(world, contactOf(bodies, bodies.lastPosition, one, other), hit.closingSpeed,
                          hit.impact.place);
    }
}

/// Whether constraints alone may not keep a body from hitting something in this step.
bool isUnconstrained(Situation::With<const Propulsion> world, BodyIndex body) {
    const Bodies& bodies = world.bodies();
    if (bodies.drive[body] == Drive::Free)
        return true;
    const double speedSquared = lengthSquared(world.intended()[body]);
    if (bodies.drive[body] == Drive::Fixed)
        return speedSquared > 0;
    return bodies.bounce[body] > 0 || speedSquared > 1.001 * squared(bodies.speedLimit[body]);
}

void listEnclosures(Moving world, bool hasBalls) {
    Flight::State& state = world.flight().state();
    if (state.enclosuresFor == world.map() && (state.ballWalls || !hasBalls))
        return;
    state.enclosuresFor = world.map();
    state.enclosures.clear();
    for (const Chart& chart : world.map()->charts())
        state.enclosures.push_back({&chart.floor().walls(), chart.floor().walls().walls()});
    state.ballWalls.reset();
    if (!hasBalls)
        return;
    const Building& building = world.building();
    Obstacles shapes = obstaclesIn(world.compiled()->scene(), building);
    for (const Actor* door : world.compiled()->doors())
        for (Polygon& piece : piecesOf(*door->as<Door>()))
            shapes[world.compiled()->levelOf(*door)].push_back(std::move(piece));
    auto walls = std::make_shared<std::vector<std::vector<Segment>>>(shapes.size());
    for (PatchIndex level = 0; level < shapes.size(); ++level) {
        if (const std::optional<Polygon>& area = building.storeys()[level].area)
            shapes[level].push_back(*area);
        (*walls)[level] = trueWalls(world.map()->closedFloorOf(level).walls().walls(), shapes[level]);
        state.enclosures[world.map()->isSingle() ? 0 : world.map()->closedChartOf(level)].ballWalls =
            (*walls)[level];
    }
    state.ballWalls = std::move(walls);
}

void listFlyers(Moving world) {
    Flight::State& state = world.flight().state();
    state.flyerOf.assign(world.bodies().drive.size(), absent);
    state.guided.clear();
    for (FlyerIndex flyer = 0; flyer < world.present().size(); ++flyer) {
        const BodyIndex body = world.present()[flyer];
        state.flyerOf[body] = flyer;
        if (world.driveOf(body) == Drive::Free)
            world.postureOf(body).acceleration = {}; // an edit may have made a ball of a walker
        else
            state.guided.push_back(flyer);
    }
    listEnclosures(world, state.guided.size() < world.present().size());
}

std::span<const Flyer> flyersOf(Moving world) {
    const Bodies& bodies = world.bodies();
    auto& flyers = world.flight().state().scratch.flyers;
    flyers.resize(world.present().size());
    forEachBatch(flyers.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t flyer = first; flyer < end; ++flyer) {
            const BodyIndex body = world.present()[flyer];
            const bool ball = bodies.drive[body] == Drive::Free;
            flyers[flyer] = {{bodies.position[body], (ball ? bodies.velocity : world.intended())[body]},
                             bodies.radius[body] - (ball ? 0 : slimming),
                             bodies.mass[body],
                             bodies.bounce[body],
                             bodies.drive[body],
                             {bodies.chart[body], static_cast<float>(bodies.height[body])}};
        }
    });
    return flyers;
}

/// Puts each flyer where `endOf(flyer)` says that its flight ended.
template <class EndOf>
void land(Moving world, EndOf endOf) {
    Bodies& bodies = world.bodies();
    const Trails& trails = world.flight().state().trails;
    world.awake() = world.present();
    forEachBatch(world.present().size(), [&](std::size_t first, std::size_t last) {
        for (auto flyer = static_cast<FlyerIndex>(first); flyer < last; ++flyer) {
            const BodyIndex body = world.present()[flyer];
            const Motion end = endOf(flyer);
            bodies.lastPosition[body] = std::exchange(bodies.position[body], end.position);
            (bodies.drive[body] == Drive::Free ? bodies.velocity : world.intended())[body] = end.velocity;
            bodies.walked[body] += trails.lengthOf({flyer, TimeStep::seconds, end});
        }
    });
}

/// The usual case, in which constraints keep everyone apart.
void goStraight(Moving world) {
    Bodies& bodies = world.bodies();
    forEachInParallel(world.awake(), [&](BodyIndex body) {
        const Vec2 velocity = world.intended()[body];
        bodies.lastPosition[body] = bodies.position[body];
        bodies.position[body] += velocity * TimeStep::seconds;
        bodies.walked[body] += length(velocity) * TimeStep::seconds;
    });
}

void flyByEvents(Moving world, const Arena& arena) {
    Flight::State& state = world.flight().state();
    if (state.stale)
        state.events.load(flyersOf(world), TimeStep::seconds);
    for (const FlyerIndex flyer : state.guided) {
        const BodyIndex body = world.present()[flyer];
        state.events.redirect(flyer, {world.positionOf(body), world.intended()[body]},
                              world.bodies().bounce[body], static_cast<float>(world.heightOf(body)));
    }
    state.events.fly(arena, TimeStep::seconds, state.scratch.log);
    for (const Leg& leg : state.scratch.log.legs)
        state.trails.add(leg);
    land(world, [&](FlyerIndex flyer) { return state.events.motionOf(flyer); });
}

void flyByIslands(Moving world, const Arena& arena) {
    Flight::State& state = world.flight().state();
    Flight::State::Scratch& scratch = state.scratch;
    if (!anyInParallel(world.awake(), [&](BodyIndex body) { return isUnconstrained(world, body); })) {
        goStraight(world);
        return;
    }
    scratch.unconstrained.clear();
    for (FlyerIndex flyer = 0; flyer < world.present().size(); ++flyer)
        if (isUnconstrained(world, world.present()[flyer]))
            scratch.unconstrained.push_back(flyer);
    state.slices = scratch.islands.fly(flyersOf(world), scratch.unconstrained, arena, TimeStep::seconds,
                                       state.slices, {scratch.ends, state.trails, scratch.log.hits});
    land(world, [&](FlyerIndex flyer) { return scratch.ends[flyer]; });
}

/// The final leg of a body's way through the last step, if it bounced in that step.
std::optional<Leg> legAfterBounces(Situation::With<const Collisions> world, BodyIndex body) {
    const Flight::State& state = world.flight().state();
    if (body >= state.flyerOf.size() || !state.trails.isBent(state.flyerOf[body]))
        return std::nullopt;
    return Leg{state.flyerOf[body], TimeStep::seconds, {world.positionOf(body), world.velocityOf(body)}};
}

} // namespace

bool needsConstraint(Situation::With<const Propulsion> world, const Contact& contact, double closing) {
    const Bodies& bodies = world.bodies();
    const auto bounces = [&](BodyIndex other) {
        return bodies.drive[other] == Drive::Fixed // one that is too fast to be made way for
                   ? length(world.intended()[other]) > bodies.speedLimit[contact.body]
                   : bodies.bounce[other] > 0;
    };
    if (bodies.bounce[contact.body] == 0 && (contact.other == Contact::wall || !bounces(contact.other)))
        return true;
    return closing <= Rebounds::leaningSpeed ? contact.gap < Rebounds::leaningSpeed * TimeStep::seconds
                                             : isLeaning(bodies, contact);
}

void noteMeetings(Colliding world) {
    const Bodies& bodies = world.bodies();
    std::erase_if(world.flight().state().unparted, [&](const std::pair<BodyIndex, BodyIndex>& pair) {
        return contactOf(bodies, bodies.position, pair.first, pair.second).gap > partedGap;
    });
    world.lastImpacts().clear();
    for (const auto& batch : world.contacts().meetings)
        for (const Contact& contact : batch) {
            if (world.isAsleep(contact.other))
                rouse(world, contact.other);
            const Vec2 place = bodies.position[contact.body] +
                               contact.normal * (bodies.radius[contact.body] + contact.gap / 2);
            if (const double closing = contact.closingSpeed(world.intended());
                closing * TimeStep::seconds > contact.gap)
                countIfImpact(world, contact, closing, place);
        }
}

void fly(Moving world) {
    Flight::State& state = world.flight().state();
    if (state.stale)
        listFlyers(world);
    state.trails.clear(world.present().size());
    state.scratch.log.clear();
    const Arena arena{state.enclosures, world.settings().restitution};
    if (world.settings().collisions == CollisionEngine::Event)
        flyByEvents(world, arena);
    else
        flyByIslands(world, arena);
    state.stale = false;
    countImpacts(world, state.scratch.log.hits);
    world.impacts() += world.lastImpacts().size();
}

std::optional<Motion> bentMotionOf(Situation::With<const Collisions> world, BodyIndex body, double early) {
    const std::optional<Leg> last = early > 0 ? legAfterBounces(world, body) : std::nullopt;
    return last ? std::optional(world.flight().state().trails.motionAt(TimeStep::seconds - early, *last))
                : std::nullopt;
}

std::vector<Leg> legsOf(Situation::With<const Collisions> world, BodyIndex body) {
    const std::optional<Leg> last = legAfterBounces(world, body);
    if (!last)
        return {};
    std::vector<Leg> legs{*last};
    for (Trails::Cursor cursor(world.flight().state().trails, *last); !cursor.isAtFirstLeg();) {
        cursor.goBack();
        legs.push_back(cursor.leg());
    }
    std::ranges::reverse(legs);
    return legs;
}

} // namespace throng
