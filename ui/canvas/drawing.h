#pragma once

// The editor's own marks, which several painters make.

#include "core/render/shapes.h"

namespace throng::ui {

/// The actor's border, or its wall's line, with the painter's pen and brush.
void drawOutline(QPainter& painter, const Framing& framing, const Actor& actor);

/// With the painter's pen, and with a dot for each second if `showsPace`.
void drawPath(QPainter& painter, const Framing& framing, const Path& path, bool showsPace);

/// Text centred on a point, on a patch of paper that keeps it legible.
void drawLabel(QPainter& painter, QPointF centre, const QString& text, const QColor& ink,
               const QColor& patch);

/// In the lower left corner of the view.
void drawScaleBar(QPainter& painter, const Framing& framing);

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

/// How long an arrow is, in pixels, for each metre a second.
double arrowScale(const Framing& framing);

/// The tip of a velocity arrow, which starts at the rim of the body.
QPointF arrowTip(const Framing& framing, const Circle& body, Vec2 velocity);

} // namespace throng::ui
