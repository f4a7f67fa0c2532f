// What chasing, fleeing, wandering, gliding and injury claim to do.

#include "core/scene/actor_parts.h"
#include "core/scene/random_stream.h"
#include "geometry/portable_math.h"
#include "tests/support/assertions.h"
#include "tests/support/referee.h"
#include "tests/support/sketch.h"

using namespace throng;

namespace {

Agent& creature(Sketch& sketch, std::string_view kind, Vec2 position,
                const std::vector<ActorId>& goals = {}) {
    Agent& agent = sketch.person(position, goals);
    const Intent intent = agent.intent;
    agent = agentOfKind(profileNamed(kind, sketch.scene.profiles), position);
    agent.intent = intent;
    return agent;
}

/// The scene's own copy of a built-in profile. The reference holds until the next.
Behaviour& own(Sketch& sketch, std::string_view kind) {
    return sketch.scene.profiles.emplace_back(profileNamed(kind, {})).behaviour;
}

/// One frame for each step, whether or not the run has finished.
std::vector<Frame> film(Simulation& simulation, double seconds) {
    std::vector<Frame> frames;
    for (const double end = simulation.time() + seconds - 0.01; simulation.time() < end;) {
        simulation.step();
        frames.push_back(simulation.frame());
    }
    return frames;
}

std::vector<Frame> film(const Sketch& sketch, double seconds) {
    Simulation simulation(sketch.scene);
    return film(simulation, seconds);
}

template <class Measure>
double least(const std::vector<Frame>& frames, Measure measure) {
    double found = infinity;
    for (const Frame& frame : frames)
        found = std::min<double>(found, measure(frame.poses));
    return found;
}

template <class Measure>
double most(const std::vector<Frame>& frames, Measure measure) {
    return -least(frames, [&](const auto& poses) { return -static_cast<double>(measure(poses)); });
}

bool ever(const std::vector<Frame>& frames, std::size_t who, Activity activity) {
    return most(frames,
                [&](const auto& poses) { return who < poses.size() && poses[who].activity == activity; }) > 0;
}

double apart(const std::vector<Pose>& poses) {
    return distance(poses[0].position, poses[1].position);
}

/// 1 if all fly the same way, and near 0 if each flies their own.
double orderOf(const Frame& frame) {
    Vec2 sum;
    for (const Pose& pose : frame.poses)
        sum += unit(pose.velocity);
    return length(sum) / static_cast<double>(frame.poses.size());
}

/// The distance of the farthest from the middle.
double spreadOf(const std::vector<Pose>& poses) {
    Vec2 middle;
    for (const Pose& pose : poses)
        middle += pose.position / static_cast<double>(poses.size());
    double spread = 0;
    for (const Pose& pose : poses)
        spread = std::max(spread, distance(pose.position, middle));
    return spread;
}

void flock(Sketch& sketch, const std::vector<ActorId>& goals = {}) {
    RandomStream dice(1);
    for (const Vec2 place : scatter(40, {{-3, -3}, {3, 3}}))
        creature(sketch, "bird", place, goals).velocity = directionAt(dice.uniform(0, 2 * pi));
}

/// A bull, and someone who cannot see it coming.
Sketch goring() {
    Sketch sketch;
    own(sketch, "person").flees = {};
    sketch.area(box(0, 0, 8, 8));
    creature(sketch, "bull", {1, 1});
    sketch.person({5, 5});
    return sketch;
}

/// Blocks and thin walls, with every kind of creature and some people on an errand.
Sketch fiesta(std::uint64_t seed) {
    Sketch sketch;
    sketch.scene.settings.seed = seed;
    sketch.area(box(0, 0, 30, 24));
    for (const Vec2 corner : {Vec2{5, 5}, Vec2{18, 13}})
        sketch.obstacle(box(corner.x, corner.y, corner.x + 6, corner.y + 5));
    sketch.obstacle(box(15, 3, 15.01, 10));
    const ActorId post = sketch.goal({27, 3}, 1);
    sketch.add(Crowd{box(0, 0, 30, 24), 280, {{"runner"}}});
    sketch.add(Crowd{box(0, 0, 30, 24), 30, {{"adult"}, {"bird"}, {"chaser"}}, 2, {{{{post}}}}});
    sketch.add(Crowd{box(0, 0, 30, 24), 4, {{"bull"}}, 3});
    return sketch;
}

} // namespace

