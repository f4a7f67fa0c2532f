#include "ui/canvas/drawing.h"

#include "core/scene/visiting.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/links.h"
#include "ui/document/pictures.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

namespace throng::ui {

void drawOutline(QPainter& painter, const Framing& framing, const Actor& actor) {
    std::visit(
        Overloads{[](std::monostate) {}, [&](const Circle& circle) { drawShape(painter, framing, circle); },
                  [&](const Underlay* underlay) { painter.drawRect(toPixels(framing, boundsOf(*underlay))); },
                  [&](const Link* link) { drawShape(painter, framing, outlineOf(*link)); },
                  [&](const auto* shape) { drawShape(painter, framing, *shape); }},
        shapeOf(actor));
}

void drawPath(QPainter& painter, const Framing& framing, const Path& path, bool showsPace) {
    constexpr double leastPathStep = 3;
    constexpr double leastDotSpacing = 7;
    const std::span<const PathKey> keys = path.keys();
    QPolygonF line{framing.toPixel(keys.front().position)};
    QPolygonF dots = line;
    for (std::size_t i = 1; i < keys.size(); ++i) {
        const QPointF pixel = framing.toPixel(keys[i].position);
        if ((pixel - line.last()).manhattanLength() >= leastPathStep || i + 1 == keys.size())
            line.append(pixel);
        if (const double second = std::floor(keys[i].time); showsPace && second > keys[i - 1].time)
            if (const QPointF dot = framing.toPixel(path.at(second).position);
                (dot - dots.last()).manhattanLength() >= leastDotSpacing)
                dots.append(dot);
    }
    painter.drawPolyline(line);
    if (!showsPace)
        return;
    const QPen pen = painter.pen();
    painter.setPen(QPen(pen.color(), 4.5, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoints(dots);
    painter.setPen(pen);
}

void drawLabel(QPainter& painter, QPointF centre, const QString& text, const QColor& ink,
               const QColor& patch) {
    QRectF box(QPointF(), painter.fontMetrics().size(0, text) + QSize(8, 0));
    box.moveCenter(centre);
    painter.setPen(Qt::NoPen);
    painter.setBrush(patch);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(ink);
    painter.drawText(box, Qt::AlignCenter, text);
}

void drawScaleBar(QPainter& painter, const Framing& framing) {
    const double metres = roundLength(150 / framing.scale);
    const QPointF left(16, std::round(framing.size.height()) - 14.5);
    const QPointF right = left + QPointF(metres * framing.scale, 0);
    const QPointF tick(0, -5);
    drawLabel(painter, (left + right) / 2 + QPointF(0, -11), Text::tr("%1 m").arg(numberText(metres, 4)),
              colours().ink, faded(colours().paper, 0.7));
    painter.drawPolyline(QPolygonF({left + tick, left, right, right + tick}));
}

NameTags::NameTags(QPainter& painter) : _painter(painter) {
    painter.save();
    painter.setFont(smaller(painter.font()));
}

void NameTags::draw(QPointF centre, const QString& name, const QColor& ink, bool onPatch) {
    const QString text = _painter.fontMetrics().elidedText(name, Qt::ElideRight, 140);
    QRect box(QPoint(), _painter.fontMetrics().size(0, text));
    box.moveCenter(centre.toPoint());
    if (_taken.intersects(box))
        return;
    _taken += box;
    drawLabel(_painter, centre, text, ink, faded(colours().paper, onPatch ? 0.6 : 0));
}

double arrowScale(const Framing& framing) {
    return std::max(framing.scale * 0.4, 14.0);
}

QPointF arrowTip(const Framing& framing, const Circle& body, Vec2 velocity) {
    return framing.toPixel(body.centre) +
           onScreen(unit(velocity) * shownRadius(framing, body.radius) + velocity * arrowScale(framing));
}

} // namespace throng::ui
