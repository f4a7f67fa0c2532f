#include "core/collision/contact_solver.h"
#include "core/steering/forces.h"
#include "core/steering/motor.h"
#include "tests/support/assertions.h"
#include "tests/support/clutter.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/referee.h"

#include <hwy/targets.h>

using namespace throng;

namespace {

Referee::Track trackOf(const Sketch& sketch) {
    return Referee(sketch.scene).play().tracks[0];
}

double closestApproach(const Referee::Track& track, const Polygon& shape) {
    double least = infinity;
    for (const Vec2 position : track.positions)
        least = std::min(least, distance(position, nearestPointOnBorder(shape, position)));
    return least;
}

/// How near a walker comes to someone who stands 2.5 m beside the way.
double passingDistance(double attraction, double friendliness = 1, double importance = 1) {
    Sketch sketch;
    Agent& walker = sketch.person({0, 0}, {sketch.add(Goal{Circle{{20, 0}}, false, importance})});
    walker.friendliness = friendliness;
    walker.knows = {{sketch.lastId() + 1, attraction}};
    sketch.person({10, 2.5});
    Referee referee(sketch.scene);
    return referee.play().faults().empty() ? closestApproach(referee.tracks[0], {{{10, 2.5}}}) : infinity;
}

/// Someone who stands alone and aims east, under gains of 9 and 2.
struct LoneMotor {
    Motor motor{.aim = Vec2{1, 0}, .leaning = {}, .maxSpeed = 2, .strength = 10, .positionError = {}};

    Vec2 run(double seconds) {
        const Kinematics seen;
        const Watch watch;
        const BodyIndex only = 0;
        Vec2 velocity;
        runMotors({&only, 1}, {9, 2, 0, seconds}, {{&seen, 1}, {&watch, 1}, {&motor, 1}, {&velocity, 1}});
        return velocity;
    }
};

} // namespace

class SteeringTest : public QObject {
    Q_OBJECT

private slots:
    void theControllerAnswersBothErrors() {
        constexpr double instant = 1e-3;
        LoneMotor lone;
        lone.motor.pace = 0.5;
        VERIFY_NEAR(lone.run(instant).x / instant, 2 * 0.5, 0.02);

        lone = {};
        lone.motor.pace = 1e-6F;
        lone.motor.positionError = Vec2{0, 0.03};
        VERIFY_NEAR(lone.run(instant).y / instant, 9 * 0.03, 0.01);

        lone.motor.pace = 1; // held still, they store up no push
        for (int step = 0; step < 100; ++step)
            lone.run(0.05);
        VERIFY_NEAR(length(lone.motor.positionError), 0.05, 1e-6);
    }

    void paceFallsWithDensityAndNeverToNothing() {
        QCOMPARE(paceAt(0), 1.0);
        for (int tenths = 1; tenths < 100; ++tenths)
            VERIFY_BETWEEN(paceAt(tenths / 10.0), 0.1, paceAt((tenths - 1) / 10.0));
    }

    void friendsDrawAndFoesRepel() {
        VERIFY_NEAR(passingDistance(0), 2.5, 0.01);
        VERIFY_BETWEEN(passingDistance(1), 1.0, 2.2);
        VERIFY_BETWEEN(passingDistance(-1), 2.8, 4.0);
        QCOMPARE(passingDistance(0.5, 2), passingDistance(1));
        VERIFY_BETWEEN(passingDistance(1, 1, 4), passingDistance(1) + 0.2, 2.5);
        VERIFY_BETWEEN(passingDistance(1, 100), 0.4, 2.0); // and still they arrive
    }

    void repulsionWidensTheBerth() {
        Sketch sketch;
        sketch.obstacle(box(5, -2, 9, 3));
        sketch.person({0, 0}, {sketch.goal({14, 0})});
        double berth = 0.2;
        for (const double repulsion : {0, 1, 8}) {
            sketch.scene.settings.repulsion = repulsion;
            const double wider = closestApproach(trackOf(sketch), box(5, -2, 9, 3));
            VERIFY_BETWEEN(wider, berth + 0.005, 0.7);
            berth = wider;
        }
    }

    void anyConstantsGiveMotionThatRespectsWalls() {
        for (int corner = 0; corner < 16; ++corner) {
            Sketch sketch = roomWithDoor(20, 0.8, 0.01);
            const auto pick = [&](int bit, double high) { return (corner & bit) != 0 ? high : 0; };
            sketch.scene.settings = {1, pick(1, 100), pick(2, 100), pick(4, 5), pick(8, 100)};
            Referee referee(sketch.scene);
            referee.play(15);
            VERIFY_BETWEEN(referee.worstOverlap + referee.deepestInWall + referee.wallCrossings, 0, 0.002);
            VERIFY_BETWEEN(referee.tracks[0].length(), 0, 15 * 1.34 * 1.05);
        }
    }

