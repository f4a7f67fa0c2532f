#include "ui/importing/plan_preview.h"

#include "core/render/figure.h"
#include "core/render/plan.h"
#include "ui/canvas/drawing.h"
#include "ui/document/text.h"

#include <QApplication>
#include <QMouseEvent>

namespace throng::ui {
namespace {

constexpr double reachInPixels = 8;
constexpr double marginInPixels = 36;

/// Wide pens are slow, and of no use on a layer with more lines than this.
constexpr std::size_t mostBoldLines = 2000;

void drawLayer(QPainter& painter, const Framing& framing, const PlanPicture& picture, const Layer& layer) {
    const auto pixelsOf = [&](Ring points) {
        for (Vec2& point : points)
            point = picture.inMetres(point);
        return toPixels(framing, points);
    };
    painter.setBrush(Qt::NoBrush);
    for (const Stroke& stroke : layer.strokes)
        painter.drawPolyline(pixelsOf(stroke.points));
    for (const Ring& ring : ringsOf(layer.fills))
        painter.drawPolygon(pixelsOf(ring));
}

} // namespace

PlanPreview::PlanPreview() {
    setObjectName("planPreview");
    setAccessibleName(tr("Preview"));
    setMinimumSize(360, 240);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void PlanPreview::setPicture(PlanPicture picture) {
    if (_picture.converted && (_picture.converted->unit != picture.converted->unit ||
                               _picture.converted->offset != picture.converted->offset)) {
        _followsPlan = true;
        _image = {};
    }
    picture.selection = std::move(_picture.selection);
    _picture = std::move(picture);
    redraw();
}

void PlanPreview::setSelection(std::vector<std::size_t> layers) {
    _picture.selection = std::move(layers);
    redraw();
}

void PlanPreview::setMeasuring(bool isMeasuring) {
    _isMeasuring = isMeasuring;
    _marks.clear();
    setCursor(isMeasuring ? Qt::CrossCursor : Qt::ArrowCursor);
    update();
}

Circle PlanPreview::person() const {
    const Box& bounds = _picture.converted->bounds;
    const double gap = 0.4 + length(bounds.size()) / 30;
    return {bounds.empty() ? Vec2{} : Vec2{bounds.low.x - gap, bounds.centre().y}, Agent{}.radius};
}

void PlanPreview::fit() {
    Box box = _picture.converted->bounds;
    if (box.empty())
        return;
    box.add(boxAround(person().centre, person().radius));
    _framing.centre = box.centre();
    _framing.scale = std::min((width() - 2 * marginInPixels) / box.size().x,
                              (height() - 2 * marginInPixels) / box.size().y);
}

void PlanPreview::redraw() {
    _framing.size = size();
    if (!_picture.converted)
        return;
    if (_followsPlan)
        fit();
    _isSettled = false;
    update();
    _drawing.start([this, picture = _picture, framing = _framing, ratio = devicePixelRatioF(),
                    look = colours()](const std::stop_token& stop) -> Errand::Sequel {
        return [this, image = picture.draw(framing, ratio, look, stop), framing] {
            _image = image;
            _imageBounds = framing.visible();
            _isSettled = true;
            update();
        };
    });
}

void PlanPreview::paintEvent(QPaintEvent* /*event*/) {
    const Colours& look = colours();
    QPainter painter(this);
    painter.fillRect(rect(), look.paper);
    painter.setPen(look.ink);
    if (!_picture.converted) {
        painter.drawText(rect(), Qt::AlignCenter, tr("Reading…"));
        return;
    }
    if (!_image.isNull())
        painter.drawImage(toPixels(_framing, _imageBounds), _image);
    painter.setRenderHint(QPainter::Antialiasing);
    drawScaleBar(painter, _framing);

    const QPointF centre = _framing.toPixel(person().centre);
    const double radius = std::max(person().radius * _framing.scale, 1.0);
    drawFigure(painter, centre, {radius, 0, look.walking.rgb(), Activity::Standing}, look);
    drawLabel(painter, centre + QPointF(0, radius + 14), tr("Person"), look.ink, look.paper);

    QPolygonF marks;
    for (const Vec2 mark : _marks)
        marks.append(_framing.toPixel(_picture.inMetres(mark)));
    painter.setPen(QPen(look.trouble, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawPolyline(marks);
    for (const QPointF& mark : marks)
        painter.drawEllipse(mark, 4, 4);
}

void PlanPreview::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

void PlanPreview::wheelEvent(QWheelEvent* event) {
    const Vec2 held = _framing.toPlace(event->position());
    _framing.scale = std::clamp(_framing.scale * std::pow(1.002, event->angleDelta().y()), 1e-6, 1e5);
    _framing.centre += held - _framing.toPlace(event->position());
    _followsPlan = false;
    redraw();
}

void PlanPreview::mousePressEvent(QMouseEvent* event) {
    _grip = event->position();
    _isPanning = false;
}

void PlanPreview::mouseMoveEvent(QMouseEvent* event) {
    _isPanning =
        _isPanning || (event->position() - _grip).manhattanLength() > QApplication::startDragDistance();
    if (!_isPanning)
        return;
    _framing.centre +=
        _framing.toPlace(std::exchange(_grip, event->position())) - _framing.toPlace(event->position());
    _followsPlan = false;
    redraw();
}

void PlanPreview::mouseReleaseEvent(QMouseEvent* event) {
    if (!_isPanning && event->button() == Qt::LeftButton && _picture.converted)
        click((_framing.toPlace(event->position()) - _picture.converted->offset) / _picture.converted->unit);
}

void PlanPreview::click(Vec2 place) {
    double toCorner = reachInPixels / _framing.scale / _picture.converted->unit;
    double toLine = toCorner;
    Vec2 corner = place;
    std::optional<std::size_t> layer;
    for (std::size_t i = 0; i < _picture.roles.size(); ++i) {
        if (_picture.roles[i] == LayerRole::Nothing && std::ranges::count(_picture.selection, i) == 0)
            continue;
        const auto offer = [&](const Segment& side) {
            if (distance(side, place) < toLine) {
                toLine = distance(side, place);
                layer = i;
            }
            for (const Vec2 end : {side.from, side.to}) {
                if (distance(end, place) < toCorner) {
                    toCorner = distance(end, place);
                    corner = end;
                }
            }
        };
        for (const Stroke& stroke : _picture.plan->layers[i].strokes)
            for (std::size_t next = 1; next < stroke.points.size(); ++next)
                offer({stroke.points[next - 1], stroke.points[next]});
        for (const Polygon& fill : _picture.plan->layers[i].fills)
            forEachSide(fill, offer);
    }
    if (!_isMeasuring) {
        emit layerClicked(layer);
        return;
    }
    if (_marks.size() == 2 || _marks == std::vector{corner})
        _marks.clear();
    _marks.push_back(corner);
    update();
    if (_marks.size() == 2)
        emit measured(distance(_marks[0], _marks[1]));
}

QImage PlanPicture::draw(const Framing& framing, double pixelRatio, const Colours& look,
                         const std::stop_token& stop) const {
    QImage image((framing.size * pixelRatio).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(look.paper);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Actor& actor : converted->actors) {
        if (const auto* area = actor.as<Area>()) {
            if (plan->storeys.empty())
                drawGround(painter, framing, &area->shape, look);
            drawActor(painter, framing, actor, look);
        }
    }
    painter.setPen(QPen(faded(look.ink, 0.3), 0));
    for (std::size_t i = 0; i < roles.size() && !stop.stop_requested(); ++i)
        if (roles[i] == LayerRole::Underlay)
            drawLayer(painter, framing, *this, plan->layers[i]);
    for (const Actor& actor : converted->actors)
        if (actor.as<Obstacle>() && !stop.stop_requested())
            drawActor(painter, framing, actor, look);
    for (const std::size_t i : selection) {
        const Layer& layer = plan->layers[i];
        painter.setPen(QPen(look.accent, layer.strokes.size() + layer.fills.size() > mostBoldLines ? 0 : 2));
        if (!stop.stop_requested())
            drawLayer(painter, framing, *this, layer);
    }
    return image;
}

} // namespace throng::ui
