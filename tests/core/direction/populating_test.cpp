#include "core/direction/populating.h"

#include "core/direction/sightings.h"
#include "tests/support/assertions.h"
#include "tests/support/referee.h"
#include "tests/support/sketch.h"
#include "tests/support/watching.h"

using namespace throng;

namespace {

const Polygon lobby = box(0.1, 0.1, 23.9, 15.9);

/// With a door in the west wall, two in the east, and a bench.
Sketch walledLobby() {
    Sketch sketch;
    for (const Ring& line :
         {Ring{{0, 7}, {0, 0}, {24, 0}, {24, 3}}, {{24, 5}, {24, 11}}, {{24, 13}, {24, 16}, {0, 16}, {0, 9}}})
        sketch.add(Obstacle{Wall{line}});
    Goal bench{.shape = Circle{{12, 15}}, .seats = true};
    for (int seat = 0; seat < 8; ++seat)
        bench.places.push_back({{8.0 + seat, 15}, -90});
    sketch.add(bench);
    return sketch;
}

Scene filled(Scene scene, const Filling& filling) {
    applyEdit(scene, populating(scene, filling, unusedId(scene)));
    return scene;
}

double countIn(const Frame& frame, const Polygon& region, const std::function<bool(const Pose&)>& test = {}) {
    return static_cast<double>(std::ranges::count_if(frame.poses, [&](const Pose& pose) {
        return contains(region, pose.position) && (!test || test(pose));
    }));
}

} // namespace

class PopulatingTest : public QObject {
    Q_OBJECT

private slots:
    void doorwaysAtTheEdgeOfTheAreaAreUsed() {
        Sketch sketch = walledLobby();
        sketch.area(box(-0.05, -0.05, 24.05, 16.05));
        std::vector<Vec2> exits;
        for (const Actor& actor : filled(sketch.scene, {lobby, 0, presets.front(), 0.5}).actors)
            if (const auto* goal = actor.as<Goal>(); goal != nullptr && goal->exit)
                exits.push_back(boundsOf(std::get<Polygon>(goal->shape).outline).centre());
        QCOMPARE(exits.size(), 3U);
        for (const Vec2 door : {Vec2{0, 8}, Vec2{24, 4}, Vec2{24, 12}})
            QVERIFY(std::ranges::any_of(exits, [&](Vec2 exit) { return distance(exit, door) < 1; }));
    }

    void aCornerOfAViewGetsThoseWhoAreAdded() {
        Sketch sketch = walledLobby();
        sketch.add(Camera{.view = {.position = {23, 1}, .aim = {10, 10}}, .isMain = true});
        const Polygon corner = box(16, 9, 23, 15);
        const Simulation simulation(filled(sketch.scene, {corner, 0, presets.front(), 0.8}));
        QVERIFY(countIn(simulation.frame(), corner) >= 0.5 * densityOf(0.8) * areaOf(corner));
    }

    void aRoomIsAliveFromTheFirstFrame() {
        for (const Preset& preset : presets) {
            Simulation simulation(filled(walledLobby().scene, {lobby, 0, preset, 0.65}));
            const Frame first = simulation.frame();
            const double people = countIn(first, lobby);
            VERIFY_BETWEEN(people / (densityOf(0.65) * areaOf(lobby)), 0.7, 1.4);
            QVERIFY(countOf(first, Activity::Seated) > 1 && countOf(first, Activity::Standing) > 3);
            const double walking =
                countIn(first, lobby, [](const Pose& pose) { return length(pose.velocity) > 0.4; });
            VERIFY_NEAR(walking / people, 0.9 * (preset.passing + preset.strolling), 0.2);
            const auto hasCompany = [&](const Pose& pose) {
                return !(*first.cast)[pose.member].group.empty();
            };
            VERIFY_BETWEEN(countIn(first, lobby, hasCompany) / people, 0.35,
                           preset.name == "party" ? 0.85 : 0.65);
            watch(simulation, 30, [](const Frame& frame) { VERIFY_BETWEEN(worstOverlapIn(frame), 0, 0.01); });
            VERIFY_BETWEEN(countIn(simulation.frame(), lobby) / people, 0.7, 1.4);
            VERIFY_NO_PROBLEM(simulation);
        }
    }

