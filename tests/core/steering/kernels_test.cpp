// Each vector loop against its plain version, with every instruction set that the machine has.

#include "core/scene/random_stream.h"
#include "core/steering/near_pairs.h"
#include "core/steering/personal_space.h"
#include "geometry/portable_math.h"
#include "tests/core/steering/plain_kernels.h"
#include "tests/support/assertions.h"
#include "tests/support/sketch.h"

#include <hwy/targets.h>

#include <bit>

using namespace throng;
using plain::Person;

namespace {

/// Survey coordinates, across a line at which the positions in `Kinematics` wrap round.
constexpr Vec2 corner{0x1p19 + 0x1p17 - 5, -4e6};

std::set<BodyIndex> bodiesOf(const plain::People& people) {
    std::set<BodyIndex> bodies;
    for (const Person& person : people)
        bodies.insert(person.body);
    return bodies;
}

/// People going every way in a square with two fences, from sparse at one end to packed at the other.
struct Square {
    RandomStream dice{7};
    plain::People people;
    std::vector<BodyIndex> bodies;
    CrowdView view;
    WallIndex walls{{{corner + Vec2{2, 3}, corner + Vec2{7, 4}},
                     {corner + Vec2{7, 4}, corner + Vec2{2, 3}},
                     {corner + Vec2{9, 1}, corner + Vec2{9, 8}},
                     {corner + Vec2{9, 8}, corner + Vec2{9, 1}}}};

    Square() {
        for (const Vec2 place : scatter(201, {{0, 0}, {8, 9}}, 1, 0.4))
            add(place);
        for (const Vec2 place : scatter(40, {{8.5, 0}, {30, 9}}, 2, 0.4))
            add(place);
        std::vector<Vec2> positions;
        for (const Person& person : people) {
            positions.push_back(person.position);
            view.kinematics.push_back(Kinematics::of(person.position, person.velocity));
            view.intentions.push_back({person.wish, static_cast<float>(person.radius),
                                       person.slight ? -1 : static_cast<float>(person.calls)});
        }
        view.grid.sort(positions, bodies);
        view.resize();
        view.fill(0, people.size());
    }

    Vec2 anyDirection() { return directionAt(dice.uniform(0, 2 * pi)); }

    void add(Vec2 place) {
        const auto snapped = [](double x) {
            return std::round(x / Kinematics::resolution) * Kinematics::resolution;
        };
        Person& person = people.emplace_back();
        person.body = bodies.emplace_back(bodies.size());
        person.position = corner + Vec2{snapped(place.x), snapped(place.y)};
        const double speed = 1.5 * squared(dice.uniform());
        person.velocity = anyDirection() * speed;
        person.wish = dice.uniform() < 0.2 ? Vec2{} : anyDirection();
        person.radius = dice.uniform(0.12, 0.2);
        person.calls = dice.uniform() < 0.1;
        person.slight = !person.calls && dice.uniform() < 0.05;
    }

    static Observer observerOf(const Person& person) {
        return {person.body, person.position, earshot + person.radius + 0.2};
    }

    Sight sightOf(const Person& person, Vec2 gaze) const {
        Sight sight;
        look(view, walls, observerOf(person), gaze, sight);
        return sight;
    }

    plain::People seenBy(const Person& person, Vec2 gaze) const {
        return plain::inSightOf(person, gaze, people, walls.walls());
    }

    Motor anyMotor() {
        const auto draw = [&](double low, double high) {
            return static_cast<float>(dice.uniform(low, high));
        };
        const auto often = [&](float usual, float other) { return dice.uniform() < 0.7 ? usual : other; };
        Motor motor;
        motor.aim = anyDirection();
        motor.chosenDeviation = directionAt(draw(-1, 1));
        motor.deviation = directionAt(draw(-1, 1));
        motor.leaning = dice.offset(0, 2);
        motor.positionError = dice.offset(0, 0.05);
        motor.pace = often(draw(0.1, 1.5), 0);
        motor.recklessness = often(0, often(Motor::heedless, 2));
        motor.heed = draw(0, 2);
        motor.importance = often(1, 3);
        motor.maxSpeed = draw(1, 2);
        motor.strength = often(0, 5);
        return motor;
    }
};

} // namespace

class KernelsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<qint64>("target");
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
            QTest::newRow(hwy::TargetName(target)) << qint64{target};
    }

    void init() {
        QFETCH_GLOBAL(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void nearPairs() {
        const Square square;
        std::vector<std::pair<BodyIndex, BodyIndex>> found;
        findNearPairs(square.view, 0, 64, 0.22, found);
        findNearPairs(square.view, 64, square.people.size(), 0.22, found);
        std::set<std::pair<BodyIndex, BodyIndex>> pairs;
        for (const auto& pair : found)
            QVERIFY(pairs.insert(std::minmax(pair.first, pair.second)).second);
        QVERIFY(pairs.size() > 100);
        QVERIFY(pairs == plain::pairsWithin(0.22, square.people));
    }

    void perception() {
        Square square;
        std::vector<BodyIndex> memory;
        Sight sight;
        for (const Person& person : square.people) {
            const Observer observer = Square::observerOf(person);
            const Vec2 gaze = square.anyDirection();
            const bool called = plain::hearsCall(person, square.people);
            QCOMPARE(look(square.view, square.walls, observer, gaze, sight), called);
            QCOMPARE(hearsCall(square.view, observer), called);
            std::set<BodyIndex> seen;
            for (const float body : std::span(sight.column(Sight::Body), sight.count))
                QVERIFY(seen.insert(std::bit_cast<BodyIndex>(body)).second);
            QVERIFY(seen == bodiesOf(square.seenBy(person, gaze)));
            const auto close = listClose(square.view, square.walls, observer, memory);
            QVERIFY(std::set(close.begin(), close.end()) ==
                    bodiesOf(plain::closeTo(person, square.people, square.walls.walls())));
        }
    }

    void appraisal() {
        Square square;
        int full = 0;
        for (const Person& person : square.people) {
            const Vec2 course = square.anyDirection();
            const plain::People seen = square.seenBy(person, course);
            Watch watch;
            const CrowdAhead ahead =
                appraise(square.sightOf(person, course), {person.velocity, person.wish, course}, watch);
            VERIFY_NEAR(ahead.density, plain::crowdAhead(person, course, seen).density, 0.005);
            VERIFY_NEAR(ahead.flow, plain::crowdAhead(person, course, seen).flow, 0.005);
            std::set<std::pair<BodyIndex, float>> watched;
            for (std::size_t place = 0; place < Watch::size && watch.touching[place] != 0; ++place)
                watched.emplace(watch.bodies[place], watch.touching[place]);
            QVERIFY(watched == plain::watchOf(person, course, seen));
            full += watched.size() == Watch::size ? 1 : 0;
        }
        VERIFY_BETWEEN(full, 20, 200);
    }

    void course() {
        Square square;
        for (const Person& person : square.people) {
            const Vec2 route = square.anyDirection();
            const Outlook outlook{route,
                                  rotated(route, directionAt(square.dice.uniform(-1, 1))),
                                  person.radius,
                                  square.dice.uniform(0.65, 1.5),
                                  square.dice.uniform(1, 3),
                                  person.body % 2 == 0 ? 1.0 : -1.0};
            const Sight sight = square.sightOf(person, route);
            std::vector<Segment> walls;
            walls.reserve(sight.screens.size());
            for (const Segment& screen : sight.screens)
                walls.push_back({screen.from + person.position, screen.to + person.position});
            VERIFY_NEAR(chooseDeviation(sight, outlook),
                        plain::deviationOf(person, outlook, square.seenBy(person, route), walls), 0.005);
        }
    }

    void motors() {
        Square square;
        std::vector<Watch> watches;
        std::vector<Motor> motors;
        for (const Person& person : square.people) {
            const Vec2 aim = motors.emplace_back(square.anyMotor()).aim;
            appraise(square.sightOf(person, aim), {person.velocity, aim, aim}, watches.emplace_back());
        }
        const Controller controller{4, 5, 0.05, 0.05};
        std::vector<Motor> expected = motors;
        std::vector<Vec2> velocities(motors.size());
        runMotors(square.bodies, controller, {square.view.kinematics, watches, motors, velocities});
        for (const Person& person : square.people) {
            Motor& motor = expected[person.body];
            const Vec2 velocity =
                plain::runMotor(motor, controller, person, watches[person.body], square.people);
            VERIFY_NEAR(distance(velocities[person.body], velocity), 0, 1e-4);
            VERIFY_NEAR(distance(motors[person.body].positionError, motor.positionError), 0, 1e-5);
            VERIFY_NEAR(distance(motors[person.body].deviation, motor.deviation), 0, 1e-4);
        }
    }

    void headings() {
        Square square;
        std::vector<Posture> postures;
        std::vector<Tread> treads(square.people.size());
        for (const Person& person : square.people) {
            Posture& posture = postures.emplace_back();
            posture.heading = square.anyDirection();
            posture.facing = person.body % 2 == 0 ? Vec2{} : square.anyDirection();
            treads[person.body] = {person.velocity, person.wish};
        }
        const std::vector<Posture> before = postures;
        turnHeadings(square.bodies, treads, 0.05, postures);
        for (const BodyIndex body : square.bodies) {
            VERIFY_NEAR(
                distance(postures[body].heading, plain::nextHeading(before[body], treads[body], 0.05)), 0,
                2e-5);
            QCOMPARE(Vec2(postures[body].lastHeading), Vec2(before[body].heading));
        }
    }
};

QTEST_APPLESS_MAIN(KernelsTest)
#include "kernels_test.moc"
