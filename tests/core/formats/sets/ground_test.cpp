// The ground that is found in a set, and people who walk on it.

#include "core/animation/building_ground.h"
#include "core/formats/sets/footholds.h"
#include "core/formats/sets/set_file.h"
#include "core/levels/floors.h"
#include "core/scene/random_stream.h"
#include "core/sets/facets.h"
#include "core/sets/resurvey.h"
#include "core/sets/survey.h"
#include "geometry/contours.h"
#include "tests/support/assertions.h"
#include "tests/support/referee.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/set_shapes.h"

using namespace throng;

namespace {

struct Surveyed {
    explicit Surveyed(const Modeller& shapes, Set choices = {})
        : modeller(shapes), set(withFile(std::move(choices), folder.write("set.obj", shapes.text()))),
          model(readSet(set, {})), scene(surveySet(*model, set).scene), building(scene) {}

    /// Whether someone can stand there.
    bool isGround(Corner3 point) const {
        const Vec2 plan = modeller.turned({point.x, point.y});
        const PatchIndex patch = building.patchNearest(plan, point.z);
        return std::abs(building.heightAt(patch, plan) - point.z) < 0.1 &&
               floorOf(patch, building, obstaclesIn(scene, building), 1).hasRoom(plan, 0.2);
    }

    /// Sends someone from each place to the next, and says what went wrong.
    QString faultsOnTour(const std::vector<Corner3>& places) const {
        Scene walked = scene;
        const auto add = [&](const Corner3& place, auto body) {
            const PatchIndex level = building.patchNearest(modeller.turned({place.x, place.y}), place.z);
            const ActorId id = unusedId(walked);
            walked.actors.push_back({.id = id,
                                     .name = std::to_string(id),
                                     .body = body,
                                     .level = building.storeys()[building.levelOf(level, place.z)].id});
            return id;
        };
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Corner3& end = places[(i + 1) % places.size()];
            Agent agent{modeller.turned({places[i].x, places[i].y})};
            agent.intent.goals.push_back(
                {.anyOf = {add(end, Goal{Circle{modeller.turned({end.x, end.y}), 0.3}, true})}});
            add(places[i], agent);
        }
        Referee referee(walked);
        QString faults = QString::fromStdString(referee.play(300).faults());
        const SetSurfaces surfaces(facetsOf(*model, set));
        for (const Referee::Track& track : referee.tracks)
            for (std::size_t step = 0; step < track.heights.size() && faults.isEmpty(); step += 5) {
                const Vec2 point = track.positions[step];
                const double z = track.heights[step];
                const SetFacet* floor = surfaces.below(point, z + 0.3);
                const SetFacet* ceiling = surfaces.above(point, z + 0.5);
                if (floor == nullptr || floor->heightAt(point) < z - 0.25 ||
                    (ceiling != nullptr && ceiling->heightAt(point) < z + 1.6))
                    faults = QString("off the ground at %1, %2, %3").arg(point.x).arg(point.y).arg(z);
            }
        return faults + (building.faults().empty() ? "" : building.faults().front().message.c_str());
    }

    ScratchFolder folder;
    Modeller modeller;
    Set set;
    std::shared_ptr<const SetModel> model;
    Scene scene;
    Building building;
};

const Actor& named(const Scene& scene, const std::string& name) {
    return scene.actors.at(std::ranges::find(scene.actors, name, &Actor::name) - scene.actors.begin());
}

Corner3 round(double radius, double degrees, double z) {
    const Vec2 plan = directionAt(toRadians(degrees)) * radius;
    return {plan.x, plan.y, z};
}

} // namespace

class GroundTest : public QObject {
    Q_OBJECT

private slots:
    void aHallBecomesTwoLevelsAndAStair() {
        for (const double turn : {0, 27}) {
            const Surveyed hall(hallWithGallery(turn));
            QCOMPARE(hall.building.storeys().size(), 2U);
            QCOMPARE(hall.building.storeys()[0].name, "Ground");
            VERIFY_NEAR(hall.building.storeys()[1].elevation, 3.4, 0.001);
            const Link& stair = *named(hall.scene, "Stair 1").as<Link>();
            QCOMPARE(stair.steps.value_or(0), 20);
            VERIFY_NEAR(length(stair.from.edge), 2, 0.1);
            VERIFY_NEAR(named(hall.scene, "Bench").as<Obstacle>()->height, 0.45, 0.02);
            QVERIFY(hall.isGround({9, -4, 0}) && hall.isGround({-8, 5, 0.12}));
            QVERIFY(!hall.isGround({-5.5, 0, 0}) && !hall.isGround({1.5, 4, 0}));
            QCOMPARE(hall.faultsOnTour({{-8, 0, 0}, {9, -4, 3.4}, {9, -4, 0}, {-8, 5, 0.12}}), "");
        }
    }

