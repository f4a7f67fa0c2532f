#pragma once

#include "core/formats/spatial/meshes.h"
#include "core/formats/spatial/steps.h"
#include "core/formats/spatial/thinned_curve.h"
#include "core/simulation/frame.h"

namespace throng::spatial {

/// How a prop moves with the car of a lift.
struct Ride {
    ActorId lift;
    Vec2 slide = {};        ///< How far it moves as the door opens.
    bool isLanding = false; ///< If so it stays at its elevation, and slides only while the car is there.

    /// Where the cars have a prop that belongs at `place`.
    SpotHeight moved(const SpotHeight& place, std::span<const CarPose> cars) const;
};

/// A piece of scenery, in one colour.
struct Prop {
    std::string name;
    Colour colour;
    std::vector<Prism> prisms;
    double elevation = 0; ///< The prisms' heights are measured from here.
    std::optional<Ride> ride = {};
    bool isMark = false; ///< Of a goal: a sign, and no thing.
    ActorId owner = 0;

    Steps<SpotHeight> centre = {};
    ThinnedCurve<3> course{0.001}; ///< Of its centre, if it rides.
    Presence presence = {};
    std::size_t twin = 0; ///< The first prop that looks the same, which may be itself.

    /// Whether it follows `course`, and not the steps of `centre`.
    bool glides() const { return course.lastKey().has_value(); }

    /// About its centre. It has no triangles if the prisms cover nothing.
    Mesh mesh() const { return meshOf(prisms, centre.steps().front().value.position); }
};

} // namespace throng::spatial
