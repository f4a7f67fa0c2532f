#include "core/navigation/route_planner.h"
#include "core/navigation/turn_queue.h"
#include "tests/support/assertions.h"
#include "tests/support/clutter.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/referee.h"

#include <future>
#include <set>

using namespace throng;

namespace {

/// The length of the shortest way for a point, by a visibility graph over all walls' ends.
double shortestByBruteForce(const Floor& floor, Vec2 from, Vec2 to) {
    const auto& walls = floor.walls().walls();
    std::vector<Vec2> points{from, to};
    for (const Segment& wall : walls)
        for (const Segment& next : walls)
            if (wall.to == next.from && sideOf(wall.from, wall.to, next.to) < 0)
                points.push_back(wall.to +
                                 unit(unit(wall.to - wall.from) - unit(next.to - next.from)) * 1e-5);
    std::vector<double> lengths(points.size(), infinity);
    std::vector<bool> done(points.size());
    lengths[0] = 0;
    for (std::size_t nearest = 0; nearest != 1;) {
        done[nearest] = true;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto blocks = [&](const Segment& wall) {
                return crosses(wall, {points[nearest], points[i]});
            };
            if (!done[i] && std::ranges::none_of(walls, blocks))
                lengths[i] = std::min(lengths[i], lengths[nearest] + distance(points[nearest], points[i]));
        }
        nearest = 1;
        for (std::size_t i = 0; i < points.size(); ++i)
            nearest = !done[i] && lengths[i] < lengths[nearest] ? i : nearest;
    }
    return lengths[1];
}

/// Which points of a fine raster a disk can get to from one of them.
class Flood {
public:
    static constexpr int size = 300;
    static constexpr double pitch = 0.04;

    static Vec2 pointOf(int cell) {
        const int row = cell / size;
        return {cell % size * pitch, row * pitch};
    }

    static std::vector<bool> from(int start, const std::vector<double>& clearances, double radius) {
        std::vector<bool> reached(clearances.size());
        for (std::vector<int> open{start}; !open.empty();) {
            const int cell = open.back();
            open.pop_back();
            if (reached[cell] ||
                clearances[cell] < radius) // the border has no clearance, so the flood stays inside
                continue;
            reached[cell] = true;
            open.insert(open.end(), {cell - 1, cell + 1, cell - size, cell + size});
        }
        return reached;
    }
};

Vec2 placeWithRoom(const Floor& floor, double side, RandomStream& dice) {
    for (;;)
        if (const Vec2 place{dice.uniform(0, side), dice.uniform(0, side)}; floor.hasRoom(place, 0.1))
            return place;
}

/// Blocks of 2 m with streets of 1 m between, in which many corners are in line and many routes tie.
std::vector<Polygon> streetGrid(int blocks) {
    std::vector<Polygon> shapes;
    for (int x = 0; x < blocks; ++x)
        for (int y = 0; y < blocks; ++y)
            shapes.push_back(box(3 * x, 3 * y, 3 * x + 2, 3 * y + 2));
    return shapes;
}

std::vector<std::pair<Turn, float>> subgoalsIn(const Route& route) {
    std::vector<std::pair<Turn, float>> subgoals;
    for (const Subgoal& subgoal : route.stack)
        subgoals.emplace_back(subgoal.turn, subgoal.onward);
    return subgoals;
}

double walkedLength(Sketch sketch, Vec2 from, Vec2 to, Navigation navigation) {
    sketch.person(from, {sketch.goal(to, 0.1)}).intent.navigation = navigation;
    Referee referee(sketch.scene);
    return referee.play().faults().empty() ? referee.tracks[0].length() : infinity;
}

} // namespace

