#pragma once

// Painters work in pixels, with a Framing to get there from metres.

#include "core/render/framing.h"
#include "core/scene/scene.h"

#include <QPainter>

namespace throng {

QPolygonF toPixels(const Framing& framing, const Ring& ring);
QRectF toPixels(const Framing& framing, const Box& box);

/// A direction on the floor as a direction on the screen, whose y points down.
inline QPointF onScreen(Vec2 vector) {
    return {vector.x, -vector.y};
}

inline double shownRadius(const Framing& framing, double radius) {
    return std::max(radius * framing.scale, framing.leastRadius);
}

/// The longest of 1, 2, 5, 10 and so on that is no longer than this, for a scale bar.
double roundLength(double most);

/// Whether a wall's line ends where it starts.
bool isLoop(const Ring& line);

/// With the painter's pen and brush. Of a wall, its line.
void drawShape(QPainter& painter, const Framing& framing, const Polygon& polygon);
void drawShape(QPainter& painter, const Framing& framing, const Wall& wall);
void drawShape(QPainter& painter, const Framing& framing, const Segment& span);
void drawShape(QPainter& painter, const Framing& framing, const Circle& circle);

/// In the colour of the painter's pen.
void drawArrow(QPainter& painter, QPointF from, QPointF to, double headLength = 7);

} // namespace throng