class CreaturesTest : public QObject {
    Q_OBJECT

private slots:
    void aPursuerTakesTheNearestInSightAtARun() {
        Sketch sketch;
        own(sketch, "person").flees = {};
        sketch.obstacle(box(-2.1, -30, -2, 30));
        creature(sketch, "bull", {0, 0});
        sketch.people({{-3, 0}, {25, 0}, {0, 20}}, {});
        const auto frames = film(sketch, 2);
        const auto& poses = frames.back().poses;
        QCOMPARE(poses[0].activity, Activity::Chasing);
        VERIFY_BETWEEN(poses[0].velocity.y, 6.7, 7);
        QCOMPARE(poses[3].activity, Activity::Chased);
        QVERIFY(!ever(frames, 1, Activity::Chased) && !ever(frames, 2, Activity::Chased));
    }

    void nobodyIsNoticedThroughAWallOrBeyondSight() {
        Sketch sketch;
        own(sketch, "bull").wander = 0;
        sketch.obstacle(box(1, -5, 1.01, 5));
        creature(sketch, "bull", {0, 0});
        sketch.people({{2, 0}, {-41, 0}}, {});
        QCOMPARE(most(film(sketch, 3), [](const auto& poses) { return poses[0].walked + poses[1].walked; }),
                 0);
    }

    void aPursuerGoesRoundAFenceThatItCanSeeThrough() {
        Sketch sketch;
        own(sketch, "person").flees = {};
        sketch.obstacle(box(5, -4, 5.2, -0.25));
        sketch.obstacle(box(5, 0.25, 5.2, 4));
        creature(sketch, "bull", {0, 0});
        sketch.person({10, 0});
        QVERIFY(film(sketch, 6).back().poses[1].injuries > 0);
    }

    void aPursuerLeavesPreyThatItCannotReach() {
        Sketch sketch = goring();
        sketch.obstacle(box(0, 2, 0.8, 2.1));
        sketch.obstacle(box(1.3, 2, 3, 2.1));
        sketch.obstacle(box(3, 2, 3.1, 8));
        sketch.actor(3).as<Agent>()->position = {7, 1};
        sketch.person({1.05, 3.5});
        const Frame last = film(sketch, 4).back();
        QVERIFY(last.poses[1].injuries > 0 && last.poses[2].injuries == 0);
    }

    void aChaseGoesOnRoundACorner() {
        Sketch sketch;
        own(sketch, "person").flees = {};
        sketch.area(box(0, 0, 30, 30));
        sketch.obstacle(box(0, 3, 27, 30));
        creature(sketch, "bull", {2, 1.5});
        sketch.person({27.5, 2}, {sketch.goal({28, 28})});
        auto frames = film(sketch, 7);
        const auto caught =
            std::ranges::find_if(frames, [](const Frame& frame) { return frame.poses[1].injuries > 0; });
        QVERIFY(caught != frames.end() && caught->poses[1].position.y > 5);
        QVERIFY(!ever({frames.begin() + 4, caught}, 0, Activity::Walking));
    }

    void aKindDoesNotChaseItselfAsAnyPerson() {
        Sketch sketch;
        sketch.scene.profiles.push_back({.name = "zombie", .behaviour = {.chases = "person"}});
        creature(sketch, "zombie", {0, 0});
        creature(sketch, "zombie", {3, 0});
        QVERIFY(!ever(film(sketch, 1), 0, Activity::Chasing));
        creature(sketch, "child", {0, 9});
        QVERIFY(ever(film(sketch, 1), 0, Activity::Chasing));
    }