class NavigationTest : public QObject {
    Q_OBJECT

private slots:
    void routesAreAsShortAsAVisibilityGraphs() {
        int bent = 0;
        for (std::uint64_t seed = 0; seed < 35; ++seed) {
            RandomStream dice(seed);
            const double side = seed < 25 ? 14 : 26;
            const CornerGraph graph(Floor(nullptr, seed < 25 ? clutter(22, side, dice) : streetGrid(9)));
            const Vec2 from = placeWithRoom(graph.floor(), side, dice);
            const Vec2 to = placeWithRoom(graph.floor(), side, dice);
            const Destination destination(graph, {to}, 0.01);
            const double shortest = shortestByBruteForce(graph.floor(), from, to);
            for (const auto& route : {searchRoute(graph, from, destination),
                                      RouteTree(graph, destination).routeFrom(graph, from)}) {
                QCOMPARE(route.has_value(), shortest < infinity);
                if (route) {
                    VERIFY_NEAR(remainingLength(*route, graph, from), shortest, 1e-3);
                    bent += route->stack.size() > 1 ? 1 : 0;
                }
            }
        }
        QVERIFY(bent > 10);
    }

    void theBestLinkIsFoundWithoutLookingEverywhere() {
        RandomStream dice(1);
        for (const auto& obstacles : {streetGrid(30), clutter(300, 90, dice)}) {
            const CornerGraph graph(Floor(nullptr, obstacles));
            std::size_t inSight = 0;
            std::size_t weighed = 0;
            for (int probe = 0; probe < 300; ++probe) {
                const Vec2 from = placeWithRoom(graph.floor(), 90, dice);
                const Vec2 to = placeWithRoom(graph.floor(), 90, dice);
                const auto leastOnward = [&](Vec2 place) { return distance(place, to); };
                const auto onward = [&](Turn turn) { // with a detour for all but a few
                    return static_cast<float>(leastOnward(graph.cornerOf(turn).position) + turn.index() % 7);
                };
                const auto counted = [&](Turn turn) {
                    ++weighed;
                    return onward(turn);
                };
                const std::vector<Sightline> sightlines = graph.sightlinesFrom(from, 0.1);
                const auto best = std::ranges::min_element(sightlines, {}, [&](const Sightline& sightline) {
                    return sightline.length + onward(sightline.to);
                });
                QVERIFY(graph.bestSightlineFrom(from, 0.1, counted, leastOnward).value_or(Sightline{}).to ==
                        (sightlines.empty() ? Turn{} : best->to));
                inSight += sightlines.size();
            }
            VERIFY_BETWEEN(static_cast<double>(weighed) / static_cast<double>(inSight), 0, 0.95);
        }
    }

    void linksJoinAllCornersWithATangentInCommon() {
        RandomStream dice(1);
        const CornerGraph graph(Floor(nullptr, clutter(25, 25, dice)));
        const auto count = static_cast<std::int32_t>(graph.corners().size());
        std::set<std::pair<int, int>> linked;
        std::set<std::pair<int, int>> expected;
        for (std::int32_t one = 0; one < count; ++one)
            for (std::int32_t other = 0; other < count; ++other) {
                const Corner& from = graph.corners()[one];
                const Corner& to = graph.corners()[other];
                const Vec2 way = to.position - from.position;
                const Segment line{from.position + from.outward * 1e-5, to.position + to.outward * 1e-5};
                const auto blocks = [&](const Segment& wall) { return crosses(wall, line); };
                const Turn turn(one, cross(way, from.outward) < 0);
                if (one != other && from.isTangent(way) && to.isTangent(way) &&
                    std::ranges::none_of(graph.floor().walls().walls(), blocks))
                    expected.emplace(one, other);
                for (const Sightline& sightline : graph.sightlinesFrom(turn))
                    if (sightline.to.corner() == other)
                        linked.emplace(one, other);
            }
        QVERIFY(expected.size() > 500);
        QVERIFY(linked == expected);
    }

    void aPointHasLinksToAllTangentsInSight() {
        RandomStream dice(2);
        const CornerGraph graph(Floor(nullptr, clutter(25, 25, dice)));
        std::size_t sightlines = 0;
        for (int probe = 0; probe < 100; ++probe) {
            const Vec2 eye = placeWithRoom(graph.floor(), 25, dice);
            std::set<Turn> expected;
            for (std::int32_t index = 0; index < std::ssize(graph.corners()); ++index) {
                const Corner& corner = graph.corners()[index];
                const Vec2 way = corner.position - eye;
                const Segment line{eye, corner.position + corner.outward * 1e-5};
                const auto blocks = [&](const Segment& wall) { return crosses(wall, line); };
                if (corner.isTangent(way) && std::ranges::none_of(graph.floor().walls().walls(), blocks))
                    expected.emplace(index, cross(way, corner.outward) < 0);
            }
            std::set<Turn> linked;
            for (const Sightline& sightline : graph.sightlinesFrom(eye, 0)) {
                linked.insert(sightline.to);
                VERIFY_NEAR(sightline.length, distance(eye, graph.cornerOf(sightline.to).position), 1e-5);
            }
            QVERIFY(linked == expected);
            sightlines += linked.size();
        }
        QVERIFY(sightlines > 1000);
    }

