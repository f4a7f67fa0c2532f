#include "core/direction/notes.h"

#include "core/recording/pinning.h"
#include "core/scene/actor_parts.h"
#include "core/scene/path_edits.h"
#include "tests/support/assertions.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/posing.h"
#include "tests/support/referee.h"
#include "tests/support/watching.h"

#include <set>

using namespace throng;

namespace {

constexpr double shotLength = 12;

Scene approved(Scene scene) {
    scene.settings.duration = shotLength;
    Simulation simulation(scene);
    Take take(simulation);
    while (!simulation.ending())
        take.step(simulation);
    applyEdit(scene, approvalOf(take).value());
    return scene;
}

Scene hall() {
    Sketch sketch = busyHall(1.5);
    sketch.add(Crowd{.region = box(-8, -5, 8, 5), .count = 9, .groupSize = 3}, "Knots");
    sketch.scene.settings.preRoll = 25;
    return sketch.scene;
}

/// So many of those who walk near a place in the middle of the shot.
std::vector<Actor> walkersNear(const Scene& scene, Vec2 place, std::size_t count) {
    std::vector<Actor> people;
    std::ranges::copy_if(scene.actors, std::back_inserter(people), [](const Actor& actor) {
        return isApproved(actor) && length(actor.as<Agent>()->path.at(6).velocity.value_or(Vec2{})) > 0.5;
    });
    std::ranges::sort(people, {}, [&](const Actor& actor) {
        return distance(actor.as<Agent>()->path.at(6).position, place);
    });
    people.resize(count);
    return people;
}

Path shifted(const Path& path, Vec2 offset) {
    std::vector keys(path.keys().begin(), path.keys().end());
    for (PathKey& key : keys)
        key.position += offset;
    return path.withKeys(std::move(keys));
}

/// Makes the edit and mends what it leaves. Returns the names of all whom either changes.
std::set<std::string> takeNote(Scene& scene, const Edit& note) {
    const Edit inverse = applyEdit(scene, note);
    const Edit mending = mendingOf(scene, {&inverse, 1});
    applyEdit(scene, mending);
    std::set<std::string> changed;
    for (const Edit* edit : {&inverse, &mending})
        for (const Edit::Put& put : edit->put)
            if (put.actor.as<Agent>())
                changed.insert(put.actor.name);
    return changed;
}

Edit changing(std::vector<Actor> people, const std::function<Path(const Path&)>& change) {
    Edit edit;
    for (Actor& actor : people) {
        actor.as<Agent>()->path = change(actor.as<Agent>()->path);
        edit.put.push_back({std::move(actor)});
    }
    return edit;
}

void verifySoundAndOtherwiseTheSame(const Scene& before, const Scene& after,
                                    const std::set<std::string>& changed) {
    Simulation simulation(after);
    watch(simulation, shotLength, [](const Frame& frame) { VERIFY_BETWEEN(worstOverlapIn(frame), 0, 0.01); });
    VERIFY_NO_PROBLEM(simulation);
    const PosedRun was(before, shotLength);
    const PosedRun is(after, shotLength);
    std::size_t kept = 0;
    for (const auto& [name, body] : was.bodies) {
        if (changed.contains(name) || body.from > shotLength)
            continue;
        ++kept;
        for (const double time : {0.0, 3.3, 7.1, shotLength})
            if (body.isThereAt(time))
                QVERIFY2(body.numbersAt(time) == is.bodies.at(name).numbersAt(time), name.c_str());
    }
    QVERIFY(kept > 3 * changed.size());
}

} // namespace

class NotesTest : public QObject {
    Q_OBJECT

    Scene _take;

private slots:
    void initTestCase() { _take = approved(hall()); }

    void approvingChangesNoPositionAndNoPose() {
        QVERIFY(mendingOf(_take).put.empty());
        verifySoundAndOtherwiseTheSame(hall(), _take, {});
    }

    void losingSomeoneChangesNobodyElse() {
        Scene scene = _take;
        const Actor him = walkersNear(scene, {}, 1).front();
        const std::set changed = takeNote(scene, removalOf(scene, {&him.id, 1}));
        QCOMPARE(changed, std::set{him.name});
        verifySoundAndOtherwiseTheSame(_take, scene, changed);
    }

