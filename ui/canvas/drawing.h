#pragma once

// Marks that several painters make. Painters work in pixels, with a Camera to get there from metres.

#include "core/scene/scene.h"
#include "ui/canvas/camera.h"

#include <QPainter>

namespace throng::ui {

QPolygonF toPixels(const Camera& camera, const Ring& ring);
QRectF toPixels(const Camera& camera, const Box& box);

/// With the painter's pen and brush.
void drawPolygon(QPainter& painter, const Camera& camera, const Polygon& polygon);

/// The actor's border, or its wall's line, with the painter's pen and brush.
void drawOutline(QPainter& painter, const Camera& camera, const Actor& actor);

/// In the colour of the painter's pen.
void drawArrow(QPainter& painter, QPointF from, QPointF to, double headLength = 7);

/// Text centred on a point, on a patch of paper that keeps it legible.
void drawLabel(QPainter& painter, QPointF centre, const QString& text, const QColor& ink,
               const QColor& patch);

/// In the lower left corner of the view.
void drawScaleBar(QPainter& painter, const Camera& camera);

/// Draws names in small type for as long as it lives, leaving out any that would cover an earlier one.
class NameTags {
public:
    explicit NameTags(QPainter& painter);
    ~NameTags() { _painter.restore(); }

    void keepClear(const QRectF& box) { _taken += box.toRect(); }
    void draw(QPointF centre, const QString& name, const QColor& ink, bool onPatch = true);

private:
    QPainter& _painter;
    QRegion _taken;
};

/// The radius in pixels at which a body or a point goal is drawn, so that it never vanishes.
double shownRadius(const Camera& camera, double radius);

/// How long an arrow is, in pixels, for each metre a second.
double arrowScale(const Camera& camera);

/// The tip of a velocity arrow, which starts at the rim of the body.
QPointF arrowTip(const Camera& camera, const Circle& body, Vec2 velocity);

/// A direction on the floor as a direction on the screen, whose y points down.
inline QPointF onScreen(Vec2 vector) {
    return {vector.x, -vector.y};
}

} // namespace throng::ui
