#pragma once

#include "core/levels/building.h"
#include "core/scene/viewpoint.h"

namespace throng {

/// What hides people from a camera: obstacles, and the floors of levels.
class Occluders {
public:
    /// The building has to outlive it.
    Occluders(const Scene& scene, const Building& building);

    /// Whether any of someone who stands there shows in the frame.
    bool shows(const Viewpoint& view, double aspect, const Vec3d& feet) const;

private:
    struct Face {
        Segment side;
        double foot;
        double top;
    };

    bool hides(const Vec3d& eye, const Vec3d& point) const;

    const Building& _building;
    std::vector<Face> _faces;
};

} // namespace throng