    void thoseWhoFleePassADeadEndBy() {
        for (std::uint32_t seed = 1; seed <= 8; ++seed) {
            Sketch sketch; // a street from south to north, and a blind alley straight ahead of the bull
            sketch.scene.settings.seed = seed;
            own(sketch, "bull").runSpeed = 3;
            sketch.area({{{0, -60},
                          {4, -60},
                          {4, -1.5},
                          {18, -1.5},
                          {18, 1.5},
                          {4, 1.5},
                          {4, 60},
                          {0, 60},
                          {0, 1.5},
                          {-9, 1.5},
                          {-9, -1.5},
                          {0, -1.5}}});
            sketch.person({2, 0});
            creature(sketch, "bull", {-5, 0});
            const auto frames = film(sketch, 8);
            VERIFY_BETWEEN(most(frames, [](const auto& poses) { return poses[0].position.x; }), 0, 4);
            VERIFY_BETWEEN(std::abs(frames.back().poses[0].position.y), 15, 40);
            QCOMPARE(frames.back().poses[0].injuries, 0);
        }
    }

    void thoseWhoFleeKeepRunningInAClosedYard() {
        Sketch sketch;
        own(sketch, "bull").runSpeed = 2.5;
        sketch.area(box(0, 0, 16, 16));
        creature(sketch, "runner", {12, 12});
        creature(sketch, "bull", {8, 8});
        const Pose last = film(sketch, 40).back().poses[0];
        QCOMPARE(last.injuries, 0);
        VERIFY_BETWEEN(last.walked, 80, 170);
    }

    void peopleRunFromADroppedBullAndThenGoOn() {
        Sketch sketch;
        sketch.person({0, 0}, {sketch.goal({20, 0})});
        Simulation simulation(sketch.scene);
        film(simulation, 3);
        simulation.apply({{{Actor{9, "bull", agentOfKind(profileNamed("bull", {}), {11, 0})}}}});
        const Pose running = film(simulation, 1.6).back().poses[0];
        QCOMPARE(running.activity, Activity::Chased);
        VERIFY_BETWEEN(running.velocity.x, -4, -3.5);
        simulation.apply({.remove = {9}});
        film(simulation, 1);
        const auto frames = film(simulation, 25);
        VERIFY_BETWEEN(most(frames, [](const auto& poses) { return length(poses[0].velocity); }), 1.3, 1.35);
        QVERIFY(simulation.finished() && simulation.report().arrived == 1);
    }

    void wanderersRoamAsMuchAsTheyAreSetTo() {
        const auto walkedAt = [](double wander) {
            Sketch sketch;
            own(sketch, "runner").wander = wander;
            for (const Vec2 place : scatter(20, {{0, 0}, {20, 20}}))
                creature(sketch, "runner", place);
            const Frame last = film(sketch, 200).back();
            double share = 0;
            for (const Pose& pose : last.poses)
                share += pose.walked / (20 * 200 * 1.2);
            return spreadOf(last.poses) < 50 ? share : -1;
        };
        QCOMPARE(walkedAt(0), 0);
        VERIFY_BETWEEN(walkedAt(0.4), 0.3, 0.55);
        VERIFY_BETWEEN(walkedAt(1), 0.85, 1);
    }

    void aPursuersImpactsAddUpAsSetAndKill() {
        for (const int blow : {10, 7}) {
            Sketch sketch = goring();
            sketch.scene.settings.pursuerInjury = blow;
            Simulation simulation(sketch.scene);
            const auto frames = film(simulation, 30);
            int impacts = 0;
            for (const Frame& frame : frames) {
                const Pose& victim = frame.poses[1];
                impacts += impacts * blow > 30 ? 0 : static_cast<int>(frame.impacts.size());
                QCOMPARE(victim.injuries, impacts * blow);
                QCOMPARE(victim.activity == Activity::Dead, victim.injuries > 30);
                QCOMPARE(frame.poses[0].injuries, 0);
            }
            QCOMPARE(simulation.report().dead, 1U);
            QCOMPARE(frames.back().poses[1].position, frames[400].poses[1].position);
            QVERIFY(frames.back().poses[0].activity != Activity::Chasing);
        }
    }

