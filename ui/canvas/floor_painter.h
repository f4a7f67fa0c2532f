#pragma once

#include "ui/canvas/stage.h"

#include <QImage>

class QPainter;

namespace throng::ui {

/// Draws all that stands still: underlays, the grid, the area, goals, obstacles and paths. It keeps the
/// result, so that a frame of playback costs two copies however large the plan is.
class FloorPainter {
public:
    /// First the ground, with its underlays and grid, and later what stands on it. A heat map goes between.
    void paintGround(QPainter& painter, const Stage& stage);
    void paintActors(QPainter& painter) const;

    /// To be called when the scene, the selection, the framing or the colours change.
    void invalidate() { _isStale = true; }

private:
    QImage _ground;
    QImage _actors;
    bool _isStale = true;
    bool _wasLive = false;
    std::vector<ActorId> _shutDoors;
};

} // namespace throng::ui
