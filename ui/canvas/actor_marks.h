#pragma once

// What the floor shows of doors, gauges, queues, places and pinned paths.

#include "ui/canvas/camera.h"

#include "core/scene/scene.h"

class QColor;
class QPainter;

namespace throng::ui {

/// Shut, it is a solid bar. Open, it is a dashed line between its posts.
void drawDoor(QPainter& painter, const Camera& camera, const Door& door, bool isShut, const QColor& colour);

/// With an arrow across it, which shows the way that counts as forward.
void drawCountingLine(QPainter& painter, const Camera& camera, const Segment& line, const QColor& colour);

/// With chevrons that point to its head.
void drawQueue(QPainter& painter, const Camera& camera, const Ring& queue, const QColor& colour);

/// A chair or a spot, which faces this many degrees from east.
void drawPlace(QPainter& painter, const Camera& camera, Vec2 position, double facing, bool isSeat,
               const QColor& colour);

/// With the painter's pen, and with a dot for each second if `showsPace`.
void drawPath(QPainter& painter, const Camera& camera, const Path& path, bool showsPace);

/// Half the width of a place, in metres.
inline constexpr double placeRadius = 0.21;

} // namespace throng::ui