    void runnersHurtEachOtherAndWalkersDoNot() {
        for (const bool frightened : {true, false}) {
            Sketch sketch; // a bull behind bars, which people heed or not
            sketch.scene.settings.impactSpeed = 0.05;
            sketch.scene.settings.runnerInjury = 3;
            sketch.scene.settings.fatalInjury = 100'000;
            own(sketch, "bull") = {};
            own(sketch, "person").sight = frightened ? 50 : 0;
            sketch.area(box(-2, 0, 10, 6));
            sketch.obstacle(box(-0.1, 0, 0, 2.85));
            sketch.obstacle(box(-0.1, 3.15, 0, 6));
            creature(sketch, "bull", {-0.6, 3});
            const ActorId goal = sketch.goal({9, 3});
            for (const Vec2 place : scatter(80, {{3, 1}, {9, 5}}))
                sketch.person(place, {goal}).velocity = {6 - place.x, 3 - place.y};
            Simulation simulation(sketch.scene);
            const auto frames = film(simulation, 4);
            int injuries = 0;
            for (const Pose& pose : frames.back().poses) {
                QCOMPARE(pose.injuries % 3, 0);
                injuries += pose.injuries;
            }
            const auto impacts = static_cast<int>(simulation.report().collisions);
            QVERIFY(impacts > 0);
            VERIFY_BETWEEN(injuries, frightened ? 3 * impacts : 0, frightened ? 6 * impacts : 0);
        }
    }

    void aBodyChangesLaterRoutes() {
        Sketch sketch; // two doors, with someone standing in the nearer
        sketch.scene.settings.fatalInjury = 0;
        own(sketch, "person").flees = {};
        sketch.area(box(0, 0, 12, 10));
        sketch.obstacle(box(5, 0, 7, 1.6));
        sketch.obstacle(box(5, 2.5, 7, 8));
        sketch.person({6, 2.05});
        creature(sketch, "bull", {4.5, 2.05});
        const ActorId bull = sketch.lastId();
        sketch.person({1, 2}, {sketch.goal({11, 2})}).intent.startTime = 5;
        const auto northmost = [&](bool dies) {
            Simulation simulation(sketch.scene);
            film(simulation, dies ? 2 : 0.05);
            simulation.apply({.remove = {bull}});
            film(simulation, 5);
            const double y =
                most(film(simulation, 25), [](const auto& poses) { return poses[1].position.y; });
            return simulation.report().arrived == 1 && simulation.finished() ? y : -1;
        };
        VERIFY_BETWEEN(northmost(false), 2, 3);
        VERIFY_BETWEEN(northmost(true), 8, 9);
    }

    void aChaserHasInertiaAndDragAndFollowsADraggedGoal() {
        Sketch sketch;
        own(sketch, "chaser") = {.locomotion = Locomotion::Glides, .thrust = 4, .drag = 1};
        const ActorId lure = sketch.goal({30, 0}, 0.3);
        creature(sketch, "chaser", {0, 0}, {lure});
        Simulation simulation(sketch.scene);
        const Pose early = film(simulation, 1).back().poses[0];
        QCOMPARE(early.activity, Activity::Flying);
        VERIFY_NEAR(early.velocity.x, 4 * (1 - std::exp(-1)), 0.05);
        const auto frames = film(simulation, 20);
        VERIFY_BETWEEN(most(frames, [](const auto& poses) { return poses[0].position.x; }), 31, 31.5);
        VERIFY_BETWEEN(distance(frames.back().poses[0].position, {30, 0}), 0, 0.1);
        sketch.actor(lure).as<Goal>()->shape = Circle{{30, 10}};
        simulation.apply({{{sketch.actor(lure)}}});
        VERIFY_BETWEEN(distance(film(simulation, 15).back().poses[0].position, {30, 10}), 0, 0.1);
    }

