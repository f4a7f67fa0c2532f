#include "ui/importing/set_preview.h"

#include "geometry/portable_math.h"
#include "ui/view/navigation.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace throng::ui {

SetPreview::SetPreview() {
    setObjectName("setPreview");
    setAccessibleName(tr("Preview"));
    setToolTip(tr("Drag to orbit, with Shift to pan, and scroll to zoom. Click an object to select it."));
    setMinimumSize(240, 160);

    orbitTo(_view.shot.view, toRadians(65), toRadians(-45));
}

void SetPreview::change(const std::function<void(SetView&)>& how) {
    how(_view);
    draw();
}

void SetPreview::frame() {
    const auto [low, high] = _view.set->bounds;
    Box plan{{low.x, -high.z}, {high.x, -low.z}};
    std::pair<double, double> heights(low.y, high.y);
    if (_view.walkable) {
        plan = {};
        heights = {infinity, -infinity};
        for (PatchIndex level = 0; const Storey& storey : _view.walkable->building().storeys())
            if (const PatchIndex own = level++; storey.area && _view.openLevel.value_or(own) == own) {
                plan.add(boundsOf(storey.area->outline));
                heights = {std::min(heights.first, storey.elevation),
                           std::max(heights.second, storey.elevation + 2)};
            }
    }
    frameBox(_view.shot.view, 1.0 * width() / height(), plan, heights.first, heights.second);
    dolly(_view.shot.view, 0.9);
    draw();
}

void SetPreview::draw() {
    _isStale = _isDrawing;
    if (_isDrawing || !_view.set)
        return;
    _isDrawing = true;
    _view.shot.width = width();
    _view.shot.height = height();
    _view.shot.quality =
        QApplication::mouseButtons() != Qt::NoButton ? raster::Quality::Draft : raster::Quality::Final;
    _errand.start([this, view = _view](const std::stop_token&) -> Errand::Sequel {
        return [this, picture = pictureOf(view)] {
            _picture = picture;
            _isDrawing = false;
            update();
            if (_isStale)
                draw();
        };
    });
}

void SetPreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(rect(), _picture.image);
}

void SetPreview::resizeEvent(QResizeEvent* /*event*/) {
    draw();
}

void SetPreview::mousePressEvent(QMouseEvent* event) {
    _pressed = _pointer = event->position();
}

void SetPreview::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = (event->position() - _pointer) / width();
    _pointer = event->position();
    if (event->modifiers().testFlag(Qt::ShiftModifier))
        pan(_view.shot.view, -moved.x(), moved.y());
    else
        orbit(_view.shot.view, -moved.x() * 2 * pi, -moved.y() * 2 * pi);
    draw();
}

void SetPreview::mouseReleaseEvent(QMouseEvent* event) {
    if ((event->position() - _pressed).manhattanLength() < QApplication::startDragDistance())
        emit objectClicked(
            static_cast<int>(_picture.objects.at(_pressed.x() / width(), _pressed.y() / height()).owner) - 1);
    draw();
}

void SetPreview::wheelEvent(QWheelEvent* event) {
    dolly(_view.shot.view, std::pow(0.85, event->angleDelta().y() / 120.0));
    draw();
}

} // namespace throng::ui
