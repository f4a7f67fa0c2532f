// What stays of floors and routes when a door or an edit changes a small part.

#include "core/navigation/floor_changes.h"
#include "core/scene/random_stream.h"
#include "tests/support/assertions.h"
#include "tests/support/building_scenes.h"

using namespace throng;

class FloorChangesTest : public QObject {
    Q_OBJECT

private slots:
    void routesThatAreKeptAreStillTheShortest() {
        Sketch sketch;
        for (const Vec2 corner : scatter(80, {{0, 0}, {60, 60}}, 1, 4.5))
            sketch.obstacle(box(corner.x, corner.y, corner.x + 3, corner.y + 1));
        const SharedMap bare = bareMapOf(sketch.scene);
        RandomStream dice(1);
        const auto anyPoint = [&] { return Vec2{dice.uniform(0, 60), dice.uniform(0, 60)}; };
        const auto withBlocker = [&] {
            return std::make_shared<const RouteMap>(
                *bare, std::array{Blocker{0, rectangle(boxAround(anyPoint(), 2))}});
        };
        int kept = 0;
        int dropped = 0;
        for (int change = 0; change < 20; ++change) {
            const SharedMap before = withBlocker();
            const SharedMap after = withBlocker();
            const FloorChanges changes(before, after);
            for (int trip = 0; trip < 30; ++trip) {
                const Disk walker{anyPoint(), 0.2};
                const Circle goal{anyPoint(), 0.1};
                const Floor& floor = before->chart(0).floor();
                if (!floor.hasRoom(walker.centre, 0.3) || !floor.hasRoom(goal.centre, 0.3))
                    continue;
                const auto route =
                    changes.carriedOver(before->chart(0).planner->plan(walker, goal).value(), 0, walker);
                ++(route ? kept : dropped);
                const auto lengthOf = [&](const Route& each) {
                    return remainingLength(each, *after->chart(0).graph, walker.centre);
                };
                if (route) {
                    const Route fresh = after->chart(0).planner->plan(walker, goal).value();
                    VERIFY_NEAR(lengthOf(*route), lengthOf(fresh), 0.01);
                    QVERIFY(canFollow(*route, *after->chart(0).graph, walker));
                }
            }
        }
        QVERIFY(kept > 2 * dropped && dropped > 20);
    }

    void aChangeOnOneLevelLeavesTheFloorsOfTheOthers() {
        const SharedMap bare = bareMapOf(tower(6, 0).scene);
        std::vector blockers{Blocker{1, box(-9, 1, -8, 2)}};
        const RouteMap before(*bare, blockers);
        blockers.push_back({5, box(-9, 1, -8, 2)});
        const RouteMap after(*bare, blockers, &before);
        QVERIFY(after.chart(1).graph == before.chart(1).graph &&
                after.chart(1).graph != bare->chart(1).graph);
        QVERIFY(after.chart(3).graph == bare->chart(3).graph);
        QVERIFY(!after.chart(5).floor().isFree({-8.5, 1.5}) && before.chart(5).floor().isFree({-8.5, 1.5}));
    }
};

QTEST_APPLESS_MAIN(FloorChangesTest)
#include "floor_changes_test.moc"
