#include "ui/canvas/tool.h"

#include "core/render/level_plan.h"
#include "core/render/links.h"
#include "core/render/plan.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/traces.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

namespace throng::ui {
namespace {

/// A press that moves less than this, in pixels, is a click.
constexpr double leastDrag = 4;

void drawGhost(QPainter& painter, const Framing& framing, const Actor& ghost) {
    const QColor accent = colours().accent;
    const double thickness = thicknessOf(ghost);
    painter.setPen(thickness > 0 ? QPen(faded(accent, 0.45), std::max(thickness * framing.scale, 1.0),
                                        Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin)
                                 : QPen(accent, 1));
    painter.setBrush(thickness > 0 || ghost.as<Gauge>() ? QBrush() : QBrush(faded(accent, 0.15)));
    drawOutline(painter, framing, ghost);
    if (const Path* path = pathOf(ghost))
        drawPath(painter, framing, *path, true);
    if (const auto* goal = ghost.as<Goal>())
        drawQueueAndPlaces(painter, framing, *goal, accent);
}

void drawLength(QPainter& painter, const Framing& framing, const Segment& segment) {
    const QLineF line(framing.toPixel(segment.from), framing.toPixel(segment.to));
    painter.setPen(QPen(colours().accent, 1.5));
    painter.drawLine(line);
    if (line.length() < 16)
        return;
    const Vec2 aside = leftOf(unit(segment.to - segment.from));
    drawLabel(painter, line.center() + onScreen({aside.x * 30, aside.y * 15}),
              metresText(distance(segment.from, segment.to)), colours().ink, faded(colours().paper, 0.85));
}

void drawFault(QPainter& painter, const Framing& framing, QPointF pointer, const QString& fault) {
    QRectF box = painter.boundingRect(QRectF(0, 0, 300, 0), Qt::TextWordWrap, fault);
    box.moveTo(std::min(pointer.x() + 20, framing.size.width() - box.width() - 8),
               std::min(pointer.y() + 20, framing.size.height() - box.height() - 6));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().trouble);
    painter.drawRoundedRect(box.adjusted(-6, -3, 6, 3), 4, 4);
    painter.setPen(colours().paper);
    painter.drawText(box.adjusted(0, 0, 1, 0), Qt::TextWordWrap, fault);
}

} // namespace

void Tool::press(const Pointer& pointer) {
    document().commit();
    _pressed = _pointer = pointer;
    _proposal.reset();
    _drag = dragFrom(pointer);
}

void Tool::move(const Pointer& pointer) {
    _pointer = pointer;
    if (!_pressed || !_drag || (!_proposal && QLineF(_pressed->pixel, pointer.pixel).length() < leastDrag))
        return;
    _proposal = _drag(pointer);
    if (_proposal->step.isEmpty())
        document().cancel();
    else
        document().preview(_proposal->step, _proposal->preview);
}

void Tool::release(const Pointer& pointer) {
    if (!_pressed)
        return;
    move(pointer);
    const Pointer start = *_pressed;
    const std::optional<Proposal> proposal = std::exchange(_proposal, {});
    interrupt();
    if (!proposal)
        click(start);
    else if (proposal->finish)
        proposal->finish();
}

void Tool::interrupt() {
    if (!std::exchange(_pressed, {}))
        return;
    _proposal.reset();
    _drag = {};
    document().commit();
}

bool Tool::cancel() {
    if (!_pressed)
        return forget();
    document().cancel();
    interrupt();
    return true;
}

void Tool::key(int key) {
    if (!_pressed) {
        takeKey(key);
    } else if (carries() && (key == Qt::Key_PageUp || key == Qt::Key_PageDown)) {
        if (const ActorId level =
                nextShownLevel(document(), key == Qt::Key_PageUp ? Toward::Up : Toward::Down))
            document().setLevel(level);
        move(_pointer);
    }
}

void Tool::paint(QPainter& painter, bool pointerIsOver) const {
    if (_proposal) {
        paintSketch(painter, _proposal->sketch);
        return;
    }
    paintStanding(painter);
    if (pointerIsOver)
        paintSketch(painter, hover(_pointer));
}

Proposal Tool::asClick(const Pointer& pointer) {
    return {.sketch = hover(pointer), .finish = [this, pointer] { click(pointer); }};
}

void Tool::add(const QString& noun, decltype(Actor::body) body) const {
    document().apply(Text::tr("Add %1").arg(noun), putting({newActor(document(), noun, std::move(body))}));
}

void Tool::paintSketch(QPainter& painter, const Sketch& sketch) const {
    const Framing& framing = _stage.framing;
    for (const Actor& ghost : sketch.ghosts) {
        if (ghost.id == 0 && ghost.as<Lift>()) // with its door
            document().plan().draw(painter, framing, ghost, colours());
        drawGhost(painter, framing, ghost);
    }
    for (const auto& [shape, kind] : sketch.links)
        drawLink(painter, framing, shape, kind, false,
                 sketch.fault.isEmpty() ? colours().accent : colours().trouble, colours().paper);
    for (const ActorId goal : sketch.elsewhere)
        drawElsewhere(painter, _stage, goal, _stage.levelOf(goal));
    for (const Segment& segment : sketch.lengths)
        drawLength(painter, framing, segment);
    painter.setPen(QPen(colours().accent, 2));
    for (const Segment& arrow : sketch.arrows)
        drawArrow(painter, framing.toPixel(arrow.from), framing.toPixel(arrow.to), 11);
    if (sketch.mark) {
        painter.setPen(QPen(colours().paper, 1));
        painter.setBrush(colours().accent);
        painter.drawEllipse(framing.toPixel(*sketch.mark), 3.5, 3.5);
    }
    if (!sketch.fault.isEmpty()) {
        drawFault(painter, framing, _pointer.pixel, sketch.fault);
    } else if (!sketch.label.isEmpty()) {
        const double half = painter.fontMetrics().horizontalAdvance(sketch.label) / 2.0 + 6;
        const QPointF centre(std::min(_pointer.pixel.x() + half + 12, framing.size.width() - half),
                             std::min(_pointer.pixel.y() + 26, framing.size.height() - 12));
        drawLabel(painter, centre, sketch.label, colours().paper, colours().accent);
    }
}

} // namespace throng::ui
