#pragma once

#include "core/simulation/frame.h"

class dtCrowd;
class dtNavMesh;

namespace throng {

/// Plays a scene in Recast's DetourCrowd, with the settings of its demo at medium avoidance and Throng's
/// step. It knows people of one size with one goal each, among upright rectangles, within 650 m.
class DetourCrowd {
public:
    /// `targets` has a point of each one's goal, in the order of the frame.
    DetourCrowd(const Frame& start, const std::vector<Vec2>& targets);

    void step();
    Frame frame() const;

private:
    Frame _start;
    Box _bounds;
    std::vector<const Polygon*> _exits; ///< For each person. Null if they stay.
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> _mesh;
    std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> _crowd;
};

} // namespace throng
