#pragma once

// The built-in figures are made of tubes, each of which is stretched over a row of rings.

#include "core/animation/role.h"

namespace throng::animation {

struct Ring {
    Vec3 centre;
    float width = 0;  ///< Half, along x. With 0 the ring is a point that closes the tube.
    float depth = 0;  ///< Half, the other way across the tube.
    int material = 0; ///< Of the tube from here to the next ring.

    int joint = 0;
    int otherJoint = 0;
    float share = 0; ///< Of its weight, that the other joint has.

    bool isFine = false; ///< Whether the far version does without it.
    float slant = 0;     ///< How far it moves along the tube for each metre of its depth.
};

struct Tube {
    Vec3 axis; ///< `upward` or `forward`. The rings may follow it or run against it.
    int sides;
    int farSides; ///< With 0 the far version does without the tube.
    std::vector<Ring> rings;
    float squareness = 0; ///< From 0 for round rings to 1.
};

/// A figure's meshes, one for each material, with smooth normals.
std::vector<SkinnedMesh> loft(std::span<const Tube> tubes, std::span<const Material> materials,
                              Detail detail);

/// The tube on the other side of the body, on joints whose numbers `twinOf` gives.
Tube mirrored(Tube tube, const std::function<int(int)>& twinOf);

/// Joints that are not turned at rest, from their places in the figure.
std::vector<Joint> jointsAt(std::vector<Joint> places);

} // namespace throng::animation
