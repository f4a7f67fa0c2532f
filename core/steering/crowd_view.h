#pragma once

#include "core/collision/bodies.h"
#include "geometry/search_grid.h"
#include "geometry/wall_index.h"

namespace throng {

/// What people can see of each other in one step, sorted by place and packed for vector loops.
struct CrowdView {
    /// A vector load may read this many slots past the last.
    static constexpr std::size_t padding = 16;

    /// Positions are whole numbers of this many metres, and wrap round. Their differences are as fine
    /// in survey coordinates as at the origin, which those of floats are not.
    static constexpr double resolution = 0x1p-14;

    static std::int32_t fixed(double coordinate) {
        return static_cast<std::int32_t>(static_cast<std::int64_t>(coordinate / resolution + 0x1p44));
    }

    SearchGrid grid;
    std::vector<std::int32_t> x, y;
    std::vector<float> velocityX, velocityY;
    std::vector<float> wishX, wishY; ///< The direction of their route; null while they stand.
    std::vector<float> radius;
    /// Their claim on attention: 1 while their request for way is urgent, -1 if they are too slight to dodge,
    /// else 0.
    std::vector<float> calling;

    void resize(std::size_t count) {
        for (auto* field : {&x, &y})
            field->resize(count + padding);
        for (auto* field : {&velocityX, &velocityY, &wishX, &wishY, &radius, &calling})
            field->resize(count + padding);
    }
};

struct Observer {
    std::uint32_t slot = 0; ///< In the view.
    Vec2 position;
    Vec2 course; ///< The unit direction of travel.
};

/// Where to look for the people in a disk, and the walls that may hide them from an observer inside it.
struct FieldOfView {
    static constexpr double radius = WallIndex::quickReach;

    std::vector<std::pair<std::uint32_t, std::uint32_t>> runs; ///< Of slots.
    std::vector<Segment> screens; ///< The walls that face the observer, measured from there.

    void aim(const CrowdView& view, const WallIndex& walls, Vec2 eye, Vec2 centre, double reach = radius) {
        runs.clear();
        view.grid.forEachRun(boxAround(centre, reach),
                             [&](std::uint32_t first, std::uint32_t end) { runs.emplace_back(first, end); });
        screens.clear();
        walls.forEachWithin(centre, radius, [&](WallIndex::Id id, Vec2) {
            if (const Segment& wall = walls.walls()[id]; sideOf(wall.from, wall.to, eye) > 0)
                screens.push_back({wall.from - eye, wall.to - eye});
        });
    }
};

} // namespace throng
