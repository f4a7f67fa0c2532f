// What plans and scenery make of a building.

#include "core/formats/spatial/scenery.h"
#include "core/render/level_plan.h"
#include "core/render/links.h"
#include "core/scene/random_stream.h"
#include "geometry/boolean.h"
#include "tests/core/formats/export_samples.h"
#include "tests/support/assertions.h"

using namespace throng;
using namespace throng::samples;

namespace {

std::vector<spatial::Prop> propsOf(const Scene& scene) {
    Frame frame = frameOf({}, {});
    frame.scene = std::make_shared<Scene>(scene);
    frame.building = std::make_shared<Building>(scene);
    spatial::Scenery scenery;
    scenery.add(0, frame);
    return scenery.takeProps();
}

/// The heights of the upward faces of the props with that name over a point, from the lowest up.
std::vector<double> topsOver(const std::vector<spatial::Prop>& props, const std::string& name, Vec2 point) {
    std::vector<double> tops;
    for (const spatial::Prop& prop : props) {
        const spatial::Mesh mesh = prop.name == name ? prop.mesh() : spatial::Mesh{};
        const SpotHeight centre = prop.centre.steps().front().value;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](std::size_t which) {
                return mesh.positions[mesh.indices[i + which % 3]];
            };
            const auto flat = [&](std::size_t which) {
                return centre.position + Vec2{corner(which)[0], -corner(which)[2]};
            };
            const auto share = [&](std::size_t which) {
                return sideOf(flat(which + 1), flat(which + 2), point);
            };
            if (std::min({share(0), share(1), share(2)}) > 0)
                tops.push_back(centre.height +
                               (share(0) * corner(0)[1] + share(1) * corner(1)[1] + share(2) * corner(2)[1]) /
                                   (share(0) + share(1) + share(2)));
        }
    }
    std::ranges::sort(tops);
    return tops;
}

/// Every third has its heights on one line.
Scene hillside(std::uint64_t seed, double riser) {
    RandomStream dice(seed);
    Area area{{{{0, 0}, {20, 0}, {20, 8}, {12, 12}, {0, 12}}}, {}, riser};
    for (std::uint64_t i = 0; i <= seed % 7; ++i)
        area.heights.push_back(
            {{dice.uniform(-3, 23), seed % 3 == 0 ? 4 : dice.uniform(-3, 15)}, dice.uniform(0, 2)});
    return {{}, {}, {{1, "Hill", area}, {2, "Wall", Obstacle{Wall{{{-1, 6}, {21, 6}}}, 1.5}}}};
}

} // namespace

class LevelPlanTest : public QObject {
    Q_OBJECT

private slots:
    void aPlanShowsItsPeopleAndThoseOnItsLinks() {
        const LevelPlan first(house(), 2);
        const auto opacityAt = [&](Vec2 place, double z, ActorId level) {
            return first.opacityOf(poseAt(0, place, z, level));
        };
        QCOMPARE(opacityAt({12, 0}, 3.4, 2), 1.0);
        QCOMPARE(opacityAt({5, 0}, 2.9, 2), 1.0);
        VERIFY_BETWEEN(opacityAt({1, 0}, 0.6, 1), 0.2, 0.6);
        QCOMPARE(opacityAt({5, 0}, 0, 1), 0.0); // under the stair
        QCOMPARE(opacityAt({12, 0}, 6.8, 3), 0.0);
        QCOMPARE(first.levelBelow(), 1U);
        QVERIFY(!LevelPlan(house(), 0).levelBelow());
    }

    void aStairHasItsNumberOfRisersEitherWayRound() {
        Link stair = *house()->actors[7].as<Link>();
        for (int way = 0; way < 2; ++way, std::swap(stair.from, stair.to)) {
            const std::vector<Rung> risers = risersOf(LevelPlan(house(), 0).shapeOf(stair));
            QCOMPARE(risers.size(), 20U);
            VERIFY_NEAR(risers.front().edge.from.x, 0, 1e-4);
            VERIFY_NEAR(risers.back().edge.from.x, 5.8 * 19 / 20, 1e-4);
        }
    }

