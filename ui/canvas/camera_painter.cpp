#include "ui/canvas/camera_painter.h"

#include "core/render/level_plan.h"
#include "geometry/portable_math.h"
#include "ui/canvas/drawing.h"
#include "ui/document/actor_kinds.h"
#include "ui/widgets/widgets.h"

namespace throng::ui {
namespace {

/// In metres: the ground in view is drawn at least so far, and twice as far as the camera's aim.
constexpr double leastSightDrawn = 15;

double aimDistanceOf(const Viewpoint& view) {
    return std::hypot(distance(view.position, view.aim), view.aimHeight - view.height);
}

void drawSight(QPainter& painter, const Stage& stage, const Viewpoint& view, double aspect,
               const QColor& colour) {
    const Framing& framing = stage.framing;
    const double range = std::max(2 * aimDistanceOf(view), leastSightDrawn);
    const QPointF eye = framing.toPixel(view.position);
    QRadialGradient fading(eye, range * framing.scale);
    fading.setStops({{0, faded(colour, 0.2)}, {0.6, faded(colour, 0.12)}, {1, faded(colour, 0)}});
    painter.setPen(Qt::NoPen);
    painter.setBrush(fading);
    const double ground = stage.document.plan().storey().heightAt(view.aim);
    painter.drawPolygon(toPixels(framing, groundInView(view, aspect, ground, range)));
    painter.setPen(QPen(faded(colour, 0.55), 1));
    const Vec2 left = sideOfView(view);
    painter.drawPolyline(QPolygonF({framing.toPixel(left), eye, framing.toPixel(view.aim * 2 - left)}));
}

void drawMove(QPainter& painter, const Framing& framing, const Camera& camera, const QColor& colour) {
    constexpr int points = 200;
    Ring line;
    for (int i = 0; i <= points; ++i)
        line.push_back(viewpointAt(camera, std::lerp(camera.keys.front().time, camera.keys.back().time,
                                                     static_cast<double>(i) / points))
                           .position);
    painter.setPen(QPen(faded(colour, 0.8), 1));
    painter.drawPolyline(toPixels(framing, line));
    painter.setBrush(colour);
    if (camera.keys.size() <= points)
        for (const CameraKey& key : camera.keys)
            painter.drawEllipse(framing.toPixel(key.view.position), 2, 2);
}

void drawHousing(QPainter& painter, QPointF eye, Vec2 ahead, const QColor& colour) {
    painter.save();
    painter.translate(eye);
    painter.rotate(-toDegrees(angleOf(ahead)));
    painter.setPen(QPen(colours().paper, 1));
    painter.setBrush(colour);
    painter.drawPolygon(
        QPolygonF({{-11, -6}, {3, -6}, {3, -2}, {10, -6}, {10, 6}, {3, 2}, {3, 6}, {-11, 6}}));
    painter.restore();
}

} // namespace

Vec2 sideOfView(const Viewpoint& view) {
    return view.aim +
           leftOf(unit(view.aim - view.position, {0, 1})) * (aimDistanceOf(view) * halfWidthOf(view));
}

void drawCameras(QPainter& painter, const Stage& stage) {
    for (const Actor& actor : stage.document.scene().actors) {
        const auto* camera = actor.as<Camera>();
        if (!camera || actor.hidden)
            continue;
        const bool isSelected = stage.document.isSelected(actor.id);
        const QColor colour = isSelected     ? colours().accent
                              : actor.colour ? QColor(*actor.colour)
                                             : colours().cue;
        const Viewpoint view = stage.viewpointOf(actor);
        const QPointF eye = stage.framing.toPixel(view.position);
        drawSight(painter, stage, view, camera->aspect, colour);
        if (camera->keys.size() > 1 && !(camera->travels && camera->follows != 0))
            drawMove(painter, stage.framing, *camera, colour);
        drawHousing(painter, eye, unit(view.aim - view.position, {0, 1}), colour);
        if (stage.options.names)
            NameTags(painter).draw(eye + QPointF(0, 21), labelOf(actor), faded(colours().ink, 0.7));
    }
}

} // namespace throng::ui