    void theSliderGoesFromQuietToPacked() {
        VERIFY_BETWEEN(
            countIn(Simulation(filled(walledLobby().scene, {lobby, 0, presets[1], 0})).frame(), lobby), 3,
            16);
        Simulation packed(filled(walledLobby().scene, {lobby, 0, presets[1], 1}));
        VERIFY_BETWEEN(countIn(packed.frame(), lobby), 180, 330);
        watch(packed, 30);
        QVERIFY(packed.report().stuck.empty());
    }

    void aCamerasViewFillsFromOutsideIt() {
        Sketch sketch;
        const Camera camera{.view = {.position = {0, -10}}, .isMain = true};
        sketch.add(camera);
        sketch.person({0, -15}); // behind it
        const Polygon view = groundSeenBy(camera, 0, sketch.scene).value();
        Simulation simulation(filled(sketch.scene, {view}));
        Sightings near(camera, 0);
        Sightings far(camera, 20);
        watch(simulation, 20, [&](const Frame& frame) {
            near.add(frame);
            far.add(frame);
        });
        QVERIFY(countIn(simulation.frame(), view,
                        [](const Pose& pose) { return length(pose.velocity) > 0.4; }) > 30);
        VERIFY_NO_PROBLEM(simulation);

        const Frame last = simulation.frame();
        int unseen = 0;
        for (const Pose& pose : last.poses) {
            const CastMember& member = (*last.cast)[pose.member];
            QVERIFY(far.includes(member) && (near.includes(member) || !contains(view, pose.position)));
            unseen += near.includes(member) ? 0 : 1;
        }
        QVERIFY(unseen > 0);
    }

    void peopleComeDownFromAMezzanine() {
        Sketch sketch;
        const ActorId ground = sketch.addLevel(0, box(0, 0, 40, 20));
        const ActorId upper = sketch.addLevel(3, box(0, 15, 40, 20));
        sketch.add(Link{{ground, {{9, 9}, {12, 9}}}, {upper, {{9, 15}, {12, 15}}}});
        const Frame first =
            Simulation(filled(sketch.scene, {box(0, 0, 40, 20), ground, presets[1], 0.6})).frame();
        QVERIFY(std::ranges::count_if(first.poses, [](const Pose& pose) { return pose.z > 0.2; }) > 3);
    }

    void whoeverWasThereWaitsForTheShot() {
        Sketch sketch = walledLobby();
        sketch.person({4, 4}, {sketch.goal({20, 4})});
        const ActorId hero = sketch.lastId();
        Simulation simulation(filled(sketch.scene, {lobby}));
        VERIFY_BETWEEN(distance(poseOf(simulation.frame(), hero).value().position, {4, 4}), 0, 0.5);
        QVERIFY(timeWhen(simulation,
                         [&](const Frame& frame) { return poseOf(frame, hero).value().arrived; }) < 16);
    }

    void nobodyStandsOnALawn() {
        Sketch sketch = walledLobby();
        const Polygon lawn = box(6, 4, 18, 12);
        sketch.add(Zone{lawn, Zone::Rule::Avoid});
        VERIFY_BETWEEN(countIn(Simulation(filled(sketch.scene, {lobby, 0, presets[4], 0.7})).frame(),
                               box(6.8, 4.8, 17.2, 11.2)),
                       0, 1);
    }

    void solidGroundGetsNobody() {
        Sketch sketch;
        sketch.obstacle(box(0, 0, 10, 10));
        QVERIFY(populating(sketch.scene, {box(2, 2, 8, 8)}, 2).put.empty());
    }
};

QTEST_GUILESS_MAIN(PopulatingTest)
#include "populating_test.moc"