    void everyLinkHasItsSurfaceWherePeopleTread() {
        const Building building(*house());
        const std::vector<spatial::Prop> props = propsOf(*house());
        RandomStream dice(1);
        QCOMPARE(building.links().size(), 5U);
        for (auto patch = static_cast<PatchIndex>(building.storeys().size()); patch < building.patchCount();
             ++patch) {
            const Linkway& link = *building.linkOf(patch);
            const FlightOfLink& flight = building.flightOf(patch);
            int misses = 0;
            for (int i = 0; i < 30; ++i) {
                const Rung rung = link.shape.rungAt(dice.uniform(link.shape.rungs()[flight.firstRung].along,
                                                                 link.shape.rungs()[flight.lastRung].along));
                const Vec2 point = lerp(rung.edge.from, rung.edge.to, dice.uniform(0.1, 0.9));
                const std::vector<double> tops = topsOver(props, link.name, point);
                const double error =
                    tops.empty() ? infinity : std::abs(tops.back() - building.footingAt(patch, point).tread);
                VERIFY_BETWEEN(error, 0, link.shape.riser() + 0.01);
                misses += error > 0.01 ? 1 : 0;
            }
            VERIFY_BETWEEN(misses, 0, 2); // within a millimetre of a riser
        }
    }

    void slabsHaveWellsWithRailingsThatLeaveTheWayOpen() {
        const std::vector<spatial::Prop> props = propsOf(*house());
        VERIFY_NEAR(topsOver(props, "First", {7, 0.1}).at(0), 3.4, 1e-5);
        VERIFY_NEAR(topsOver(props, "Kiosk", {15, 0.1}).at(0), 5.9, 1e-3);
        QVERIFY(topsOver(props, "First", {3, 0.1}).empty());
        QVERIFY(topsOver(props, "First", {11, 6.1}).empty());
        QCOMPARE(topsOver(props, "Ground", {3, 0.1}).size(), 1U);
        VERIFY_NEAR(topsOver(props, "First railings", {3, 1.045}).at(1), 4.4, 1e-5);
        VERIFY_NEAR(topsOver(props, "First railings", {-0.045, 0.3}).at(1), 4.4, 1e-5);
        QVERIFY(topsOver(props, "First railings", {5.845, 0.3}).empty());
        QVERIFY(topsOver(props, "First railings", {9.955, 6.1}).empty());
    }

    void aLevelWithNoAreaGetsAFloorAtItsElevation() {
        const Scene scene{
            {}, {}, {{1, "Yard", Level{-2}}, {2, "Crate", Obstacle{rectangle({{0, 0}, {1, 1}})}}}};
        VERIFY_NEAR(topsOver(propsOf(scene), "Yard", {2, 0.3}).at(0), -2, 1e-6);
    }

    void slopesAndTerracesAreAsHighAsTheGround() {
        for (std::uint64_t seed = 1; seed <= 28; ++seed) {
            const Scene scene = hillside(seed, seed % 2 == 0 ? 0.25 : 0);
            const Building building(scene);
            const Area& area = *scene.actors[0].as<Area>();
            double covered = 0;
            for (const Terrace& terrace : terracesOf(area))
                for (const Polygon& ground : terrace.ground)
                    covered += areaOf(ground);
            VERIFY_NEAR(covered, areaOf(area.shape), 0.1);

            const std::vector<spatial::Prop> props = propsOf(scene);
            RandomStream dice(seed);
            for (int i = 0; i < 4; ++i) {
                const Vec2 point{dice.uniform(0, 20), dice.uniform(0, 8)};
                VERIFY_NEAR(topsOver(props, "Hill", point).at(0), building.footingAt(0, point).tread, 0.01);
                VERIFY_NEAR(topsOver(props, "Wall", {point.x, 6.03}).at(0),
                            building.heightAt(0, {point.x, 6.03}) + 1.5, 0.01);
            }
        }
    }
};

QTEST_APPLESS_MAIN(LevelPlanTest)
#include "level_plan_test.moc"
