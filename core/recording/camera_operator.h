#pragma once

#include "core/scene/viewpoint.h"
#include "core/simulation/frame.h"

namespace throng {

/// Works one camera through a run. When the person whom it follows leaves, it stays on that place.
class CameraOperator {
public:
    Viewpoint viewpointIn(const Camera& camera, const Frame& frame);

private:
    ActorId _followed = 0;
    double _seenAt = 0;
    std::optional<Vec3d> _feet;
};

} // namespace throng
