// Random scenes that use all of directing at once, with random edits while they run.

#include "core/scene/actor_parts.h"
#include "core/scene/random_stream.h"
#include "tests/support/assertions.h"
#include "tests/support/referee.h"
#include "tests/support/sketch.h"
#include "tests/support/watching.h"

using namespace throng;

namespace {

/// A hall of two rooms, with doors between them and an exit in each.
class Hall {
public:
    explicit Hall(std::uint64_t seed) : _dice(seed) {
        sketch.area(box(0, 0, 30, 18));
        _exits = {sketch.exit(box(0, 0, 1, 4)), sketch.exit(box(29, 14, 30, 18))};
        for (const double y : {0.0, 6.5, 13.0})
            sketch.obstacle(box(14.9, y, 15.1, y + 5));
        for (const double y : {5.0, 11.5})
            sketch.add(door(y));
        _cues = {sketch.add(Cue{_dice.uniform(20, 90)}), sketch.add(Cue{10, 45})};
        for (int i = 0; i < 6; ++i)
            _goals.push_back(sketch.add(goal(i)));
        for (int i = 0; i < 2; ++i) {
            sketch.add(Crowd{.region = region(), .count = 12, .intent = intent(), .groupSize = upTo(4)},
                       "Crowd " + std::to_string(i));
            sketch.add(source(), "Source " + std::to_string(i));
        }
        sketch.person(spot()).intent = intent();
        if (_dice.uniform() < 0.3)
            sketch.add(Cue{.time = _dice.uniform(30, 120), .goals = {{_exits}}});
        sketch.scene.settings.preRoll = _dice.uniform() < 0.3 ? 5 : 0;
    }

    Edit edit(const Scene& scene) {
        Actor actor = scene.actors[6 + _dice.bits() % (scene.actors.size() - 6)];
        if (_dice.uniform() < 0.1 && actor.as<Cue>() == nullptr)
            return removalOf(scene, std::vector{actor.id});
        if (actor.as<Goal>() != nullptr)
            actor.body = goal(static_cast<int>(std::ranges::find(_goals, actor.id) - _goals.begin()));
        else if (auto* shut = actor.as<Door>())
            *shut = door(shut->span.from.y);
        else if (auto* cue = actor.as<Cue>())
            cue->time = _dice.uniform(10, 90);
        else if (actor.as<Source>() != nullptr)
            actor.body = source();
        else
            *intentOf(actor) = intent();
        return {{{actor}}};
    }

    Sketch sketch;

private:
    int upTo(int most) { return 1 + static_cast<int>(_dice.bits() % most); }
    Vec2 spot() { return {_dice.uniform(3, 11) + (upTo(2) == 1 ? 16 : 0), _dice.uniform(3, 15)}; }
    Polygon region() { return rectangle(boxAround(spot(), 2.5)); }
    ActorId oneOf(const std::vector<ActorId>& ids) { return ids[_dice.bits() % ids.size()]; }

    /// It ends up open.
    Door door(double y) {
        Door door{{{15, y}, {15, y + 1.5}}};
        for (double time = _dice.uniform(2, 30); door.switches.size() < 4; time += _dice.uniform(1, 25))
            door.switches.push_back(time);
        return door;
    }

    Goal goal(int number) {
        const Vec2 centre =
            Vec2{4.0 + 7 * (number % 4), number < 4 ? 5.0 : 13.0} + Vec2{_dice.uniform(), _dice.uniform()};
        Goal goal{Circle{centre, 0.4}};
        const int kind = upTo(4);
        if (kind == 1)
            goal.shape = rectangle(boxAround(centre, 1.5));
        else if (kind == 2)
            for (int seat = upTo(6); seat > 0; --seat)
                goal.places.push_back({centre + Vec2{0, 0.7 * seat - 2}});
        else
            goal.capacity = upTo(2);
        if (kind == 4)
            goal.queue = {centre + Vec2{0, 1.2}, centre + Vec2{_dice.uniform(-2, 2), 4}};
        return goal;
    }

    Intent intent() {
        Intent intent{.repeat = upTo(4) == 1, .rounds = 2};
        for (int entries = upTo(3); entries > 0; --entries) {
            StackEntry entry{.anyOf = {oneOf(_goals)}, .wait = _dice.uniform(0, 3)};
            if (upTo(3) == 1)
                entry.anyOf.push_back(oneOf(_goals));
            if (upTo(2) == 1)
                entry.weights.assign(entry.anyOf.size(), 1);
            entry.until = upTo(5) == 1 ? oneOf(_cues) : 0;
            entry.faceToward = upTo(5) == 1 ? oneOf(_goals) : 0;
            if (upTo(8) == 1)
                entry.arriveAt = _dice.uniform(10, 80);
            intent.goals.push_back(entry);
        }
        intent.goals.push_back({_exits});
        return intent;
    }

    Source source() {
        return {.region = region(),
                .rate = _dice.uniform(0.05, 0.3),
                .burst = upTo(3),
                .endTime = 80,
                .intent = intent(),
                .groupSize = upTo(3)};
    }

    RandomStream _dice;
    std::vector<ActorId> _exits, _cues, _goals;
};

} // namespace

class DirectedFloorsTest : public QObject {
    Q_OBJECT

private slots:
    void everyoneGetsOut_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(16, qEnvironmentVariableIntValue("THRONG_FLOORS")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void everyoneGetsOut() {
        QFETCH(int, seed);
        Hall hall(seed);
        Simulation simulation(hall.sketch.scene);
        double overlap = 0;
        for (int edit = 0; edit < 8; ++edit) {
            watch(simulation, simulation.time() + 7.3,
                  [&](const Frame& frame) { overlap = std::max(overlap, worstOverlapIn(frame)); });
            if (seed % 2 == 0)
                simulation.apply(hall.edit(simulation.scene()));
        }
        Simulation checkpoint = simulation;
        watch(checkpoint, 90);
        watch(simulation, 90);
        QVERIFY(checkpoint.frame().poses == simulation.frame().poses);

        while (!simulation.finished() && simulation.time() < 1500)
            simulation.step();
        VERIFY_BETWEEN(overlap, 0, 0.002);
        QCOMPARE(simulation.frame().poses.size(), 0U);
        QCOMPARE(simulation.report().arrived, simulation.report().people);
    }
};

QTEST_APPLESS_MAIN(DirectedFloorsTest)
#include "directed_floors_test.moc"