    void noForceKeepsPeopleFromTheirGoal() {
        Sketch sketch = roomWithDoor(12, 0.5);
        sketch.scene.settings.repulsion = 100;
        sketch.actor(4).as<Goal>()->importance = 0.01;
        for (Actor& actor : sketch.scene.actors)
            if (auto* agent = actor.as<Agent>())
                agent->knows = {{5, 100}, {6, -100}};
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play(200));
    }

    void peopleKeepToTheChosenSide() {
        for (const Side side : {Side::Right, Side::Left}) {
            Sketch sketch = circleSwap(2, 5);
            sketch.scene.settings.keepTo = side;
            Referee referee(sketch.scene);
            VERIFY_SOUND(referee.play());
            QCOMPARE(referee.simulation.report().collisions, 0U);
            const auto& westward = referee.tracks[0].positions;
            const Vec2 passing =
                *std::ranges::find_if(westward, [](Vec2 position) { return position.x < 0; });
            VERIFY_BETWEEN(passing.y * (side == Side::Right ? 1 : -1), 0.25, 0.6);
        }
    }

    void nobodySensesThroughAWall() {
        // Another stands or comes the other way 0.6 m to the side, as a stranger or as a friend.
        const auto trackWith = [](bool wall, std::optional<double> attraction, bool stands = false) {
            Sketch sketch;
            sketch.area(box(0, -2, 10, 1.2));
            if (wall)
                sketch.obstacle(box(0, 0.59, 10, 0.61));
            sketch.person({1, 0.3}, {sketch.goal({9, 0.3}, 0.2)});
            const ActorId walker = sketch.lastId();
            if (attraction) {
                sketch.person({9, 0.9},
                              stands ? std::vector<ActorId>{} : std::vector{sketch.goal({1, 0.9}, 0.2)});
                sketch.actor(walker).as<Agent>()->knows = {{sketch.lastId(), *attraction}};
            }
            std::vector<Vec2> positions = trackOf(sketch).positions;
            positions.resize(110);
            return positions;
        };
        for (const bool stands : {false, true}) {
            for (const double attraction : {0, 1, -1})
                QVERIFY(trackWith(true, attraction, stands) == trackWith(true, {}));
            QVERIFY(trackWith(false, 1, stands) != trackWith(false, 0, stands));
        }
        QVERIFY(trackWith(false, 0) != trackWith(false, {}));
    }

    void everyInstructionSetGivesTheSameBits() {
        const auto posesWith = [](std::int64_t target) {
            hwy::SetSupportedTargetsForTest(target);
            Simulation simulation(twoRooms(40, 1.2, 0.2).scene);
            while (simulation.time() < 15)
                simulation.step();
            hwy::SetSupportedTargetsForTest(0);
            return simulation.frame().poses;
        };
        const auto usual = posesWith(0);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
            QVERIFY2(posesWith(target) == usual, hwy::TargetName(target));
    }

    void aBumpStopsAnOncomerAndOnlyAHeavyBodyThrowsThemBack() {
        const auto oncomersSpeedAfter = [](double mass, double oncomersSpeed) {
            Bodies bodies;
            bodies.position = {{0, 0}, {0.4, 0}};
            bodies.velocity = {{1, 0}, {-oncomersSpeed, 0}};
            bodies.resize(2);
            bodies.radius = {0.2, 0.2};
            bodies.mass = {mass, 70};
            bodies.speedLimit = {2, 2};
            std::vector<ContactSolver::Contact> contacts;
            ContactSolver::constrainPair(bodies, 0, 1, 0.05, contacts);
            std::vector<Vec2> velocities = bodies.velocity;
            ContactSolver().resolve(bodies, {&contacts, 1}, 0.05, velocities);
            return -velocities[1].x;
        };
        VERIFY_NEAR(oncomersSpeedAfter(70, 0.2), 0, 1e-9);
        VERIFY_NEAR(oncomersSpeedAfter(70, 0), -0.5, 1e-9);
        VERIFY_NEAR(oncomersSpeedAfter(630, 0.2), -0.88, 1e-9);
    }

    void contactsHoldAtAnySpeed() {
        RandomStream dice(1);
        const WallIndex walls({{{0, 0}, {3, 0}}, {{3, 0}, {1, 4}}, {{1, 4}, {0, 0}}});
        Bodies bodies;
        bodies.position = {{0.5, 0.3}, {1, 0.3}, {1.5, 0.3}, {2, 0.3}, {1, 1},
                           {1.5, 1},   {1, 1.5}, {1, 2},     {1.5, 2}};
        bodies.resize(9);
        bodies.radius.assign(9, 0.2);
        bodies.mass = {1, 1, 1, 500, 1, 1, 0.01, 1, 1};
        bodies.speedLimit.assign(9, 200);
        const std::vector<BodyIndex> all{0, 1, 2, 3, 4, 5, 6, 7, 8};
        ContactSolver solver;
        double travelled = 0;
        for (int step = 0; step < 300; ++step) {
            std::vector<ContactSolver::Contact> contacts;
            std::vector<Vec2> velocities;
            for (const BodyIndex body : all) {
                ContactSolver::constrainToWalls(bodies, walls, body, 0.05, contacts);
                for (BodyIndex other = 0; other < body; ++other)
                    ContactSolver::constrainPair(bodies, body, other, 0.05, contacts);
                velocities.push_back(directionAt(dice.uniform(0, 7)) * 200);
            }
            for (const auto& contact : contacts)
                VERIFY_BETWEEN(contact.gap, -ContactSolver::tolerance - 1e-9, 4);
            solver.resolve(bodies, {&contacts, 1}, 0.05, velocities);
            for (const BodyIndex body : all) {
                bodies.position[body] += velocities[body] * 0.05;
                travelled += length(velocities[body]) * 0.05;
                QVERIFY(contains({{{0, 0}, {3, 0}, {1, 4}}}, bodies.position[body]));
            }
        }
        QVERIFY(travelled > 50);
    }
};

QTEST_APPLESS_MAIN(SteeringTest)
#include "steering_test.moc"
