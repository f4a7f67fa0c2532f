#pragma once

#include "geometry/vec2.h"

#include <cstdint>
#include <vector>

namespace throng {

/// An index into the arrays of a run.
using BodyIndex = std::uint32_t;

/// Who sets a body's velocity.
enum class Drive : std::uint8_t {
    Steered, ///< Its owner, at each step.
    Free,    ///< Nobody: a ball.
    Fixed,   ///< A pinned path, or death. Like a wall, it never gives way.
};

/// A new contact between two bodies that counts: any bounce of a ball, else one that closes fast enough.
struct Impact {
    BodyIndex one = 0;
    BodyIndex other = 0;
    Vec2 place;
};

/// The physical state of everyone in a run, one array for each field.
struct Bodies {
    std::vector<Vec2> position;
    std::vector<Vec2> lastPosition; ///< At the start of the last step.
    std::vector<Vec2> velocity;
    std::vector<double> radius;
    std::vector<double> mass;
    std::vector<double> speedLimit; ///< Not even a push takes them faster, though a bounce may.
    std::vector<double> walked;
    std::vector<Drive> drive;
    std::vector<std::uint32_t> chart; ///< The floor whose walls hold them. See route_map.h.
    std::vector<double> height;       ///< Of the ground under them.
    std::vector<double> lastHeight;

    /// The restitution of a steered body that bounces, as one that runs or glides does.
    /// At 0 it slides along what it meets. That of balls is a setting.
    std::vector<float> bounce;

    void resize(std::size_t count) {
        for (auto* field : {&position, &lastPosition, &velocity})
            field->resize(count);
        for (auto* field : {&radius, &mass, &speedLimit, &walked, &height, &lastHeight})
            field->resize(count);
        drive.resize(count);
        chart.resize(count);
        bounce.resize(count);
    }
};

} // namespace throng