    void districtsPartOnlyWhatASearchCannotJoin() {
        const Polygon area = box(0, 0, 12, 12);
        int parted = 0;
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            RandomStream dice(seed);
            const CornerGraph graph(Floor(&area, clutter(40, 12, dice)));
            const Districts districts(graph.floor(), 0.2);
            for (int probe = 0; probe < 40; ++probe) {
                const Vec2 from = placeWithRoom(graph.floor(), 12, dice);
                const std::vector<Vec2> to{placeWithRoom(graph.floor(), 12, dice)};
                const bool isJoined = districts.joins(graph.floor(), from, to);
                QCOMPARE(isJoined, searchRoute(graph, from, Destination(graph, to, 0.2)).has_value());
                parted += isJoined ? 0 : 1;
            }
        }
        VERIFY_BETWEEN(parted, 40, 360);
    }

    void aStackOfSubgoalsAgreesWithAVectorAndLeavesItsCopiesAlone() {
        std::vector<Subgoal> plain{{{4, true}, 1}, {{2, false}, 3}, {{7, true}, 6}};
        const SubgoalStack original(plain);
        for (SubgoalStack stack = original; !plain.empty(); stack.pop(), plain.pop_back()) {
            QVERIFY(std::ranges::equal(stack, plain, {}, &Subgoal::turn, &Subgoal::turn));
            for (std::size_t depth = 0; depth < std::min<std::size_t>(2, plain.size()); ++depth)
                QVERIFY(stack.fromTop(depth).turn == plain[plain.size() - 1 - depth].turn);
        }
        QVERIFY(original.size() == 3 && original.back().onward == 6);
    }

    void aCornerBlocksTheLinesThatCrossItsWalls() {
        RandomStream dice(1);
        const CornerGraph graph(Floor(nullptr, std::vector{regularPolygon({}, 2, 3)}));
        for (const Corner& corner : graph.corners())
            for (int probe = 0; probe < 200; ++probe) {
                const Segment line{{dice.uniform(-4, 4), dice.uniform(-4, 4)},
                                   {dice.uniform(-4, 4), dice.uniform(-4, 4)}};
                const auto isCrossed = [&](Vec2 wall) {
                    return crosses({corner.position, corner.position + wall}, line);
                };
                QCOMPARE(corner.blocks(line), isCrossed(corner.firstWall) || isCrossed(corner.lastWall));
            }
    }

    void aWalkerAimsAtTheTangentOfTheCornerThatIsMostInTheWay() {
        const auto graph = std::make_shared<const CornerGraph>(
            Floor(nullptr, std::vector{box(0, -5, 1, 0), box(-4, -5, -3, -0.2)}));

        const Route route = RoutePlanner(graph).plan({{-2, -0.1}, 0.2}, Circle{{9, -2}}).value();
        for (const auto& [from, corner] :
             {std::pair<Vec2, Vec2>{{-9, 0.05}, {0, 0}}, {{-1.5, -1}, {0, 0}}, {{-4.5, -0.05}, {-4, -0.2}}}) {
            const Vec2 way = corner - from;
            const double angle = std::atan2(way.y, way.x) + std::asin(0.3 / length(way));
            VERIFY_NEAR(
                distance(directionAlong(route, *graph, {from, 0.2}), {std::cos(angle), std::sin(angle)}), 0,
                1e-3);
        }
    }

    void aRouteOwesNothingToEarlierSearches() {
        RandomStream dice(1);
        const std::shared_ptr<const CornerGraph> graphs[] = {
            std::make_shared<const CornerGraph>(Floor(nullptr, streetGrid(12))),
            std::make_shared<const CornerGraph>(Floor(nullptr, streetGrid(4)))};
        for (int probe = 0; probe < 60; ++probe) {
            const auto& graph = graphs[probe % 2];
            const Disk walker{placeWithRoom(graph->floor(), 20, dice), 0.1};
            const Circle goal{placeWithRoom(graph->floor(), 20, dice), 0.1};
            const auto planOn = [&](const std::shared_ptr<const CornerGraph>& map) {
                return subgoalsIn(RoutePlanner(map).plan(walker, goal, probe % 3 == 0 ? 1 : 0).value());
            };
            const auto untouched = std::make_shared<const CornerGraph>(graph->floor());
            QVERIFY(planOn(graph) == std::async(std::launch::async, planOn, untouched).get());
        }
    }

    void theQueueOfTurnsAgreesWithASortedSet() {
        RandomStream dice(1);
        TurnQueue queue;
        for (const int corners : {200, 1, 50}) {
            queue.reset(2 * corners);
            std::set<std::pair<float, Turn>> sorted;
            for (int step = 0; step < 3000; ++step) {
                const Turn turn(static_cast<int>(dice.bits() % corners), dice.bits() % 2 == 0);
                const auto key = static_cast<float>(dice.bits() % 40) / 4;
                std::erase_if(sorted,
                              [&](const auto& item) { return item.second == turn && item.first >= key; });
                if (std::ranges::none_of(sorted, [&](const auto& item) { return item.second == turn; })) {
                    sorted.emplace(key, turn);
                    queue.offer(turn, key);
                }
                if (step % 3 == 0) {
                    const TurnQueue::Item least = queue.pop();
                    QVERIFY(std::pair(least.key, least.turn) == sorted.extract(sorted.begin()).value());
                }
                QCOMPARE(queue.empty(), sorted.empty());
            }
        }
    }

    void thereIsARouteExactlyIfTheBodyFits() {
        int open = 0;
        int closed = 0;
        const Polygon area = box(0.1, 0.1, 11.8, 11.8);
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            RandomStream dice(seed);
            const auto shapes = clutter(24, 12, dice);
            const auto graph = std::make_shared<const CornerGraph>(Floor(&area, shapes));
            std::vector<double> clearances(Flood::size * Flood::size);
            for (int cell = 0; cell < Flood::size * Flood::size; ++cell)
                clearances[cell] = std::min(clearanceAmong(shapes, Flood::pointOf(cell)),
                                            -clearanceAmong({area}, Flood::pointOf(cell)));
            for (const double radius : {0.1, 0.2, 0.35, 0.6}) {
                const auto roomyCell = [&] {
                    for (;;)
                        if (const auto cell = static_cast<int>(dice.bits() % clearances.size());
                            clearances[cell] > radius + 0.05)
                            return cell;
                };
                const int start = roomyCell();
                const auto surely = Flood::from(start, clearances, radius + 0.01);
                const auto perhaps = Flood::from(start, clearances, radius - Flood::pitch);
                for (int probe = 0; probe < 30; ++probe) {
                    const int end = roomyCell();
                    const bool planned = RoutePlanner(graph)
                                             .plan({Flood::pointOf(start), radius},
                                                   Circle{Flood::pointOf(end), 0.01}, probe % 2)
                                             .has_value();
                    QVERIFY(planned ? perhaps[end] : !surely[end]);
                    ++(planned ? open : closed);
                }
            }
        }
        QVERIFY(open > 100 && closed > 100);
    }

    void aSharedRouteIsTheWalkersOwnShortest() {
        const auto graph = std::make_shared<const CornerGraph>(
            Floor(nullptr, std::vector{box(5, -6, 6, -0.21), box(5, 0.21, 6, 6)}));
        const RoutePlanner planner(graph);
        for (const double radius : {0.205, 0.215})
            QCOMPARE(remainingLength(planner.plan({{0, 1}, radius}, Circle{{10, 1}}, 1).value(), *graph,
                                     {0, 1}) < 11,
                     radius < 0.21);
    }

    void cornersInOneLineAreFollowed() {
        const auto graph = std::make_shared<const CornerGraph>(Floor(nullptr, streetGrid(5)));
        const auto route = RoutePlanner(graph).plan({{-1, 4}, 0.2}, Circle{{15, 4}, 0.1});
        QVERIFY(route);
        VERIFY_NEAR(remainingLength(*route, *graph, {-1, 4}), 14 + 2 * std::sqrt(2.0), 1e-4);
    }

    void subgoalsStandOffEdgesAndArePoppedInTurn() {
        Sketch sketch;
        sketch.obstacle(box(5, -1, 9, 3));
        sketch.person({0, 0}, {sketch.goal({14, 0})});
        Simulation simulation(sketch.scene);
        const auto first = simulation.subgoalsOf(sketch.lastId());
        QCOMPARE(first.size(), 3U);
        VERIFY_NEAR(distance(first[0], {5, -1}), 0.3, 1e-6);
        VERIFY_NEAR(distance(first[1], {9, -1}), 0.3, 1e-6);
        std::vector<std::size_t> depths;
        for (; !simulation.finished(); simulation.step())
            depths.push_back(simulation.subgoalsOf(sketch.lastId()).size());
        depths.erase(std::unique(depths.begin(), depths.end()), depths.end());
        QCOMPARE(depths, (std::vector<std::size_t>{3, 2, 1, 0}));
    }

    void aGapThatIsTooNarrowIsWalkedRound() {
        for (const auto navigation : {Navigation::Planned, Navigation::Reactive})
            for (const double gap : {0.38, 0.42}) {
                Sketch sketch;
                sketch.obstacle(box(5, -6, 5.3, -gap / 2));
                sketch.obstacle(box(5, gap / 2, 5.3, 6));
                VERIFY_NEAR(walkedLength(sketch, {0, 0}, {10, 0}, navigation), gap < 0.4 ? 16.5 : 10, 0.6);
            }
    }

    void aGoalDrawnOverWallsIsReached() {
        for (const GoalShape& shape : {GoalShape{Circle{{5, 5}, 1.5}}, GoalShape{box(3.5, 3.5, 6.5, 6.5)},
                                       GoalShape{box(8, -5, 15, 15)}}) {
            Sketch sketch;
            sketch.area(box(0, 0, 10, 10));
            sketch.obstacle(box(4, 4, 6, 6));
            sketch.obstacle(box(2, 2, 2.2, 8));
            sketch.person({1, 5}, {sketch.add(Goal{shape})});
            Referee referee(sketch.scene);
            VERIFY_SOUND(referee.play());
            QVERIFY(contains(shape, referee.tracks[0].positions.back()));
        }
    }

    void strangersChooseAnEdgeByTheirRule() {
        for (const auto choice : {EdgeChoice::Distance, EdgeChoice::Angle}) {
            Sketch sketch; // the south end is the shorter way round, and the north end the smaller turn
            sketch.add(Obstacle{Wall{{{2, -2}, {10, 6}}}});
            Intent& intent = sketch.person({0, 0}, {sketch.goal({14, 0})}).intent;
            intent.navigation = Navigation::Reactive;
            intent.edgeChoice = choice;
            Referee referee(sketch.scene);
            VERIFY_SOUND(referee.play());
            QCOMPARE(referee.crossings({{10, 6}, {10, 9}}).size(), choice == EdgeChoice::Angle ? 1U : 0U);
        }
    }

    void strangersTryDeadEndsAndStillArrive() {
        int misled = 0;
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            const double planned =
                walkedLength(maze(7, seed), {0.75, 0.75}, {9.75, 9.75}, Navigation::Planned);
            const double reactive =
                walkedLength(maze(7, seed), {0.75, 0.75}, {9.75, 9.75}, Navigation::Reactive);
            VERIFY_BETWEEN(reactive, 0.97 * planned, 2 * 49 * 1.5); // at worst into every cell and back
            misled += reactive > 1.2 * planned ? 1 : 0;
        }
        QVERIFY(misled >= 5);
    }
};

QTEST_APPLESS_MAIN(NavigationTest)
#include "navigation_test.moc"