    void chasersFollowSomeoneRoundAWall() {
        Sketch sketch;
        sketch.obstacle(box(5, -8, 5.1, 8));
        sketch.person({8, 0}, {sketch.goal({30, 0})});
        const ActorId keeper = sketch.lastId();
        for (const Vec2 place : scatter(10, {{0, -2}, {3, 2}}))
            creature(sketch, "chaser", place, {keeper});
        const Frame last = film(sketch, 25).back();
        VERIFY_NEAR(last.poses[0].position.x, 30, 0.5);
        VERIFY_NEAR(last.poses[0].walked, 22, 0.3); // they do not drive their keeper off course
        VERIFY_BETWEEN(spreadOf(last.poses), 0.5, 6);
    }

    void aFlocksHeadingsAlignAndItStaysTogether() {
        Sketch sketch;
        flock(sketch);
        const auto frames = film(sketch, 20);
        VERIFY_BETWEEN(orderOf(frames[0]), 0, 0.4);
        VERIFY_BETWEEN(orderOf(frames.back()), 0.95, 1);
        VERIFY_BETWEEN(spreadOf(frames.back().poses), 1, 5);
        Behaviour& loner = own(sketch, "bird");
        loner.alignment = loner.cohesion = 0;
        const Frame scattered = film(sketch, 20).back();
        VERIFY_BETWEEN(orderOf(scattered), 0, 0.5);
        VERIFY_BETWEEN(spreadOf(scattered.poses), 15, 100);
    }

    void aFlockPartsRoundAnObstacleAndJoinsAgain() {
        Sketch sketch;
        sketch.obstacle(regularPolygon({25, 0}, 2, 16));
        flock(sketch, {sketch.goal({80, 0})});
        const auto frames = film(sketch, 14);
        int north = 0;
        for (std::size_t bird = 0; bird < 40; ++bird) {
            const auto passing = std::ranges::find_if(
                frames, [&](const Frame& frame) { return frame.poses[bird].position.x > 25; });
            QVERIFY(passing != frames.end() && passing->time < 9);
            north += passing->poses[bird].position.y > 0 ? 1 : 0;
            VERIFY_BETWEEN(least(frames,
                                 [&](const auto& poses) {
                                     return distance(poses[bird].position, {25, 0});
                                 }),
                           2.1, 9);
        }
        VERIFY_BETWEEN(north, 8, 32);
        VERIFY_BETWEEN(orderOf(frames.back()), 0.95, 1);
        VERIFY_BETWEEN(spreadOf(frames.back().poses), 1, 7);
    }

    void prioritiesDecideBetweenNeighboursAndTheGoal() {
        const auto impactsAt = [](double avoidNeighbours) {
            Sketch sketch;
            own(sketch, "bird").avoidNeighbours = avoidNeighbours;
            flock(sketch, {sketch.goal({15, 0})});
            Simulation simulation(sketch.scene);
            return std::pair(spreadOf(film(simulation, 15).back().poses), simulation.report().collisions);
        };
        QVERIFY(impactsAt(3).first > 1.5 * impactsAt(0).first);
        VERIFY_BETWEEN(impactsAt(3).second, 0, 10);
    }

    void aFlockWorksThroughItsStackTogetherAndLeaves() {
        Sketch sketch;
        flock(sketch, {sketch.goal({25, 0}), sketch.goal({25, 25}), sketch.add(Goal{Circle{{0, 25}}, true})});
        Simulation simulation(sketch.scene);
        const auto frames = film(simulation, 40);
        VERIFY_BETWEEN(most(frames, spreadOf), 1, 7);
        QVERIFY(frames.back().poses.empty() && simulation.report().arrived == 40);
    }

    void aFlockRepeatsItsRoundAndWaitsAsOne() {
        Sketch sketch;
        flock(sketch, {sketch.goal({30, 0}), sketch.goal({0, 0})});
        for (Actor& actor : sketch.scene.actors)
            if (auto* bird = actor.as<Agent>()) {
                bird->intent.repeat = true;
                bird->intent.goals[0].wait = 2;
            }
        const auto frames = film(sketch, 70);
        VERIFY_BETWEEN(most(frames, spreadOf), 1, 7);
        for (std::size_t bird = 0; bird < 40; ++bird) {
            int turns = 0;
            for (std::size_t i = 1; i < frames.size(); ++i)
                turns += frames[i].poses[bird].goal != frames[i - 1].poses[bird].goal ? 1 : 0;
            VERIFY_BETWEEN(turns, 6, 10);
        }
    }