    void threeGoABitLeftAndASecondLater() {
        for (const double x : {-9, -3, 3, 9}) {
            Scene scene = _take;
            const std::vector three = walkersNear(scene, {x, -1}, 3);
            const Edit note = changing(three, [](const Path& path) {
                return warped(shifted(path, {0, 0.6}), [](double time) { return time + 1; });
            });
            const std::set changed = takeNote(scene, note);
            VERIFY_BETWEEN(static_cast<double>(changed.size()), 4, 20);
            verifySoundAndOtherwiseTheSame(_take, scene, changed);
        }
    }

    void aBentPathIsKeptAndOthersMakeWay() {
        Scene scene = _take;
        const std::vector pair = walkersNear(scene, {6, -2}, 2);
        const Vec2 target = pair[1].as<Agent>()->path.at(6).position;
        const std::set changed = takeNote(scene, changing({pair[0]}, [&](const Path& path) {
                                              return bentAt(path, 6, target - path.at(6).position);
                                          }));
        QVERIFY(changed.contains(pair[1].name));
        VERIFY_NEAR(
            distance(
                std::ranges::find(scene.actors, pair[0].id, &Actor::id)->as<Agent>()->path.at(6).position,
                target),
            0, 1e-6);
        verifySoundAndOtherwiseTheSame(_take, scene, changed);
    }

    void theApprovedGoRoundANewPillar() {
        Scene scene = _take;
        const Vec2 place = walkersNear(scene, {10, 0}, 1)[0].as<Agent>()->path.at(6).position;
        const std::set changed =
            takeNote(scene, {{{{unusedId(scene), "Pillar", Obstacle{regularPolygon(place, 0.3, 8)}}}}});
        QVERIFY(!changed.empty());
        verifySoundAndOtherwiseTheSame(_take, scene, changed);
    }

    void morePeopleChangeNobodyElse() {
        Scene scene = _take;
        QVERIFY(takeNote(scene, {{{{unusedId(scene), "More", Crowd{box(8, -5.5, 14, -4), 4}}}}}).empty());
        verifySoundAndOtherwiseTheSame(_take, scene, {});
    }

    void someoneWhoIsMovedStillTakesTheStair() {
        Sketch sketch;
        const ActorId ground = sketch.addLevel(0, box(0, 0, 20, 12));
        const ActorId upper = sketch.addLevel(3, box(16, 0, 24, 12));
        const ActorId exit = sketch.exit(box(22, 5, 24, 7));
        sketch.add(Link{{ground, {{10, 5.4}, {10, 6.6}}}, {upper, {{16, 5.4}, {16, 6.6}}}});
        sketch.level = ground;
        sketch.person({1, 6}, {exit});
        Scene scene = approved(sketch.scene);
        takeNote(scene, changing({scene.actors.back()}, [](const Path& path) {
                     return shifted(path, {0, 2});
                 }));
        const Path& path = scene.actors.back().as<Agent>()->path;
        VERIFY_NEAR(path.at(0).position.y, 8, 0.01);
        VERIFY_NEAR(path.at(shotLength).position.y, 6, 0.4);
        QVERIFY(path.at(shotLength).z > 1);
        VERIFY_NO_PROBLEM(Simulation(scene));
    }

    void nobodyIsCaughtInAKnotOfPinnedPeople() {
        for (const double y : {-0.3, -0.1, 0.0, 0.15}) {
            Sketch sketch;
            for (const Vec2 place : {Vec2{0, 0.38}, {0, -0.38}, {-0.6, 0.9}, {-0.6, -0.9}})
                sketch.person(place).path = Path({PathKey{0, place}});
            sketch.person({-1.2, y}, {sketch.goal({6, 0})});
            Simulation simulation(sketch.scene);
            QVERIFY(timeWhen(simulation, [](const Frame& frame) { return frame.poses.back().arrived; }) < 15);
        }
    }

    void inALongerShotTheApprovedWalkOnToTheirGoals() {
        Scene scene = _take;
        scene.settings.duration = 120;
        Simulation simulation(scene);
        watch(simulation, 25, [](const Frame& frame) { VERIFY_BETWEEN(worstOverlapIn(frame), 0, 0.01); });
        const Frame later = simulation.frame();
        for (const Pose& pose : later.poses)
            if (pose.activity != Activity::GivingWay)
                QCOMPARE(pose.activity == Activity::Standing,
                         (*later.cast)[pose.member].name.starts_with("Knots"));
        watch(simulation, 120);
        const Frame last = simulation.frame();
        QCOMPARE(std::ranges::count_if(last.poses,
                                       [&](const Pose& pose) { return (*last.cast)[pose.member].pinned; }),
                 9);
    }
};

QTEST_GUILESS_MAIN(NotesTest)
#include "notes_test.moc"
