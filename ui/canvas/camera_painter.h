#pragma once

#include "ui/canvas/stage.h"

class QPainter;

namespace throng::ui {

/// Each camera as it is at the playhead, with what it sees of the level in hand and the way that it moves.
void drawCameras(QPainter& painter, const Stage& stage);

/// Where the left side of the view passes the point that the camera looks at.
Vec2 sideOfView(const Viewpoint& view);

} // namespace throng::ui