    void choicesAndMarksChangeTheGround() {
        Modeller yard;
        yard.object("Floor").block({0, 0, -0.2}, {20, 10, 0}).object("Step").block({1, 1, 0}, {3, 3, 0.3});
        yard.object("Canopy").block({4, 1, 1.7}, {6, 3, 1.8}).object("Lawn").block({7, 1, 0}, {9, 3, 0.02});
        yard.object("Bank").slab({{10, 1, 0}, {12, 1, 1.7}, {12, 3, 1.7}, {10, 3, 0}}, 0.1);
        yard.object("Table").block({14, 1, 0}, {16, 3, 0.8}).object("Hedge").block({17, 1, 0}, {19, 3, 1});
        const auto groundsOf = [&](const Set& set) {
            const Surveyed found(yard, set);
            std::string pattern;
            for (const Corner3& place :
                 {Corner3{2, 2, 0.3}, {5, 2, 0}, {8, 2, 0}, {11, 2, 0.85}, {15, 2, 0.8}, {18, 2, 0}})
                pattern += found.isGround(place) ? 'y' : 'n';
            return QString::fromStdString(pattern);
        };
        QCOMPARE(groundsOf({}), "nnynnn");
        QCOMPARE(groundsOf({.step = 0.35, .slope = 45, .headroom = 1.6}), "yyyynn");
        QCOMPARE(groundsOf({.objects = {{"Hedge", ObjectRole::Ignored},
                                        {"Lawn", ObjectRole::Solid},
                                        {"Bank", ObjectRole::Floor},
                                        {"Table", ObjectRole::Floor}}}),
                 "nnnyyy");
    }

    void theInsideOfASolidIsNoGround() {
        Modeller street;
        street.block({0, 0, -4}, {30, 30, 0}).block({5, 5, 0}, {12, 12, 9});
        const Surveyed found(street);
        QCOMPARE(found.building.storeys().size(), 1U);
        QVERIFY(found.isGround({2, 2, 0}) && !found.isGround({8, 8, 0}));
    }

    void aWallWithNoThicknessHoldsAtAnyAngle() {
        RandomStream random(1, 2, 3);
        for (int trial = 0; trial < 6; ++trial) {
            const double lean = random.uniform(-4, 4);
            Modeller room;
            room.block({-6, -3, -0.2}, {6, 3, 0}).block({-6, -3.2, 0}, {6, -3, 3});
            room.face({{-lean, -3, 0}, {lean, 2, 0}, {lean, 2, 2}, {-lean, -3, 2}});
            const Surveyed found(room);
            const Floor floor = floorOf(0, found.building, obstaclesIn(found.scene, found.building), 1);
            for (int i = 0; i < 50; ++i)
                QVERIFY(!floor.isOpen({-5.5, -2.9 + 0.097 * i}, {5.5, -2.9 + 0.097 * i}, 0.001));
            QCOMPARE(found.faultsOnTour({{-5.5, -2, 0}, {5.5, -2, 0}}), "");
        }
    }

    void randomStairwellsAreClimbed() {
        RandomStream random(4, 5, 6);
        for (int trial = 0; trial < 5; ++trial) {
            const double going = random.uniform(0.24, 0.33);
            const double rise = random.uniform(0.15, 0.19);
            const double width = random.uniform(0.95, 1.6);
            const double run = 8 * going;
            Modeller house(random.uniform(0, 360));
            house.block({-6, 0, -0.2}, {run + width, 6, 0});
            for (const double z : {0.0, 18 * rise}) {
                house.stair({0, 0, z}, width, 8, going, rise)
                    .stair({run, width + 0.1, z + 9 * rise}, width, 8, -going, rise);
                house.block({run, 0, z + 9 * rise - 0.2}, {run + width, 2 * width + 0.1, z + 9 * rise});
                house.block({-6, 0, z + 18 * rise - 0.2}, {0, 6, z + 18 * rise});
            }
            const Surveyed found(house);
            QCOMPARE(found.building.links().size(), 4U);
            QCOMPARE(found.faultsOnTour({{-4, 4, 0}, {-4, 4, 36 * rise}, {-4, 2, 18 * rise}}), "");
        }
    }

    void aWindingStairIsCutWhereItLiesOverItself() {
        Modeller tower;
        tower.block({-5, -5, -0.2}, {5, 5, 0}).block({-0.15, -0.15, 0}, {0.15, 0.15, 6});
        for (int i = 0; i < 27; ++i) {
            const double z = 0.18 * (i + 1);
            tower.slab({round(0.2, 20 * i, z), round(1.7, 20 * i, z), round(1.7, 20 * i + 22, z),
                        round(0.2, 20 * i + 22, z)},
                       0.05);
        }
        tower.block({-1.7, -2, 4.7}, {-0.2, 0, 4.86}).block({-5, -5, 4.7}, {5, -2, 4.86});
        const Surveyed found(tower);
        VERIFY_BETWEEN(static_cast<double>(found.building.storeys().size()), 3, 5);
        QCOMPARE(found.faultsOnTour({{4, 4, 0}, {4, -4, 4.86}}), "");
    }

