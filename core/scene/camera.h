#pragma once

// What a shot is seen through.

#include "core/scene/intent.h"
#include "geometry/vec2.h"

#include <optional>
#include <vector>

namespace throng {

/// A camera at one moment. Its heights are the scene's z, whatever the level.
struct Viewpoint {
    Vec2 position = {0, -10};
    double height = 1.6;
    Vec2 aim = {};
    double aimHeight = 1.6;
    double roll = 0;  ///< Clockwise about the line of sight, as seen from behind.
    double lens = 36; ///< In millimetres, on a sensor that is 36 mm wide.

    bool operator==(const Viewpoint&) const = default;
};

struct CameraKey {
    double time = 0;
    Viewpoint view;

    bool operator==(const CameraKey&) const = default;
};

/// In metres: nobody's centre comes so near the line from a camera to one of its heroes.
inline constexpr double eyelineClearance = 0.3;

struct Camera {
    Viewpoint view;
    double aspect = 16.0 / 9;         ///< The frame's width over its height.
    std::vector<CameraKey> keys = {}; ///< By rising time. If there are any, they replace `view`.
    ActorId follows = 0;              ///< Someone whom it aims at.
    bool travels = false;             ///< Whether it also moves along with them.

    bool isMain = false; ///< The shot's. Nobody appears or vanishes in its view, if that can be helped.
    std::vector<ActorId> keepClear = {}; ///< Heroes: nobody else comes between it and them.
    double clearFrom = 0;
    std::optional<double> clearUntil = {};

    bool operator==(const Camera&) const = default;
};

} // namespace throng
