// Gives each of the three grids of bodies each of the three jobs that the engine has for one.

#include "core/collision/cell_lists.h"
#include "geometry/disk_grid.h"
#include "geometry/search_grid.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/support/sketch.h"

#include <fmt/format.h>
#include <numeric>

using namespace throng;

namespace {

constexpr double reach = 1;

/// Each grid is made from the first `count` points, learns of a change to one, and counts a point's
/// neighbours.
struct Sorted {
    SearchGrid grid;
    std::vector<std::uint32_t> which;

    void make(std::span<const Vec2> points, std::size_t count) {
        which.resize(count);
        std::iota(which.begin(), which.end(), 0);
        grid.sort(points, which);
    }
    void move(std::span<const Vec2> points, std::size_t) { make(points, points.size()); }
    void add(std::span<const Vec2> points, std::size_t point) { make(points, point + 1); }
    void search(std::span<const Vec2> points, Vec2 centre, std::size_t& found) const {
        grid.forEachNear(boxAround(centre, reach), 0, {}, [&](std::uint32_t other) {
            found += distance(points[other], centre) < reach ? 1 : 0;
        });
    }
};

struct Linked {
    CellLists cells;
    CellLists::Scratch scratch;

    void make(std::span<const Vec2> points, std::size_t count) {
        std::vector<CellLists::Thing> things;
        for (const Vec2 point : points.first(count))
            things.push_back({point, 0.2});
        cells.lay(things, reach);
    }
    void move(std::span<const Vec2> points, std::size_t point) { cells.move(point, {points[point], 0.2}); }
    void add(std::span<const Vec2> points, std::size_t point) { make(points, point + 1); }
    void search(std::span<const Vec2> points, Vec2 centre, std::size_t& found) {
        found += cells
                     .near(boxAround(centre, reach), scratch,
                           [&](std::uint32_t other) { return distance(points[other], centre) < reach; })
                     .size();
    }
};

struct Growing {
    DiskGrid grid{reach};

    void make(std::span<const Vec2> points, std::size_t count) {
        grid = DiskGrid(reach);
        for (std::size_t point = 0; point < count; ++point)
            add(points, point);
    }
    void move(std::span<const Vec2> points, std::size_t) { make(points, points.size()); }
    void add(std::span<const Vec2> points, std::size_t point) { grid.add({points[point], 0.2}); }
    void search(std::span<const Vec2>, Vec2 centre, std::size_t& found) const {
        grid.forEachNear(centre,
                         [&](const Disk& other) { found += distance(other.centre, centre) < reach ? 1 : 0; });
    }
};

template <class Grid>
void measure(const char* name, std::vector<Vec2> points) {
    constexpr std::size_t changes = 1000;
    constexpr int rounds = 100;
    Grid grid;
    std::size_t found = 0;
    const double all = costOf([&] {
                           for (int round = 0; round < rounds; ++round) {
                               grid.make(points, points.size());
                               for (const Vec2 point : points)
                                   grid.search(points, point, found);
                           }
                       }).processor;
    const double moving = costOf([&] {
                              for (std::size_t point = 0; point < changes; ++point) {
                                  points[point].x += 0.5;
                                  grid.move(points, point);
                                  grid.search(points, points[point], found);
                              }
                          }).processor;
    grid.make(points, points.size() - changes);
    const double adding =
        costOf([&] {
            for (std::size_t point = points.size() - changes; point < points.size(); ++point) {
                grid.search(points, points[point], found);
                grid.add(points, point);
            }
        }).processor;
    fmt::print("{:<12}{:>12.3f}{:>12.3f}{:>12.3f}{:>12}\n", name,
               1e6 * all / rounds / static_cast<double>(points.size()), 1e6 * moving / changes,
               1e6 * adding / changes, found);
}

} // namespace

int main() {
    const std::vector<Vec2> points = rows(2, {{0, 0}, {71, 71}}, 0.2);
    fmt::print("{} bodies; µs for each, with one search\n{:<12}{:>12}{:>12}{:>12}{:>12}\n", points.size(),
               "grid", "all anew", "one moves", "one more", "neighbours");
    measure<Sorted>("SearchGrid", points);
    measure<Linked>("CellLists", points);
    measure<Growing>("DiskGrid", points);
}
