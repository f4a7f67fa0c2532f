// A door that opens with people waiting on both sides.

#include "core/simulation/simulation.h"
#include "tests/support/assertions.h"
#include "tests/support/sketch.h"

using namespace throng;

class BoardingTest : public QObject {
    Q_OBJECT

private slots:
    void thoseWhoGetOutKeepToTheLaneBetweenThoseWhoWait() {
        for (int seed = 1; seed <= 6; ++seed) {
            Sketch sketch;
            sketch.scene.settings.seed = seed;
            sketch.scene.settings.duration = 80;
            sketch.area(box(-15, -7, 6, 3));
            sketch.obstacle(box(-15, -0.05, -0.7, 0.05));
            sketch.obstacle(box(0.7, -0.05, 6, 0.05));
            sketch.add(Door{.span = {{-0.7, 0}, {0.7, 0}}, .open = false, .switches = {25, 55}});
            sketch.people(scatter(18, {{-5, 0.5}, {5, 2.5}}, seed), {sketch.exit(box(-15, -3, -14, -1))});
            sketch.people(scatter(16, {{-5, -6}, {5, -2}}, seed),
                          {sketch.add(Goal{box(-10, 0.4, 5.7, 2.8)})});
            Simulation simulation(sketch.scene);
            std::size_t inTheKnot = 0;
            simulation.runToEnd([&](const Simulation& now) {
                for (const Pose& pose :
                     now.frame().poses) // the way to the exit leads through the western knot
                    inTheKnot +=
                        pose.member < 18 && Box{{-2, -1.2}, {-1.2, 0}}.contains(pose.position) ? 1 : 0;
                return true;
            });
            QCOMPARE(simulation.report().arrived, 34U);
            VERIFY_BETWEEN(static_cast<double>(inTheKnot) * Simulation::stepSeconds, 0, 3);
        }
    }
};

QTEST_APPLESS_MAIN(BoardingTest)
#include "boarding_test.moc"
