// What it costs to lay a floor of about 10,000 corners and to find routes on it, in processor time.

#include "core/navigation/route_planner.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/support/clutter.h"

#include <fmt/format.h>

using namespace throng;

namespace {

constexpr double radius = 0.2;
constexpr int routeCount = 300;
constexpr int editCount = 5;

struct Site {
    const char* name;
    double side;
    std::vector<Polygon> obstacles;
};

Site town() {
    Site site{"town", 700, {}};
    for (int x = 2; x < 700; x += 14)
        for (int y = 2; y < 700; y += 14)
            site.obstacles.push_back(rectangle(boxAround({x + 5.0, y + 5.0}, 5)));
    return site;
}

Site rubble() {
    RandomStream dice(1);
    return {"rubble", 250, clutter(2100, 250, dice)};
}

/// Islands with stepped shores, as a map that was drawn in pixels has.
Site islands() {
    RandomStream dice(2);
    Site site{"islands", 750, {}};
    for (int island = 0; island < 140; ++island) {
        const Vec2 centre{dice.uniform(0, site.side), dice.uniform(0, site.side)};
        const double size = dice.uniform(10, 40);
        Ring& shore = site.obstacles.emplace_back().outline;
        for (const Vec2 point : regularPolygon(centre, size, 4 * static_cast<int>(size)).outline) {
            if (!shore.empty())
                shore.push_back({shore.back().x, std::round(point.y)});
            shore.push_back({std::round(point.x), std::round(point.y)});
        }
    }
    return site;
}

template <class Work>
double millisecondsFor(Work work) {
    return 1000 * costOf(work).processor;
}

std::vector<Vec2> placesOn(const Floor& floor, double side) {
    RandomStream dice(3);
    std::vector<Vec2> places;
    while (places.size() <= routeCount)
        if (const Vec2 place{dice.uniform(0, side), dice.uniform(0, side)}; floor.hasRoom(place, radius))
            places.push_back(place);
    return places;
}

void measure(Site site) {
    const Polygon area = rectangle({{0, 0}, {site.side, site.side}});
    std::shared_ptr<const CornerGraph> graph;
    const auto lay = [&] { graph = std::make_shared<const CornerGraph>(Floor(&area, site.obstacles)); };
    const double whole = millisecondsFor([&] {
        lay();
        for (std::int32_t corner = 0; corner < std::ssize(graph->corners()); ++corner)
            for (const bool onLeft : {false, true})
                graph->sightlinesFrom(Turn{corner, onLeft});
    });
    double edit = 0;
    for (int i = 0; i < editCount; ++i) {
        for (Vec2& corner : site.obstacles[i].outline)
            corner.x += 1;
        edit += millisecondsFor(lay) / editCount;
    }

    const RoutePlanner planner(graph);
    const std::vector<Vec2> places = placesOn(graph->floor(), site.side);
    double metres = 0;
    int found = 0;
    const auto planAll = [&](ActorId sharedAs) {
        for (int i = 1; i <= routeCount; ++i) {
            const Circle goal{places[sharedAs != 0 ? 0 : i - 1], 0.1};
            const auto route = planner.plan({places[i], radius}, goal, sharedAs);
            metres += route ? remainingLength(*route, *graph, places[i]) : 0;
            found += route ? 1 : 0;
        }
    };
    const double cold = millisecondsFor([&] { planAll(0); }) / routeCount;
    const double warm = millisecondsFor([&] { planAll(0); }) / routeCount;
    const double mean = metres / found;
    const double tree =
        millisecondsFor([&] { RouteTree(*graph, Destination(*graph, {places[0]}, 2 * radius)); });
    planAll(1);
    const double shared = millisecondsFor([&] { planAll(1); }) / routeCount;
    fmt::print("{:<9}{:>8}{:>11.0f}{:>12.0f}{:>9.0f}{:>13.2f}{:>8.2f}{:>7.1f}{:>11.3f}\n", site.name,
               graph->floor().walls().walls().size(), whole, edit, mean, cold, warm, tree, shared);
}

} // namespace

int main() {
    fmt::print("{:<9}{:>8}{:>11}{:>12}{:>9}{:>13}{:>8}{:>7}{:>11}\n", "ms", "corners", "whole map",
               "after edit", "route m", "first routes", "again", "tree", "from tree");
    measure(town());
    measure(rubble());
    measure(islands());
}
