#include "ui/view/overlay.h"

#include "ui/canvas/drawing.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/widgets/widgets.h"

namespace throng::ui {
namespace {

/// With more selected people than this, their glow alone marks them.
constexpr std::size_t mostRings = 12;

/// In metres.
constexpr double pyramidDepth = 0.6;

const QColor highlight(0xff, 0x9d, 0x1f);

void drawLineIn(QPainter& painter, const shot::Shot& shot, const Vec3d& from, const Vec3d& to) {
    const auto start = shot.pixelOf(from);
    const auto end = shot.pixelOf(to);
    if (start && end)
        painter.drawLine(QLineF(start->x, start->y, end->x, end->y));
}

void drawRing(QPainter& painter, const shot::Shot& shot, const Circle& body, double z) {
    forEachSide(regularPolygon(body.centre, body.radius + 0.2, 32), [&](const Segment& side) {
        drawLineIn(painter, shot, {side.from, z}, {side.to, z});
    });
}

} // namespace

void drawRings(QPainter& painter, const shot::Shot& shot, const Frame& frame) {
    std::vector<const Pose*> selected;
    for (const Pose& pose : shot.selected.empty() ? std::span<const Pose>() : frame.poses)
        if (const ActorId id = (*frame.cast)[pose.member].id; shot.isSelected(id) && shot.shows(id)) {
            if (selected.size() == mostRings)
                return;
            selected.push_back(&pose);
        }
    painter.setPen(QPen(highlight, 1.5));
    for (const Pose* pose : selected)
        drawRing(painter, shot, {pose->position, (*frame.cast)[pose->member].radius}, pose->z);
}

void drawCameraOutlines(QPainter& painter, const shot::Shot& shot, const Stage& stage) {
    for (const Actor& actor : stage.document.scene().actors) {
        const auto* camera = actor.as<Camera>();
        if (!camera || actor.hidden)
            continue;
        const Viewpoint view = stage.viewpointOf(actor);
        const ViewAxes axes = axesOf(view);
        const auto cornerAt = [&](double right, double up) {
            right *= halfWidthOf(view);
            up *= halfWidthOf(view) / camera->aspect;
            return Vec3d{view.position +
                             (axes.ahead.plan + axes.right.plan * right + axes.up.plan * up) * pyramidDepth,
                         view.height + (axes.ahead.z + axes.right.z * right + axes.up.z * up) * pyramidDepth};
        };
        const std::array corners{cornerAt(-1, -1), cornerAt(1, -1), cornerAt(1, 1), cornerAt(-1, 1)};
        painter.setPen(QPen(stage.document.isSelected(actor.id) ? highlight : QColor(0x30, 0x34, 0x3c), 1.2));
        for (std::size_t i = 0; i < corners.size(); ++i) {
            drawLineIn(painter, shot, {view.position, view.height}, corners[i]);
            drawLineIn(painter, shot, corners[i], corners[(i + 1) % corners.size()]);
        }
    }
}

void drawDrag(QPainter& painter, const shot::Shot& shot, const GroundTool& tool, QPointF pointer) {
    const Sketch& sketch = tool.sketch();
    const auto drawOnGround = [&](const Segment& line) {
        drawLineIn(painter, shot, {line.from, tool.heightAt(line.from)}, {line.to, tool.heightAt(line.to)});
    };
    painter.setPen(QPen(highlight, 2));
    for (const Actor& ghost : sketch.ghosts) {
        if (const auto circle = circleOf(ghost))
            drawRing(painter, shot, *circle, tool.heightAt(circle->centre));
        forEachEdge(ghost, drawOnGround);
    }
    std::ranges::for_each(sketch.arrows, drawOnGround);
    if (!sketch.label.isEmpty())
        drawLabel(painter, pointer + QPointF(0, 32), sketch.label, colours().paper, colours().accent);
}

void drawFrameBorder(QPainter& painter, const QRectF& view, const QRectF& frame) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(QColor(255, 255, 255, 200), 0));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(frame.toRect().adjusted(-1, -1, 0, 0));
    for (const QRect& outside : QRegion(view.toRect()).subtracted(frame.toRect()))
        painter.fillRect(outside, QColor(0, 0, 0, 150));
    painter.restore();
}

void drawNotes(QPainter& painter, const QRectF& view, const QStringList& notes) {
    if (notes.isEmpty())
        return;
    constexpr int flags = int{Qt::TextWordWrap} | Qt::AlignBottom;
    const QString text = notes.mid(0, 3).join('\n');
    const QRectF box = painter.boundingRect(view.adjusted(14, 10, -14, -10), flags, text);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 170));
    painter.drawRoundedRect(box.adjusted(-6, -3, 6, 3), 4, 4);
    painter.setPen(Qt::white);
    painter.drawText(box.adjusted(0, 0, 1, 0), flags, text);
}

} // namespace throng::ui
