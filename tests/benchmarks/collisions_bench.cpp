// The two collision engines beside each other, and beside Box2D if that is installed.

#include "core/simulation/simulation.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/support/ball_scenes.h"
#include "tests/support/referee.h"

#include <fmt/format.h>

#ifdef THRONG_HAS_BOX2D
#include <box2d/box2d.h>
#endif

using namespace throng;

namespace {

struct Trial {
    Cost cost;
    double collisions = 0;
    double overlap = 0;
};

/// After a second in which the start's order is lost.
Trial play(Scene scene, CollisionEngine engine, double seconds, int threads) {
    useThreads(threads);
    scene.settings.collisions = engine;
    Simulation simulation(std::move(scene));
    const auto runTo = [&](double time) {
        while (simulation.time() < time)
            simulation.step();
    };
    runTo(1);
    const std::uint64_t before = simulation.report().collisions;
    const Cost cost = costOf([&] { runTo(1 + seconds); });
    return {cost, static_cast<double>(simulation.report().collisions - before),
            worstOverlapIn(simulation.frame())};
}

/// One to four square metres, in packs of a hundred that each chase a target 30 m off.
Sketch chase(std::size_t count) {
    const double side = 2 * std::sqrt(static_cast<double>(count));
    const Profile& chaser = profileNamed("chaser", {});
    Sketch sketch;
    std::vector<ActorId> targets;
    const auto packs = static_cast<std::size_t>(side / 20) + 1;
    for (std::size_t row = 0; row < packs; ++row)
        for (std::size_t column = 0; column < packs; ++column)
            targets.push_back(sketch.goal(Vec2{static_cast<double>(column), static_cast<double>(row)} * 20 +
                                          Vec2{row % 2 == 0 ? 40.0 : -20.0, 10}));
    for (const Vec2 place : rows(0.25, {{0, 0}, {side, side}}, 0.5)) {
        const auto pack = static_cast<std::size_t>(place.y / 20) * packs +
                          static_cast<std::size_t>(std::max(0.0, place.x) / 20);
        Agent& agent = sketch.person(place, {targets[pack]});
        agent.kind = chaser.name;
        agent.radius = chaser.radius;
        agent.maxSpeed = chaser.maxSpeed;
    }
    return sketch;
}

void compareEngines(const char* name, std::size_t count, const Scene& scene, double seconds) {
    const Trial event = play(scene, CollisionEngine::Event, seconds, 1);
    const Trial stepped = play(scene, CollisionEngine::Stepped, seconds, 1);
    const Trial eventOnAll = play(scene, CollisionEngine::Event, seconds, 0);
    const Trial steppedOnAll = play(scene, CollisionEngine::Stepped, seconds, 0);
    fmt::print("{:<14}{:>8}{:>10.1f}{:>10.1f}{:>10.1f}{:>10.1f}{:>14.2f}{:>12.2f}\n", name, count,
               seconds / event.cost.processor, seconds / stepped.cost.processor,
               seconds / eventOnAll.cost.clock, seconds / steppedOnAll.cost.clock,
               2 * event.collisions / seconds / static_cast<double>(count),
               1000 * std::max(event.overlap, stepped.overlap));
}

#ifdef THRONG_HAS_BOX2D
b2Vec2 narrowed(Vec2 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

/// Counts the contacts that begin between two balls.
struct Counter : b2ContactListener {
    void BeginContact(b2Contact* contact) override {
        if (contact->GetFixtureA()->GetType() == b2Shape::e_circle)
            ++count;
    }

    std::uint64_t count = 0;
};

/// With Throng's step and the numbers of iterations that Box2D's manual suggests.
Trial playInBox2D(const Scene& scene, double seconds, bool continuous) {
    b2World world({0, 0});
    world.SetContinuousPhysics(continuous);
    Counter counter;
    world.SetContactListener(&counter);
    const auto add = [&](const b2BodyDef& body, const b2Shape& shape) {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.friction = 0;
        fixture.restitution = 1;
        fixture.restitutionThreshold = 0;
        world.CreateBody(&body)->CreateFixture(&fixture);
    };
    forEachSide(scene.actors.front().as<Area>()->shape, [&](const Segment& side) {
        b2EdgeShape edge;
        edge.SetTwoSided(narrowed(side.from), narrowed(side.to));
        add({}, edge);
    });
    for (const Actor& actor : scene.actors)
        if (const auto* ball = actor.as<Agent>()) {
            b2BodyDef body;
            body.type = b2_dynamicBody;
            body.position = narrowed(ball->position);
            body.linearVelocity = narrowed(ball->velocity);
            body.fixedRotation = true;
            body.allowSleep = false;
            b2CircleShape circle;
            circle.m_radius = static_cast<float>(ball->radius);
            add(body, circle);
        }
    const auto runFor = [&](double span) {
        for (int step = 0; step < span * Simulation::stepsPerSecond; ++step)
            world.Step(static_cast<float>(Simulation::stepSeconds), 8, 3);
    };
    runFor(1);
    counter.count = 0;
    const Cost cost = costOf([&] { runFor(seconds); });
    return {cost, static_cast<double>(counter.count)};
}
#endif

double rateOf(const Trial& trial) {
    return trial.collisions / trial.cost.processor;
}

void compareWithBox2D() {
    const Scene scene = gas(10'000, 0.3, CollisionEngine::Event).scene;
    const double event = rateOf(play(scene, CollisionEngine::Event, 40, 1));
    const double stepped = rateOf(play(scene, CollisionEngine::Stepped, 20, 1));
    fmt::print("Collisions for each processor second, in a gas of 10,000 at packing 0.3\n");
    fmt::print("event {:.0f}, stepped {:.0f}\n", event, stepped);
#ifdef THRONG_HAS_BOX2D
    for (const bool continuous : {true, false}) {
        const double peer = rateOf(playInBox2D(scene, 3, continuous));
        fmt::print("Box2D {} {:.0f}: event is {:.1f} times that, and stepped {:.1f}\n",
                   continuous ? "as it comes" : "without its guard against tunnelling", peer, event / peer,
                   stepped / peer);
    }
#else
    fmt::print("Install libbox2d-dev and configure again to compare with Box2D.\n");
#endif
}

} // namespace

int main() {
    compareWithBox2D();
    fmt::print("\n{:<22}{:>20}{:>20}\n", "Times real time", "one thread", "all threads");
    fmt::print("{:<14}{:>8}{:>10}{:>10}{:>10}{:>10}{:>14}{:>12}\n", "", "agents", "event", "stepped", "event",
               "stepped", "impacts/(a s)", "overlap mm");
    for (const std::size_t count : {1'000, 10'000, 100'000})
        compareEngines("free flight", count, gas(count, 0.3, CollisionEngine::Event).scene,
                       1e5 / static_cast<double>(count));
    for (const std::size_t count : {1'000, 10'000, 100'000})
        compareEngines("chasing", count, chase(count).scene, 2);
}
