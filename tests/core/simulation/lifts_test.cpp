#include "core/recording/pinning.h"
#include "tests/support/assertions.h"
#include "tests/support/building_scenes.h"
#include "tests/support/referee.h"
#include "tests/support/watching.h"

using namespace throng;

namespace {

/// Storeys 3 m apart with an exit on each, and no stair.
struct Block : Sketch {
    std::vector<ActorId> storeys;
    std::vector<ActorId> exits;

    explicit Block(int count) {
        for (int storey = 0; storey < count; ++storey) {
            storeys.push_back(addLevel(3 * storey, box(-10, -5, 3, 5)));
            exits.push_back(exit(box(-10, -5, -9, 5)));
        }
    }

    ActorId lift(double y, int capacity) {
        return add(Lift{box(0, y - 1, 2, y + 1), {{0, y - 0.55}, {0, y + 0.55}}, {}, capacity, 1.5});
    }

    void riders(std::size_t count, int from, int to) {
        level = storeys[from];
        people(scatter(count, {{-7, -3}, {-2, 3}}, 10 * from + to, 0.6), {exits[to]});
    }
};

bool isInCar(const Pose& pose) {
    return pose.position.x > 0 && pose.position.x < 2;
}

} // namespace

class LiftsTest : public QObject {
    Q_OBJECT

private slots:
    void aCarTakesItsCapacityAtItsSpeedWithItsDoorShut() {
        Block block(3);
        block.lift(0, 5);
        block.riders(12, 0, 2);
        Referee referee(block.scene);
        std::size_t most = 0;
        for (double z = 0; !referee.simulation.finished() && referee.simulation.time() < 300;) {
            const Frame frame = referee.play(0.25).simulation.frame();
            if (std::exchange(z, frame.cars[0].z) != z && std::fmod(z, 3) != 0) {
                QCOMPARE(frame.cars[0].opening, 0.0);
                most = std::max(most, countOf(frame, Activity::Riding));
            }
        }
        VERIFY_SOUND(referee);
        QCOMPARE(most, 5U);
        VERIFY_NEAR(referee.fastestClimb, 1.5, 1e-6);
    }

    void peopleGetOutBeforeOthersGetIn() {
        Block block(2);
        block.lift(0, 6);
        block.riders(6, 0, 1);
        block.riders(6, 1, 0);
        Simulation simulation(block.scene);
        bool haveMet = false;
        watch(simulation, 80, [&](const Frame& frame) {
            const auto isIn = [&](bool first) {
                return std::ranges::any_of(frame.poses, [&](const Pose& pose) {
                    return isInCar(pose) && (pose.member < 6) == first;
                });
            };
            haveMet = haveMet || (isIn(true) && isIn(false));
        });
        QVERIFY(!haveMet);
        QCOMPARE(simulation.report().arrived, 12U);
    }

    void callsAreServedInTheOrderOfTravel() {
        Block block(6);
        block.lift(0, 8);
        for (const auto& [from, to] : {std::pair(0, 5), std::pair(4, 0), std::pair(1, 0), std::pair(2, 3)}) {
            block.riders(1, from, to);
            block.actor(block.lastId()).as<Agent>()->intent.startTime = from == 0 ? 0 : 4;
        }
        Simulation simulation(block.scene);
        std::vector<double> stops;
        watch(simulation, 150, [&](const Frame& frame) {
            if (frame.cars[0].opening == 1 && (stops.empty() || stops.back() != frame.cars[0].z / 3))
                stops.push_back(frame.cars[0].z / 3);
        });
        QCOMPARE(stops, (std::vector<double>{0, 2, 3, 5, 4, 1, 0}));
    }

    void twoLiftsShareALobby() {
        const auto secondsWith = [](std::initializer_list<double> shafts) {
            Block block(4);
            for (const double y : shafts)
                block.lift(y, 6);
            block.riders(24, 0, 3);
            Referee referee(block.scene);
            return referee.play().faults().empty() ? referee.simulation.time() : infinity;
        };
        VERIFY_BETWEEN(secondsWith({-1.3, 1.3}) / secondsWith({0}), 0.4, 0.65);
    }

    void aLaterGoalThatOnlyALiftLeadsToIsNeverCalledUnreachable() {
        Block block(2);
        block.lift(0, 6);
        const ActorId window = block.goal({-6, 0}, 1.5);
        block.person({-2, 0}).intent.goals = {{{window}, 3}, {{block.exits[0]}}};
        Simulation simulation(block.scene);
        for (; simulation.time() < 8; simulation.step())
            QVERIFY(simulation.problems().empty());
    }

    void nobodyStartsInAShaft() {
        Block block(2);
        block.lift(0, 6);
        block.person({1, 0}, {block.exits[0]}, "Ada");
        Referee referee(block.scene);
        VERIFY_SOUND(referee.play());
        QVERIFY(!problemWith(referee.simulation, {"Ada", "in the shaft"}).empty());
    }

    void ridersGetOutWhenACueOrAnEditChangesThings() {
        Block block(5);
        const ActorId lift = block.lift(0, 6);
        block.riders(5, 0, 4);
        block.add(Cue{.time = 16, .goals = {{{block.exits[1]}}}});
        Referee referee(block.scene);
        QCOMPARE(countOf(referee.play(15).simulation.frame(), Activity::Riding), 5U);
        Actor quicker = block.actor(lift);
        quicker.as<Lift>()->speed = 2;
        referee.simulation.apply({.put = {{quicker}}});
        QCOMPARE(referee.play().simulation.report().arrived, 5U);
        QCOMPARE(referee.astray, 0);
        for (const Referee::Track& track : referee.tracks)
            QCOMPARE(track.heights.back(), 3.0);
    }

    void pinnedPeopleKeepTheirHeightsAndTheirCar() {
        Block block(3);
        block.lift(3, 6);
        block.add(linkAlongX(block.storeys[0], -7, block.storeys[1], -1.5, -4.8, -3.8, LinkKind::Escalator));
        block.riders(4, 0, 1);
        block.riders(3, 2, 0);
        Simulation simulation(block.scene);
        Take take(simulation);
        std::vector<Frame> frames;
        for (; !simulation.finished(); frames.push_back(simulation.frame()))
            take.step(simulation);
        std::vector<ActorId> everyone;
        frames[0].cast->forEach(
            [&](std::uint32_t, const CastMember& member) { everyone.push_back(member.id); });
        applyEdit(block.scene, *pinningOf(take, everyone));

        Referee referee(block.scene);
        for (const Frame& frame : frames) {
            const Frame again = referee.play(Simulation::stepSeconds).simulation.frame();
            QCOMPARE(again.poses.size(), frame.poses.size());
            for (std::size_t i = 0; i < frame.poses.size(); ++i) {
                QCOMPARE(again.poses[i].level, frame.poses[i].level);
                VERIFY_NEAR(again.poses[i].z, frame.poses[i].z, 1e-9);
                VERIFY_NEAR(again.poses[i].walked, frame.poses[i].walked, 1e-6);
            }
        }
        QCOMPARE(referee.astray, 0);
        QVERIFY(referee.simulation.problems().empty());
    }
};

QTEST_APPLESS_MAIN(LiftsTest)
#include "lifts_test.moc"