    void peopleGoOverAndUnderABridge() {
        const auto heightAt = [](double x) { return -3 * decay(squared(x / 5)); };
        Modeller valley;
        for (int x = -14; x < 14; ++x)
            valley.face({{1.0 * x, -8, heightAt(x)},
                         {x + 1.0, -8, heightAt(x + 1)},
                         {x + 1.0, 8, heightAt(x + 1)},
                         {1.0 * x, 8, heightAt(x)}});
        valley.block({-12, -1, -0.3}, {12, 1, 0});
        const Surveyed found(valley);
        QVERIFY(found.isGround({0, 0, 0}) && found.isGround({0, 0, -3}));
        QCOMPARE(found.faultsOnTour({{-13, 0, 0}, {13, 0, 0}, {0, -6, -3}, {0, 6, -3}, {0, 0, 0}}), "");
    }

    void feetFindTheRealTreads() {
        const Surveyed hall(hallWithGallery());
        Footholds footholds({});
        const auto ground = footholds.groundOf(&hall.building, hall.scene.set);
        for (int tread = 0; tread < 20; ++tread)
            for (const double share : {0.05, 0.95}) {
                const Vec2 point{0.29 * (tread + share), 4};
                const animation::Surface surface =
                    ground->surfaceAt(point, {point, 0.17 * (tread + share + 0.5)});
                VERIFY_NEAR(surface.height, 0.17 * (tread + 1), 1e-4);
            }
        VERIFY_NEAR(ground->surfaceAt({-8, 3.01}, {{-8, 2.8}, 0}).height, 0.12, 1e-4);
        VERIFY_NEAR(ground->surfaceAt({-8, 2.99}, {{-8, 2.8}, 0}).height, 0, 1e-4);
        QVERIFY(!footholds.warning());

        std::filesystem::remove(hall.set.file);
        Footholds without({});
        VERIFY_NEAR(without.groundOf(&hall.building, hall.scene.set)->surfaceAt({9, 0}, {{9, 0}, 3.4}).height,
                    3.4, 1e-4);
        QVERIFY(without.warning().value_or("").ends_with("missing"));
    }

    void anUpdateKeepsWhatTheUserMade() {
        Scene scene = Surveyed(hallWithGallery()).scene;
        const ActorId gallery = named(scene, "Level 1").id;
        std::ranges::find(scene.actors, gallery, &Actor::id)->name = "Gallery";
        scene.actors.push_back({.id = 100, .name = "Ada", .body = Agent{{9, 0}}, .level = gallery});
        scene.actors.push_back({.id = 101, .name = "Crate", .body = Obstacle{rectangle({{13, 0}, {14, 1}})}});
        const Scene before = scene;

        const Scene higher = Surveyed(hallWithGallery(0, 3.8)).scene;
        const Edit undo = applyEdit(scene, takingOver(scene, higher, 200));
        QCOMPARE(scene.actors.size(), higher.actors.size() + 2);
        QCOMPARE(named(scene, "Ada").level, gallery);
        VERIFY_NEAR(named(scene, "Gallery").as<Level>()->elevation, 3.8, 0.001);
        QVERIFY(named(scene, "Crate").body == named(before, "Crate").body);
        QVERIFY(scene.set.digest != before.set.digest);
        applyEdit(scene, undo);
        QVERIFY(scene == before);

        applyEdit(scene,
                  takingOver(scene, Surveyed(Modeller().block({-10, -6, -0.2}, {16, 6, 0})).scene, 200));
        QCOMPARE(Building(scene).storeys().size(), 1U);
        QCOMPARE(named(scene, "Ada").level, named(scene, "Ground").id);
    }

    void aContourKeepsCornersAndStraightensSlants() {
        Mask mask{40, std::vector<std::uint8_t>(1600)};
        for (int y = 2; y < 14; ++y)
            for (int x = 2; x < 6 + 2 * y; ++x)
                mask.pixels[40 * y + x] = x > 4 && x < 8 && y > 5 && y < 9 ? 0 : 1;
        const Polygon shape = contourOf(blobsOf(mask).at(0), mask);
        VERIFY_BETWEEN(static_cast<double>(shape.outline.size()), 4, 6);
        QCOMPARE(signedArea(shape.holes.at(0)), -9);
        VERIFY_NEAR(areaOf(shape), 228 - 9, 5);
    }
};

QTEST_GUILESS_MAIN(GroundTest)
#include "ground_test.moc"
