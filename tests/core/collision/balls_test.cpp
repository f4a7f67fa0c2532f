// What both engines promise of balls. Every test runs under each.

#include "core/scene/random_stream.h"
#include "geometry/portable_math.h"
#include "tests/core/collision/both_engines.h"

using namespace throng;

namespace {

std::vector<Agent> ballsIn(const Scene& scene) {
    std::vector<Agent> balls;
    for (const Actor& actor : scene.actors)
        if (const auto* ball = actor.as<Agent>())
            balls.push_back(*ball);
    return balls;
}

double energyOf(const Simulation& simulation) {
    const std::vector<Agent> balls = ballsIn(simulation.scene());
    double sum = 0;
    for (const Pose& pose : simulation.frame().poses)
        sum +=
            balls[pose.member].mass.value_or(350 * balls[pose.member].radius) * lengthSquared(pose.velocity);
    return sum / 2;
}

/// Balls of many sizes and masses in a square, among them a giant in the middle.
Sketch mixture(double side, double speed, double restitution) {
    Sketch sketch = blank(restitution);
    sketch.area(box(0, 0, side, side));
    RandomStream dice(7);
    const Vec2 middle{side / 2, side / 2};
    addBall(sketch, middle, {speed / 3, 0}, 3, 5000);
    for (const Vec2 place : rows(1.2, {{0.5, 0.5}, {side - 0.5, side - 0.5}})) {
        const Vec2 velocity = directionAt(dice.uniform(0, 7)) * dice.uniform(0, speed);
        const double radius = 0.01 + 0.39 * squared(dice.uniform());
        if (distance(place, middle) > 3.5)
            addBall(sketch, place, velocity, radius, dice.uniform(1, 30));
    }
    return sketch;
}

/// Balls in a square, flown by trying every pair and wall for each impact.
class BruteForce {
public:
    BruteForce(const Scene& scene, double side)
        : balls(ballsIn(scene)), _side(side), _restitution(scene.settings.restitution) {}

    void fly(double seconds) {
        while (seconds > 0) {
            const Next next = nextWithin(seconds);
            for (Agent& ball : balls)
                ball.position += ball.velocity * next.time;
            seconds -= next.time;
            if (next.other != nullptr)
                collide(*next.one, *next.other);
            else if (next.one != nullptr)
                next.one->velocity.*next.axis *= -_restitution;
        }
    }

    std::vector<Agent> balls;
    std::uint64_t collisions = 0;

private:
    struct Next {
        double time = 0;
        Agent* one = nullptr;
        Agent* other = nullptr;
        double Vec2::*axis = nullptr;
    };

    Next nextWithin(double seconds) {
        Next next{seconds};
        for (auto one = balls.begin(); one != balls.end(); ++one) {
            for (const auto axis : {&Vec2::x, &Vec2::y}) {
                const double speed = one->velocity.*axis;
                const double time =
                    ((speed > 0 ? _side - one->radius : one->radius) - one->position.*axis) / speed;
                if (speed != 0 && time < next.time)
                    next = {time, &*one, nullptr, axis};
            }
            for (auto other = balls.begin(); other != one; ++other) {
                const Vec2 offset = other->position - one->position;
                const Vec2 velocity = other->velocity - one->velocity;
                const double room = squared(one->radius + other->radius) * lengthSquared(velocity) -
                                    squared(cross(offset, velocity));
                if (room <= 0 || dot(offset, velocity) >= 0)
                    continue;
                if (const double time = (-dot(offset, velocity) - std::sqrt(room)) / lengthSquared(velocity);
                    time < next.time)
                    next = {time, &*one, &*other};
            }
        }
        return next;
    }

    void collide(Agent& one, Agent& other) {
        const Vec2 normal = unit(other.position - one.position);
        const Vec2 change = normal * ((1 + _restitution) * dot(one.velocity - other.velocity, normal));
        const double share = other.mass.value_or(0) / (one.mass.value_or(0) + other.mass.value_or(0));
        one.velocity -= change * share;
        other.velocity += change * (1 - share);
        ++collisions;
    }

    double _side;
    double _restitution;
};

} // namespace

class BallsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() { addBothEngines(); }

    void agreesWithBruteForce() {
        for (const double restitution : {1.0, 0.8}) {
            const double side = 19.3001; // on no grid
            const Sketch sketch = mixture(side, 10, restitution);
            BruteForce reference(sketch.scene, side);
            reference.fly(0.48); // not long, as each bounce multiplies the rounding error
            Simulation simulation(sketch.scene);
            runTo(simulation, 0.5);
            for (const Pose& pose : simulation.frameAt(0.48).poses) {
                VERIFY_NEAR(distance(pose.position, reference.balls[pose.member].position), 0, 1e-7);
                VERIFY_NEAR(distance(pose.velocity, reference.balls[pose.member].velocity), 0, 1e-5);
            }
            reference.fly(0.02);
            QVERIFY(reference.balls.size() > 300 && reference.collisions > 300);
            QCOMPARE(simulation.report().collisions, reference.collisions);
        }
    }

    void bouncesOffWallsWhereTheyWereDrawn() {
        Sketch sketch = blank();
        sketch.obstacle({{{0.3004, -5}, {10.3004, 5}, {10.3004, -5}}});
        sketch.obstacle(box(9.0003, 1.0007, 14, 2)); // merges with it
        addBall(sketch, {0, 0}, {1, 0});
        const double x = 5.3004 - 0.2 * std::sqrt(2.0);
        const Pose end = frameOf(sketch, 8).poses[0];
        VERIFY_NEAR(distance(end.position, {x, 8 - x}), 0, 1e-9);
        VERIFY_NEAR(end.walked, 8, 1e-9);
    }

    void bouncesOffAWallThatWasDrawnInPieces() {
        Sketch sketch = blank();
        sketch.obstacle({{{2.3004, -5}, {2.3004, 0.5}, {2.3004, 1}, {2.3004, 5}, {4, 0}}});
        addBall(sketch, {0, 0}, {1, 0});
        VERIFY_NEAR(distance(frameOf(sketch, 3).poses[0].position, {2 * 2.1004 - 3, 0}), 0, 1e-9);
    }

    void bouncesOffACorner() {
        Sketch sketch = blank();
        sketch.obstacle(box(2, -3, 4, 0));
        addBall(sketch, {0, 0.12}, {1, 0}); // touches along the normal (-0.8, 0.6)
        VERIFY_NEAR(distance(frameOf(sketch, 3).poses[0].velocity, {-0.28, 0.96}), 0, 1e-9);
    }

    void aKnockPassesDownARow() {
        Sketch sketch = blank();
        addBall(sketch, {-1, 0}, {1, 0}, 0.25);
        for (int ball = 0; ball < 300; ++ball)
            addBall(sketch, {0.5 * ball, 0}, {}, 0.25);
        for (const Pose& pose : frameOf(sketch, 1).poses)
            VERIFY_NEAR(pose.velocity.x, pose.member == 300 ? 1 : 0, 1e-9);
    }

    void nothingTunnelsOrGainsEnergyAtAnySpeed() {
        for (const double speed : {1.0, 30.0, 700.0}) {
            Simulation simulation(mixture(20, speed, 1).scene);
            const double energy = energyOf(simulation);
            VERIFY_NEAR(worstFaultUntil(simulation, 1, {{0, 0}, {20, 20}}), 0, 1e-8);
            VERIFY_NEAR(energyOf(simulation) / energy, 1, 1e-12);
        }
    }

    void aThinWallStopsBullets() {
        Sketch sketch = blank();
        sketch.area(box(0, 0, 10, 5));
        sketch.add(Obstacle{Wall{{{5, 0}, {5, 5}}, 0.01}});
        for (const Vec2 place : scatter(20, {{1, 1}, {4, 4}}))
            addBall(sketch, place, directionAt(9 * place.x) * 1000, 0.01);
        addBall(sketch, {0.5, 0.5}, {-700, -700}, 0.01);
        Simulation simulation(sketch.scene);
        VERIFY_NEAR(worstFaultUntil(simulation, 20, {{0, 0}, {4.995, 5}}), 0, 1e-8);
    }

    void aGiantIsNotHeldUpByManyHits() {
        Sketch sketch = blank();
        addBall(sketch, {0, 0}, {1, 0}, 10, 1e6);
        for (int ball = 0; ball < 2000; ++ball) {
            const Vec2 direction = directionAt(2 * pi * ball / 2000);
            addBall(sketch, direction * 10.1, direction * -20, 0.01, 0.001);
        }
        Simulation simulation(sketch.scene);
        VERIFY_NEAR(runTo(simulation, 0.1).poses[0].position.x, 0.1, 1e-5);
        QVERIFY(simulation.report().collisions >= 2000);
    }

    void aHeavyBallCannotCrushALightOne() {
        for (const double mass : {1.0, 100.0, 1e6}) {
            Sketch sketch = blank();
            sketch.area(box(0, 0, 50, 2));
            addBall(sketch, {2, 1}, {-1, 0}, 0.5, mass);
            addBall(sketch, {0.5, 1}, {}, 0.1, 0.001);
            Simulation simulation(sketch.scene);
            const double energy = energyOf(simulation);
            VERIFY_NEAR(worstFaultUntil(simulation, 5, {{0, 0}, {50, 2}}), 0, 1e-8);
            VERIFY_NEAR(energyOf(simulation) / energy, 1, 1e-9);
            VERIFY_BETWEEN(simulation.frame().poses[0].velocity.x, 0.9, 1);
        }
    }

    void aWedgedBallSlidesAlongItsGap() {
        Sketch sketch = blank();
        sketch.area(box(0, 0, 20, 0.5));
        addBall(sketch, {1, 0.25}, {1, 2}, 0.25);
        const Pose end = frameOf(sketch, 5).poses[0];
        VERIFY_NEAR(distance(end.position, {6, 0.25}), 0, 1e-9);
        VERIFY_NEAR(lengthSquared(end.velocity), 5, 1e-9);
    }

    void aTaperingGapTurnsABallBack() {
        for (const double restitution : {0.0, 0.5, 1.0}) {
            Sketch sketch = blank(restitution);
            sketch.area({{{0, -0.3}, {30, 0}, {0, 0.3}}});
            addBall(sketch, {1, 0}, {5, 0.3});
            Simulation simulation(sketch.scene);
            while (simulation.time() < 6) {
                simulation.step();
                const Vec2 place = simulation.frame().poses[0].position;
                VERIFY_BETWEEN(std::abs(place.y) + 0.2, 0, 0.3 - place.x / 100);
            }
        }
    }

    void aBoxFullToTheBrimKeepsTimeAndEnergy() {
        Sketch sketch = blank();
        sketch.area(box(0, 0, 9, 9));
        for (int x = 0; x < 18; ++x)
            for (int y = 0; y < 18; ++y)
                addBall(sketch, {0.25 + 0.5 * x, 0.25 + 0.5 * y}, directionAt(x * 7 + y * y), 0.25);
        Simulation simulation(sketch.scene);
        const double energy = energyOf(simulation);
        VERIFY_NEAR(worstFaultUntil(simulation, 0.5, {{0, 0}, {9, 9}}), 0, 1e-8);
        VERIFY_NEAR(energyOf(simulation) / energy, 1, 1e-9);
    }

    void inelasticBallsComeToRestWithoutCollapse() {
        for (const double restitution : {0.0, 0.1}) {
            Sketch sketch = gas(400, 0.65, engine());
            sketch.scene.settings.restitution = restitution;
            Simulation simulation(sketch.scene);
            const double energy = energyOf(simulation);
            const double side = sideOfGas(400, 0.65);
            VERIFY_NEAR(worstFaultUntil(simulation, 8, {{0, 0}, {side, side}}), 0, 1e-3);
            VERIFY_BETWEEN(energyOf(simulation) / energy, 0, 0.02);
            VERIFY_BETWEEN(static_cast<double>(simulation.report().collisions), 1e3, 1e6);
        }
    }

    void surveyCoordinatesChangeNothing() {
        const Vec2 shift{9e7, -6e7};
        const Sketch near = mixture(20, 3, 1);
        Sketch far{transformed(near.scene, 0, shift)};
        const Frame expected = frameOf(near, 0.5);
        for (const Pose& pose : frameOf(far, 0.5).poses)
            VERIFY_NEAR(distance(pose.position - shift, expected.poses[pose.member].position), 0, 1e-4);
    }

    void ballsFindEachOtherFarOutOnThePlane() {
        Sketch sketch = blank();
        for (int pair = 0; pair < 150; ++pair) {
            addBall(sketch, {0, 3.0 * pair}, {1000, 0});
            addBall(sketch, {10.4, 3.0 * pair}, {999, 0});
        }
        addBall(sketch, {-1e8, 1e8}, {});
        Simulation simulation(sketch.scene);
        const Frame end = runTo(simulation, 11);
        QCOMPARE(simulation.report().collisions, 150U);
        VERIFY_NEAR(end.poses[1].position.x - end.poses[0].position.x, 1.4, 1e-6);
    }

    void threadsCopiesAndSamplingChangeNoBit() {
        const Scene scene = gas(3000, 0.4, engine(), 2).scene;
        useThreads(1);
        Simulation plain(scene);
        runTo(plain, 2);
        useThreads(0);
        Simulation disturbed(scene);
        while (disturbed.time() < 2 - 1e-9) {
            disturbed.step();
            const Frame between = disturbed.frameAt(disturbed.time() - 0.02);
            disturbed = Simulation(disturbed);
            QVERIFY(disturbed.frameAt(between.time).poses == between.poses);
        }
        QVERIFY(disturbed.frame().poses == plain.frame().poses);
        QCOMPARE(disturbed.report().collisions, plain.report().collisions);
    }

    void resizingTheAreaKeepsEveryoneInside() {
        const Sketch sketch = gas(300, 0.2, engine());
        Simulation simulation(sketch.scene);
        for (const double side : {20.0, 12.0, 9.0, 30.0, 4.0}) {
            runTo(simulation, simulation.time() + 0.5);
            Actor area = sketch.scene.actors.front();
            area.as<Area>()->shape = box(0, 0, side, side);
            simulation.apply({{{area}}});
            VERIFY_NEAR(worstFaultUntil(simulation, simulation.time() + 0.5, {{0, 0}, {side, side}}), 0,
                        0.0025);
            const auto present = static_cast<double>(simulation.frame().poses.size());
            if (side > 4)
                QCOMPARE(present, static_cast<double>(sketch.scene.actors.size() - 1));
            else // too small for all
                VERIFY_BETWEEN(present, 50, 115);
        }
    }
};

QTEST_APPLESS_MAIN(BallsTest)
#include "balls_test.moc"
