#include "core/render/shapes.h"

#include "geometry/boolean.h"

#include <QPainterPath>

namespace throng {

QPolygonF toPixels(const Framing& framing, const Ring& ring) {
    QPolygonF pixels;
    pixels.reserve(static_cast<qsizetype>(ring.size()));
    for (const Vec2 corner : ring)
        pixels.append(framing.toPixel(corner));
    return pixels;
}

QRectF toPixels(const Framing& framing, const Box& box) {
    return QRectF(framing.toPixel(box.low), framing.toPixel(box.high)).normalized();
}

double roundLength(double most) {
    const double power = std::pow(10, std::floor(std::log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

bool isLoop(const Ring& line) {
    return line.size() > 3 && line.front() == line.back();
}

void drawShape(QPainter& painter, const Framing& framing, const Polygon& polygon) {
    if (polygon.holes.empty()) {
        painter.drawPolygon(toPixels(framing, polygon.outline), Qt::WindingFill);
        return;
    }
    // Holes may overlap each other and the outline.
    QPainterPath path;
    for (const Ring& ring : ringsOf(merged({&polygon, 1}))) {
        path.addPolygon(toPixels(framing, ring));
        path.closeSubpath();
    }
    painter.drawPath(path);
}

void drawShape(QPainter& painter, const Framing& framing, const Wall& wall) {
    const QPolygonF line = toPixels(framing, wall.line);
    // Only a polygon gets a mitre where its ends meet.
    isLoop(wall.line) ? painter.drawPolygon(line) : painter.drawPolyline(line);
}

void drawShape(QPainter& painter, const Framing& framing, const Segment& span) {
    painter.drawLine(framing.toPixel(span.from), framing.toPixel(span.to));
}

void drawShape(QPainter& painter, const Framing& framing, const Circle& circle) {
    const double radius = shownRadius(framing, circle.radius);
    painter.drawEllipse(framing.toPixel(circle.centre), radius, radius);
}

void drawArrow(QPainter& painter, QPointF from, QPointF to, double headLength) {
    const double span = QLineF(from, to).length();
    if (span < 2)
        return;
    const QPointF back = (from - to) * (std::min(headLength, span) / span);
    const QPointF aside(back.y() * 0.45, -back.x() * 0.45);
    const QPen pen = painter.pen();
    painter.drawLine(from, to + back);
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawConvexPolygon(QPolygonF({to, to + back + aside, to + back - aside}));
    painter.setPen(pen);
}

} // namespace throng