    void aSourcesPeopleAreChasedEachAsThemselves() {
        Sketch sketch; // those who get away hand their bodies on, and must not pass the pursuit on with them
        sketch.area(box(0, 0, 40, 4));
        sketch.obstacle(box(20, 0, 20.2, 3.5));
        own(sketch, "adult").flees = {};
        own(sketch, "bull").runSpeed = 0.3;
        creature(sketch, "bull", {39, 2}).maxSpeed = 0.1;
        sketch.add(
            Source{.region = box(1, 1, 3, 3), .rate = 2, .intent = {{{{sketch.exit(box(24, 0, 25, 4))}}}}});
        bool anyChased = false;
        for (const Frame& frame : film(sketch, 45))
            for (const Pose& pose : frame.poses) {
                anyChased = anyChased || pose.activity == Activity::Chased;
                QVERIFY(pose.activity != Activity::Chased || pose.walked > 1);
            }
        QVERIFY(anyChased);
    }

    void peopleClearTheWayOfAVehicleInGoodTime() {
        for (const double radius : {1, 3})
            for (const bool walks : {false, true}) {
                Sketch sketch;
                Agent& vehicle = sketch.person({-40, 0});
                vehicle.radius = radius;
                vehicle.path = Path({{0, {-40, 0}}, {16, {40, 0}}});
                sketch.person({0, 0.1}, walks ? std::vector{sketch.goal({-30, 0})} : std::vector<ActorId>{});
                const auto frames = film(sketch, 35);
                VERIFY_BETWEEN(least(frames, apart) - radius - 0.2, 0.15, 1);
                VERIFY_BETWEEN(distance(frames.back().poses[1].position, {walks ? -30.0 : 0.0, 0}), 0, 0.5);
            }
    }

    void peopleWalkRoundALargeBodyWithoutSlowing() {
        Sketch sketch;
        sketch.person({10, 0}).radius = 3;
        sketch.person({0, 0}, {sketch.goal({20, 0})});
        const auto frames = film(sketch, 18);
        VERIFY_BETWEEN(least(frames, apart), 3.3, 3.8);
        VERIFY_BETWEEN(least({frames.begin() + 30, frames.begin() + 280},
                             [](const auto& poses) { return length(poses[1].velocity); }),
                       1.1, 1.4);
        QCOMPARE(frames.back().poses[1].activity, Activity::Arrived);
        QCOMPARE(frames.back().poses[0].walked, 0);
    }

    void nobodyPassesThroughAWallOrAnother() {
        for (const auto engine : {CollisionEngine::Stepped, CollisionEngine::Event})
            for (const double speed : {7, 60}) {
                Sketch sketch = fiesta(1);
                sketch.scene.settings.collisions = engine;
                own(sketch, "bull").runSpeed = speed;
                Referee referee(sketch.scene);
                referee.play(15);
                QVERIFY(referee.simulation.report().dead > 0);
                VERIFY_BETWEEN(referee.worstOverlap, 0, 0.003);
                VERIFY_BETWEEN(referee.deepestInWall, 0, 0.003);
                QVERIFY(referee.crossings({{15.005, 4}, {15.005, 9}}).empty());
            }
    }

    void threadsAndCheckpointsGiveTheSameBits() {
        useThreads(1);
        Simulation alone(fiesta(2).scene);
        film(alone, 12);
        Simulation checkpoint = alone;
        QVERIFY(checkpoint.report().dead > 0);
        const auto poses = film(alone, 4).back().poses;
        useThreads(4);
        QVERIFY(film(checkpoint, 4).back().poses == poses);
        QVERIFY(film(fiesta(2), 16).back().poses == poses);
        useThreads(0);
    }
};

QTEST_APPLESS_MAIN(CreaturesTest)
#include "creatures_test.moc"
