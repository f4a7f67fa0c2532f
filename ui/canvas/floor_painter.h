#pragma once

#include "ui/canvas/stage.h"

#include <QImage>

class QPainter;

namespace throng::ui {

/// Draws all that stands still: pictures, the grid, the area, goals and obstacles. It keeps the
/// result, so that a frame of playback costs one copy however large the plan is.
class FloorPainter {
public:
    void paint(QPainter& painter, const Stage& stage);

    /// To be called when the scene, the selection, the camera or the colours change.
    void invalidate() { _isStale = true; }

private:
    QImage _image;
    bool _isStale = true;
    bool _wasLive = false;
};

/// Makes the image cover the canvas at the painter's resolution. Returns whether it had to change.
bool fitToCanvas(QImage& image, QImage::Format format, const QPainter& painter, const Camera& camera);

} // namespace throng::ui
