#pragma once

// What one picture is to show.

#include "core/raster/renderer.h"
#include "core/scene/crowd_members.h"
#include "core/scene/viewpoint.h"

#include <unordered_set>

namespace throng::shot {

struct Shot {
    Viewpoint view;
    int width = 1280;
    int height = 720;
    raster::Quality quality = raster::Quality::Final;

    // For the editor. A crowd or a source stands for its members.
    bool marksGoals = false;
    std::optional<ActorId> cutAbove = {}; ///< A level, which is laid open.
    std::unordered_set<ActorId> selected = {};
    std::unordered_set<ActorId> unseen = {};

    bool shows(ActorId id) const { return !unseen.contains(id) && !unseen.contains(ownerOf(id)); }
    bool isSelected(ActorId id) const { return selected.contains(id) || selected.contains(ownerOf(id)); }

    /// The point of the plan from which the renderer's 32-bit floats are measured.
    Vec2 anchor() const;

    /// In the renderer's axes, which are glTF's.
    raster::Vec3 placeOf(const Vec3d& point) const;
    raster::Projection projection() const;

    /// The way through a pixel, which goes one metre along the line of sight.
    Vec3d rayThrough(Vec2 pixel) const;

    /// Unset if the point is behind the camera.
    std::optional<Vec2> pixelOf(const Vec3d& point) const;
};

/// Gives a piece to an actor, and lights it up if that is selected.
void assignTo(raster::Piece& piece, ActorId owner, bool isSelected);

} // namespace throng::shot
