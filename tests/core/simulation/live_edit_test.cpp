// Whatever is done to a running scene, and however untidy its shapes, bodies stay apart and out of walls.

#include "core/scene/random_stream.h"
#include "core/scene/shapes.h"
#include "tests/support/assertions.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/random_floor.h"
#include "tests/support/referee.h"
#include "tests/support/sketch.h"
#include "tests/support/watching.h"

#include <array>

using namespace throng;

namespace {

/// Removes, resizes or moves an actor, or adds an obstacle or a follower, near someone.
Edit randomEdit(const Simulation& simulation, RandomStream& dice) {
    const Scene& scene = simulation.scene();
    const std::vector<Pose> poses = simulation.frame().poses;
    if (poses.empty())
        return {};
    const Pose& someone = poses[dice.bits() % poses.size()];
    const Vec2 place = someone.position + Vec2{dice.uniform(-0.5, 0.5), dice.uniform(-0.5, 0.5)};
    Actor actor = scene.actors[dice.bits() % scene.actors.size()];
    if (actor.as<Area>() != nullptr || dice.uniform() < 0.15) {
        Agent follower{place};
        follower.intent.goals = {{{(*simulation.frame().cast)[someone.member].id}}};
        follower.intent.startTime = dice.uniform(0, 20);
        return {{{Actor{unusedId(scene), "follower", follower}}}};
    }
    if (dice.uniform() < 0.25)
        return removalOf(scene, std::vector{actor.id});
    if (auto* agent = actor.as<Agent>())
        *agent = {dice.uniform() < 0.5 ? place : agent->position,
                  {},
                  dice.uniform(0.1, 0.5),
                  1.5,
                  {},
                  1,
                  agent->intent};
    else if (auto* goal = actor.as<Goal>())
        *goal = {Circle{place}, dice.uniform() < 0.2};
    else
        actor.body =
            Obstacle{regularPolygon(place, dice.uniform(0.1, 1.5), 3 + static_cast<int>(dice.bits() % 4))};
    return {{{actor}}};
}

/// Corners on a coarse grid, a hair off it or anywhere: slivers, pinches, crossings and repeats.
Polygon untidyShape(RandomStream& dice) {
    const double blur = std::array{0.0, 0.002, 0.5}[dice.bits() % 3];
    const Vec2 corner{std::round(dice.uniform(0, 8)), std::round(dice.uniform(0, 8))};
    Polygon shape;
    for (auto count = 3 + dice.bits() % 4; count > 0; --count)
        shape.outline.push_back(corner + Vec2{std::round(dice.uniform(0, 2)) + dice.uniform(-blur, blur),
                                              std::round(dice.uniform(0, 2)) + dice.uniform(-blur, blur)});
    return shape;
}

/// A spike with no width is not solid, so crossing a side proves nothing here.
bool entersSolidGround(const Referee& referee) {
    return std::ranges::any_of(obstaclePieces(referee.simulation.scene()), [&](const Polygon& shape) {
        return std::ranges::any_of(referee.tracks[0].positions, [&](Vec2 point) {
            return contains(shape, point) && distance(point, nearestPointOnBorder(shape, point)) > 0.002;
        });
    });
}

} // namespace

class LiveEditTest : public QObject {
    Q_OBJECT

private slots:
    void anEditThatConcernsNobodyChangesNoMotion() {
        Simulation plain(twoRooms(25, 0.9, 0.2).scene);
        Simulation edited = plain;
        while (plain.time() < 15) {
            plain.step();
            edited.step();
            Actor renamed = edited.scene().actors.front();
            renamed.name += "!";
            if (edited.steps() % 7 == 0)
                edited.apply({{{renamed}}});
        }
        QVERIFY(edited.frame().poses == plain.frame().poses);
    }

    void randomEditsLeaveBodiesSolid() {
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            RandomStream dice(seed);
            Referee referee(randomFloor(seed));
            for (int edit = 0; edit < 60; ++edit)
                referee.play(0.25).simulation.apply(randomEdit(referee.simulation, dice));
            QVERIFY2(referee.play(1800).simulation.finished(), std::to_string(seed).c_str());
            VERIFY_BETWEEN(std::max(referee.worstOverlap, referee.deepestInWall) + referee.wallCrossings, 0,
                           0.003);
        }
    }

    void oneWhoFleesMayLoseAGoalThatWasOutOfReach() {
        Sketch sketch;
        sketch.obstacle(box(9, -1, 11, 1));
        const ActorId goal = sketch.goal({10, 0});
        sketch.person({0, 0}, {goal});
        Simulation simulation(sketch.scene);
        watch(simulation, 1);
        QCOMPARE(simulation.report().unreachable.size(), 1U);
        sketch.person({-6, 0}).kind = "bull";
        simulation.apply({{{sketch.scene.actors.back()}}});
        watch(simulation, 1.5);
        QCOMPARE(countOf(simulation.frame(), Activity::Chased), 1U);

        simulation.apply(removalOf(sketch.scene, std::vector{goal}));
        QVERIFY(simulation.problems().empty());
        QVERIFY(simulation.report().unreachable.empty());
    }

    /// The corners that people were heading for are numbered anew, and the highest numbers are gone.
    void aLargeFloorMayLoseManyCorners() {
        Sketch sketch;
        std::vector<ActorId> doomed;
        for (int x = 0; x < 90; x += 3)
            for (int y = 0; y < 90; y += 3) {
                sketch.obstacle(box(x, y, x + 1, y + 1));
                if (x >= 30 && x < 60)
                    doomed.push_back(sketch.lastId());
            }
        for (const Vec2 start : {Vec2{-1, 0.5}, Vec2{83, 87.5}})
            sketch.person(start, {sketch.goal(start + Vec2{6, 0})});
        Referee referee(sketch.scene);
        referee.play(0.25).simulation.apply(removalOf(sketch.scene, doomed));
        VERIFY_SOUND(referee.play());
        QCOMPARE(referee.simulation.report().arrived, 2U);
    }

    void untidyShapesAreWalkedRound() {
        std::size_t arrived = 0;
        for (std::uint64_t seed = 1; seed <= 60; ++seed) {
            RandomStream dice(seed);
            Sketch sketch;
            for (int shape = 0; shape < 25; ++shape)
                sketch.obstacle(untidyShape(dice));
            sketch.person({dice.uniform(0, 10), dice.uniform(0, 10)},
                          {sketch.goal({dice.uniform(0, 10), dice.uniform(0, 10)}, 1)});
            Referee referee(transformed(sketch.scene, seed % 2 == 0 ? 0 : dice.uniform(0, 7), {}));
            const Report report = referee.play().simulation.report();
            QVERIFY2(report.arrived + report.unreachable.size() == 1 && !entersSolidGround(referee),
                     std::to_string(seed).c_str());
            arrived += report.arrived;
        }
        QVERIFY(arrived > 30);
    }
};

QTEST_APPLESS_MAIN(LiveEditTest)
#include "live_edit_test.moc"
