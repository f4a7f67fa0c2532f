#include "geometry/boolean.h"
#include "geometry/floor.h"
#include "geometry/search_grid.h"
#include "geometry/triangulation.h"
#include "tests/support/assertions.h"
#include "tests/support/clutter.h"

#include <numeric>

using namespace throng;

namespace {

Polygon box(double west, double south, double east, double north) {
    return rectangle({{west, south}, {east, north}});
}

double totalArea(const std::vector<Polygon>& shapes) {
    return std::transform_reduce(shapes.begin(), shapes.end(), 0.0, std::plus<>(), areaOf);
}

} // namespace

class GeometryTest : public QObject {
    Q_OBJECT

private slots:
    void portableMathAgreesWithTheLibrary() {
        for (int i = -2000; i <= 2000; ++i) {
            const double angle = i * 0.0101;
            VERIFY_NEAR(distance(directionAt(angle), {std::cos(angle), std::sin(angle)}), 0, 1e-13);
            VERIFY_NEAR(angleOf(directionAt(angle) * 3), std::atan2(std::sin(angle), std::cos(angle)), 1e-10);
            VERIFY_NEAR(decay(std::abs(angle)) / std::exp(-std::abs(angle)), 1, 1e-6);
        }
    }

    void wallsHaveFlatEndsAndMitredBends() {
        const auto bent = merged(wallPieces(std::vector<Vec2>{{0, 0}, {4, 0}, {4, 0}, {4, 3}}, 0.5));
        QCOMPARE(bent.size(), 1U);
        QCOMPARE(totalArea(bent), 7 * 0.5);
        QVERIFY(contains(bent[0], {4.24, -0.24}));
        QVERIFY(!contains(bent[0], {-0.01, 0}));
        const auto room = merged(wallPieces(std::vector<Vec2>{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}}, 0.5));
        QCOMPARE(totalArea(room), 4.5 * 4.5 - 3.5 * 3.5);
        const auto hairpin = merged(wallPieces(std::vector<Vec2>{{0, 0}, {4, 0}, {0, 0}}, 0.5));
        VERIFY_NEAR(boundsOf(std::span(hairpin.at(0).outline)).high.x, 4 + 5 * 0.25, 1e-3);
    }

    void aRingThatCrossesItselfIsSolidThroughout() {
        const Polygon bow{{{0, 0}, {4, 2}, {4, 0}, {0, 2}}};
        QVERIFY(crossesItself(bow.outline));
        QVERIFY(crossesItself({{0, 0}, {4, 2}, {5, 1}, {4, 0}, {0, 2}}));
        QVERIFY(!crossesItself({{0, 0}, {4, 0}, {4, 0}, {4, 2}, {2, 1}, {0, 2}, {0, 0}}));
        QVERIFY(
            crossesItself({{0, 3}, {-2, -3}, {3, 1}, {-3, 1}, {2, -3}})); // a star, which always turns left
        QVERIFY(!crossesItself(regularPolygon({}, 3, 9).outline));
        QCOMPARE(totalArea(merged(std::vector{bow})), 4.0);
        QCOMPARE(totalArea(merged(std::vector{bow, box(0, 0, 4, 2)})), 8.0);
    }

    void fourCornersCrossThemselvesAsFiveDo() {
        RandomStream dice(1);
        int crossed = 0;
        for (int probe = 0; probe < 1000; ++probe) {
            Ring four(4);
            for (Vec2& corner : four)
                corner = {std::round(dice.uniform(0, 1e6)), std::round(dice.uniform(0, 1e6))};
            Ring five = four;
            five.push_back(lerp(four.back(), four.front(), 0.5));
            QCOMPARE(crossesItself(four), crossesItself(five));
            crossed += crossesItself(four) ? 1 : 0;
        }
        VERIFY_BETWEEN(crossed, 300, 700);
    }

    void aHoleTakesNothingFromAnotherShape() {
        const Polygon frame{box(0, 0, 4, 4).outline, {box(1, 1, 3, 3).outline, box(2, 2, 5, 3).outline}};
        QCOMPARE(totalArea(merged(std::vector{frame})), 11.0);
        QCOMPARE(totalArea(merged(std::vector{frame, box(1, 1, 5, 3)})), 18.0);
        QCOMPARE(totalArea(subtracted(std::vector{box(0, 0, 4, 4)}, std::vector{frame})), 5.0);
    }

    void aDifferenceHoldsWhatOnlyTheShapesCover() {
        for (std::uint64_t seed = 0; seed < 24; ++seed) {
            RandomStream dice(seed);
            const auto tangle = [&](int corners) {
                Ring ring;
                while (std::ssize(ring) < corners)
                    ring.push_back({dice.uniform(0, 12), dice.uniform(0, 12)});
                return ring;
            };
            std::vector<Polygon> shapes = clutter(seed % 2 == 0 ? 0 : 20, 12, dice);
            std::vector<Polygon> cutters = clutter(12, 12, dice);
            shapes.push_back({seed % 3 == 0 ? box(1, 1, 11, 11).outline : tangle(9), {tangle(3), tangle(4)}});
            cutters.push_back({tangle(5), {tangle(3)}});
            const std::vector<Polygon> left = subtracted(shapes, cutters);
            for (int probe = 0; probe < 300; ++probe) {
                const Vec2 point{dice.uniform(0, 12), dice.uniform(0, 12)};
                const auto holds = [&](const Polygon& shape) { return contains(shape, point); };
                const auto grazes = [&](const Polygon& shape) {
                    return distance(point, nearestPointOnBorder(shape, point)) < 0.005;
                };
                if (std::ranges::none_of(shapes, grazes) && std::ranges::none_of(cutters, grazes))
                    QCOMPARE(std::ranges::any_of(left, holds),
                             std::ranges::any_of(shapes, holds) && std::ranges::none_of(cutters, holds));
            }
        }
    }

    void theBordersOfTheGroundAreThoseOfOneSweep() {
        const auto sidesOf = [](const std::vector<Ring>& rings, bool reversed) {
            std::vector<std::array<double, 4>> sides;
            for (const Ring& ring : rings)
                forEachSide(ring, [&](Segment side) {
                    if (reversed)
                        std::swap(side.from, side.to);
                    sides.push_back({side.from.x, side.from.y, side.to.x, side.to.y});
                });
            std::ranges::sort(sides);
            return sides;
        };
        const Polygon area{{{1, 1}, {39, 2}, {20, 20}, {38, 39}, {2, 38}}, {box(4, 4, 12, 12).outline}};
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            RandomStream dice(seed);
            std::vector<Polygon> shapes = clutter(50, 40, dice);
            shapes.push_back(box(5, 25, 15, 35)); // covers some
            shapes.push_back({{{14, 14}, {16, 15}, {16, 14}, {14, 15}}});
            QVERIFY(sidesOf(bordersOfGround(&area, shapes), false) ==
                    sidesOf(ringsOf(subtracted({&area, 1}, shapes)), false));
            QVERIFY(sidesOf(bordersOfGround(nullptr, shapes), false) ==
                    sidesOf(ringsOf(merged(shapes)), true));
        }
    }

    void rotatedTilesThatTouchMergeWhole() {
        for (const double angle : {0.1, 0.7, 2.9}) {
            std::vector<Polygon> tiles;
            for (int x = 0; x < 6; ++x)
                for (int y = 0; y < 6; ++y)
                    for (Vec2& corner : tiles.emplace_back(box(x, y, x + 1, y + 1)).outline)
                        corner = rotated(corner, directionAt(angle)) + Vec2{7e7, -3e6};
            QCOMPARE(merged(tiles).size(), 1U);
            VERIFY_NEAR(totalArea(merged(tiles)), 36, 0.02);
        }
    }

    void trianglesCoverExactlyTheShapes() {
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            RandomStream dice(seed);
            const auto shapes = merged(clutter(60, 12, dice));
            double covered = 0;
            for (const auto& corners : trianglesOf(shapes)) {
                QVERIFY(sideOf(corners[0], corners[1], corners[2]) > 0);
                covered += sideOf(corners[0], corners[1], corners[2]) / 2;
            }
            VERIFY_NEAR(covered, totalArea(shapes), 1e-6);
        }
    }

    void theFloorAgreesWithItsShapes() {
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            RandomStream dice(seed);
            const auto shapes = clutter(40, 15, dice);
            const Floor floor(nullptr, shapes);
            for (int probe = 0; probe < 300; ++probe) {
                const Vec2 point{dice.uniform(-8, 23), dice.uniform(-8, 23)};
                const double clearance = clearanceAmong(shapes, point);
                if (std::abs(clearance) < 0.01)
                    continue;
                QCOMPARE(floor.isFree(point), clearance > 0);
                if (clearance > 0) {
                    VERIFY_NEAR(floor.walls().clearance(point, 7), std::min(clearance, 7.0), 0.003);
                    VERIFY_NEAR(floor.walls().clearance(point, 1.5), std::min(clearance, 1.5), 0.003);
                }
            }
        }
    }

    void theMeshGridRoundsToTheNearestStep() {
        RandomStream dice(1);
        for (const double size : {1e-7, 1.0, 1e7})
            for (int probe = 0; probe < 300; ++probe) {
                const Vec2 point{dice.uniform(-size, size), dice.uniform(-size, size)};
                QVERIFY(onMeshGrid(point) == (Vec2{std::floor(point.x * 0x1p24 + 0.5) / 0x1p24,
                                                   std::floor(point.y * 0x1p24 + 0.5) / 0x1p24}));
            }
    }

    void theSideOfAPointAlmostInLineIsExact() {
        // By Cassini's identity, the products of these Fibonacci numbers differ by 1 at any size.
        const Vec2 from{-7e5, 3e6};
        double expected = 0x1p-48;
        for (Vec2 steps{1, 1}; steps.y < 1e15; steps = {steps.y, steps.x + steps.y}) {
            const Vec2 to = from + steps / 0x1p24;
            const Vec2 point = from + Vec2{steps.y, steps.x + steps.y} / 0x1p24;
            QVERIFY(exactSideOf(from, to, point) == expected);
            QVERIFY(exactSideOf(from, to, to + (to - from)) == 0);
            expected = -expected;
        }
    }

    void aPointIsLocatedInTheTriangleThatHoldsIt() {
        RandomStream dice(1);
        const Floor floor(nullptr, clutter(200, 40, dice));
        const Mesh& mesh = floor.mesh();
        for (int probe = 0; probe < 3000; ++probe) {
            const auto hint = static_cast<Mesh::Edge>(dice.bits() % mesh.edges.size());
            const Vec2 point = probe % 3 == 0 ? floor.walls().walls()[probe / 6].from
                                              : onMeshGrid({dice.uniform(-20, 60), dice.uniform(-20, 60)});
            for (const Mesh::Edge found : {floor.locate(point), mesh.locate(point, hint)})
                for (const Mesh::Edge side : {found, Mesh::next(found), Mesh::previous(found)})
                    QVERIFY(sideInGridSteps(mesh.from(side), mesh.to(side), point) >= 0);
        }
    }

    void aLargeMeshIsWholeAndDelaunay() {
        RandomStream dice(1);
        const auto shapes = merged(clutter(600, 80, dice));
        const Mesh mesh = triangulate(ringsOf(shapes));
        for (Mesh::Edge edge = 0; edge < mesh.edgeCount(); ++edge) {
            const Mesh::Edge twin = mesh.twin(edge);
            QVERIFY(exactSideOf(mesh.from(edge), mesh.to(edge), mesh.from(Mesh::previous(edge))) > 0);
            if (twin == Mesh::none)
                continue;
            QVERIFY(mesh.twin(twin) == edge && mesh.from(twin) == mesh.to(edge));
            QCOMPARE(mesh.isBorder(edge), mesh.isEnclosed(edge) != mesh.isEnclosed(twin));
            const auto angleFacing = [&](Mesh::Edge side) {
                const Vec2 apex = mesh.from(Mesh::previous(side));
                return std::atan2(sideOf(mesh.from(side), mesh.to(side), apex),
                                  dot(mesh.from(side) - apex, mesh.to(side) - apex));
            };
            QVERIFY(mesh.isBorder(edge) || angleFacing(edge) + angleFacing(twin) < pi + 1e-6);
        }
    }

    void theWallIndexFindsEachWallInReach() {
        RandomStream dice(1);
        for (const double side : {20.0, 300.0}) {
            std::vector<Segment> walls;
            for (const Polygon& shape : clutter(300, side, dice))
                forEachSide(shape, [&](const Segment& wall) { walls.push_back(wall); });
            const WallIndex index(walls);
            for (int probe = 0; probe < 1000; ++probe) {
                const Vec2 point{dice.uniform(-8, side + 8), dice.uniform(-8, side + 8)};
                const double reach = dice.uniform(0, 5);
                std::vector<WallIndex::Id> found;
                std::vector<WallIndex::Id> expected;
                index.forEachWithin(point, reach, [&](WallIndex::Id wall, Vec2) { found.push_back(wall); });
                for (WallIndex::Id wall = 0; wall < walls.size(); ++wall)
                    if (distance(walls[wall], point) <= reach)
                        expected.push_back(wall);
                QCOMPARE(found, expected);
                const auto away = [&](const Segment& wall) { return distance(wall, point); };
                QCOMPARE(away(walls[index.nearest(point).value()]), away(std::ranges::min(walls, {}, away)));
            }
        }
    }

    void aLineIsOpenExactlyIfItCrossesNoWall() {
        RandomStream dice(1);
        const Floor floor(nullptr, clutter(40, 25, dice));
        int open = 0;
        for (int probe = 0; probe < 3000; ++probe) {
            const Segment line{{dice.uniform(-3, 28), dice.uniform(-3, 28)},
                               {dice.uniform(-3, 28), dice.uniform(-3, 28)}};
            if (!floor.isFree(line.from))
                continue;
            const auto blocks = [&](const Segment& wall) { return crosses(wall, line); };
            QCOMPARE(floor.isOpen(line.from, line.to, 1e-9),
                     std::ranges::none_of(floor.walls().walls(), blocks));
            open += floor.isOpen(line.from, line.to, 1e-9) ? 1 : 0;
        }
        VERIFY_BETWEEN(open, 300, 2000);
    }

    void aPassageIsAsWideAsItsNarrowestGap() {
        const Polygon area = box(0, 0, 40, 10);
        const Floor floor(&area, std::vector{Polygon{{{18, 10}, {20, 0.75}, {22, 10}}}});
        VERIFY_NEAR(floor.passage({1, 0.3}, {39, 0.3}, 0).width, 0.75, 1e-4);
        QCOMPARE(floor.passage({1, 5}, {39, 5}, 0).width, 0.0);
        const auto gap = floor.bottleneck({1, 5}, std::vector<Vec2>{{39, 5}});
        QVERIFY(gap);
        VERIFY_NEAR(distance(lerp(gap->from, gap->to, 0.5), {20, 0.375}), 0, 1e-4);
    }

    void shapesThatTouchAtAPointCloseTheWay() {
        const Polygon area = box(0, 0, 4, 4);
        const Floor floor(&area, std::vector{box(0, 0, 2, 2), box(2, 2, 4, 4)});
        QVERIFY(!floor.isOpen({1, 3}, {3, 1}, 0.01));
        QVERIFY(!floor.bottleneck({1, 3}, std::vector<Vec2>{{3, 1}}));
    }

    void theSearchGridFindsEachPointOnce() {
        RandomStream dice(1);
        for (const double spread : {3.0, 60.0, 1e7}) {
            std::vector<Vec2> points(2000);
            for (Vec2& point : points)
                point = {dice.uniform(-spread, spread), dice.uniform(-spread, spread)};
            std::vector<std::uint32_t> all(points.size());
            std::iota(all.begin(), all.end(), 0);
            SearchGrid grid;
            grid.sort(points, all);
            for (std::size_t probe = 0; probe < 200; ++probe) {
                const Box wanted = boxAround(points[probe], dice.uniform(0.1, 30));
                std::vector<int> found(points.size());
                grid.forEachRun(wanted, [&](std::uint32_t first, std::uint32_t end) {
                    for (std::uint32_t slot = first; slot < end; ++slot)
                        ++found[grid.order()[slot]];
                });
                for (const std::uint32_t point : all)
                    QVERIFY(found[point] == 1 || (found[point] == 0 && !wanted.contains(points[point])));
            }
        }
    }
};

QTEST_APPLESS_MAIN(GeometryTest)
#include "geometry_test.moc"
