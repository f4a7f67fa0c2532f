#pragma once

// The lines from cameras to the heroes whom they keep clear, now and for the next seconds.

#include "core/scene/viewpoint.h"
#include "core/state/access.h"

namespace throng {

/// The point so far along a line of points. None if the line is too short.
std::optional<Vec2> pointAlong(std::span<const Vec2> points, double way);

/// One such line at one moment.
struct Eyeline {
    Vec3d eye;
    Vec3d feet;

    /// What concerns someone whose feet are at that height, from the camera's end to the hero's. For those
    /// on the hero's level, that is all of it.
    std::optional<Segment> partAt(double z) const;
};

class EyelineForecast {
public:
    static constexpr double interval = 0.25;
    static constexpr int samples = 48;

    EyelineForecast(TaskReader world, const Actor& camera, BodyIndex hero);

    const Actor& camera() const { return *_camera; }
    BodyIndex hero() const { return _hero; }

    /// Holds all of its lines. Empty if it has none.
    const Box& bounds() const { return _bounds; }

    /// None while the hero is absent or need not be clear.
    const std::optional<Eyeline>& at(int sample) const { return _lines[sample]; }

    /// Whether it applies to someone. Its camera's heroes may hide each other.
    bool binds(Situation world, BodyIndex body) const;

private:
    const Actor* _camera;
    BodyIndex _hero;
    std::array<std::optional<Eyeline>, samples> _lines;
    Box _bounds;
};

using Eyelines = std::vector<EyelineForecast>;

Eyelines eyelinesIn(TaskReader world);

/// The line as it is so many seconds from now, with the hero there. None if they need not be clear then.
std::optional<Eyeline> eyelineTo(Situation world, const Camera& camera, BodyIndex hero, const Vec3d& feet,
                                 double seconds);

/// Whether someone who entered there would soon be in the way.
bool isNearEyeline(const Eyelines& eyelines, const Vec3d& feet);

} // namespace throng
