#include "ui/canvas/floor_painter.h"

#include "core/scene/shapes.h"
#include "ui/canvas/colours.h"
#include "ui/canvas/drawing.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/pictures.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

/// With more goals than this in view, their names would be clutter.
constexpr std::size_t mostNames = 150;

/// Wide pens are slow, so more goals or selected actors than this are drawn plainly.
constexpr std::size_t mostBoldOutlines = 300;

void drawGrid(QPainter& painter, const Camera& camera, const Colours& look) {
    const double step = camera.gridStep();
    const double bold = std::pow(10, std::floor(std::log10(step) + 1e-9) + 1);
    const Box view = camera.visible();
    const auto forEachLine = [&](double low, double high, const auto& rectAt) {
        for (auto i = std::llround(low / step); static_cast<double>(i) * step <= high; ++i)
            painter.fillRect(rectAt(static_cast<double>(i) * step),
                             faded(look.ink, i % std::llround(bold / step) == 0 ? 0.09 : 0.03));
    };
    forEachLine(view.low.x, view.high.x, [&](double x) {
        return QRectF(std::floor(camera.toPixel({x, 0}).x()), 0, 1, camera.size.height());
    });
    forEachLine(view.low.y, view.high.y, [&](double y) {
        return QRectF(0, std::floor(camera.toPixel({0, y}).y()), camera.size.width(), 1);
    });
}

void drawUnderlay(QPainter& painter, const Camera& camera, const Underlay& underlay, const Colours& look) {
    const QRectF place = toPixels(camera, boundsOf(underlay));
    const QImage picture = pictureOf(underlay);
    if (picture.isNull()) {
        painter.fillRect(place, QBrush(faded(look.ink, 0.15), Qt::BDiagPattern));
        drawLabel(painter, place.center(), Text::tr("Cannot read %1").arg(toQt(underlay.file)), look.trouble,
                  look.paper);
        return;
    }
    painter.setOpacity(underlay.opacity);
    painter.drawImage(place, picture);
    painter.setOpacity(1);
}

void drawActor(QPainter& painter, const Stage& stage, const Actor& actor, const Colours& look) {
    const QColor colour = look.of(actor);
    painter.setBrush(Qt::NoBrush);
    switch (kindOf(actor)) {
    case Kind::Wall:
        painter.setPen(QPen(colour, std::max(wallOf(actor)->thickness * stage.camera.scale, 1.0),
                            Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
        break;
    case Kind::Obstacle:
        painter.setPen(QPen(colour.darker(125), 0));
        painter.setBrush(colour);
        break;
    case Kind::Goal:
        painter.setPen(QPen(colour, 1.5, actor.as<Goal>()->exit ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(faded(colour, actor.as<Goal>()->exit ? 0.35 : 0.18));
        break;
    case Kind::Crowd:
        painter.setPen(QPen(faded(colour, stage.isLive() ? 0.25 : 0.8), 1, Qt::DotLine));
        painter.setBrush(faded(colour, stage.isLive() ? 0.03 : 0.08));
        break;
    default:
        painter.setPen(QPen(colour, 1.5));
    }
    drawOutline(painter, stage.camera, actor);
}

/// Dashed outlines are slow, and of no use among thousands.
void drawGoalPlainly(QPainter& painter, const Camera& camera, const Actor& goal, const Colours& look) {
    const QRectF box = toPixels(camera, boundsOf(goal));
    const QColor colour = faded(look.of(goal), 0.35);
    if (std::max(box.width(), box.height()) < 6) {
        painter.fillRect(box.toAlignedRect(), colour);
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    drawOutline(painter, camera, goal);
}

void drawSelection(QPainter& painter, const Stage& stage, const Actor& actor, const Colours& look) {
    const Wall* wall = wallOf(actor);
    const double thin = stage.document.selection().size() > mostBoldOutlines ? 0 : 2;
    painter.setPen(QPen(look.accent, wall ? std::max(thin, wall->thickness * stage.camera.scale / 2) : thin,
                        Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    painter.setBrush(Qt::NoBrush);
    drawOutline(painter, stage.camera, actor);
}

/// Inside a goal that has room for it, else below.
void drawNames(QPainter& painter, const Camera& camera, std::span<const Actor* const> goals,
               const Colours& look) {
    NameTags tags(painter);
    for (const Actor* goal : goals) {
        const QString name = labelOf(*goal);
        const QRectF box = toPixels(camera, boundsOf(*goal));
        const QSize size = painter.fontMetrics().size(0, name);
        const bool fits = box.width() > size.width() + 8 && box.height() > size.height();
        tags.draw(fits ? box.center() : QPointF(box.center().x(), box.bottom() + 9), name,
                  faded(look.ink, 0.7), !fits);
    }
}

void drawFloor(QPainter& painter, const Stage& stage) {
    const Colours& look = colours();
    const Camera& camera = stage.camera;
    std::array<std::vector<const Actor*>, allKinds.size()> layers;
    const auto layer = [&](Kind kind) -> auto& {
        return layers[static_cast<std::size_t>(kind)];
    };
    const Box view = camera.visible().grown(5);
    for (const Actor& actor : stage.document.scene().actors)
        if (!actor.hidden && !actor.as<Agent>() && view.overlaps(boundsOf(actor)))
            layer(kindOf(actor)).push_back(&actor);

    const Polygon* area = areaIn(stage.document.scene());
    painter.fillRect(QRectF({}, camera.size + QSizeF(1, 1)), area ? look.outside : look.paper);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    if (area) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(look.paper);
        drawPolygon(painter, camera, *area);
    }
    for (const Actor* actor : layer(Kind::Underlay))
        drawUnderlay(painter, camera, *actor->as<Underlay>(), look);
    if (stage.options.grid)
        drawGrid(painter, camera, look);
    for (const Kind kind : {Kind::Area, Kind::Crowd, Kind::Goal, Kind::Obstacle, Kind::Wall}) {
        for (const Actor* actor : layer(kind)) {
            if (kind == Kind::Goal && layer(kind).size() > mostBoldOutlines)
                drawGoalPlainly(painter, camera, *actor, look);
            else
                drawActor(painter, stage, *actor, look);
        }
    }
    for (const auto& actors : layers)
        for (const Actor* actor : actors)
            if (stage.document.isSelected(actor->id))
                drawSelection(painter, stage, *actor, look);
    if (stage.options.names && layer(Kind::Goal).size() <= mostNames)
        drawNames(painter, camera, layer(Kind::Goal), look);
}

} // namespace

void FloorPainter::paint(QPainter& painter, const Stage& stage) {
    if (fitToCanvas(_image, QImage::Format_RGB32, painter, stage.camera) || _isStale ||
        _wasLive != stage.isLive()) {
        QPainter floor(&_image);
        floor.setFont(painter.font());
        drawFloor(floor, stage);
        _isStale = false;
        _wasLive = stage.isLive();
    }
    painter.drawImage(QPointF(), _image);
}

bool fitToCanvas(QImage& image, QImage::Format format, const QPainter& painter, const Camera& camera) {
    const double ratio = painter.device()->devicePixelRatio();
    const QSize size = (camera.size * ratio).toSize().expandedTo({1, 1});
    if (image.size() == size && image.devicePixelRatio() == ratio)
        return false;
    image = QImage(size, format);
    image.setDevicePixelRatio(ratio);
    return true;
}

} // namespace throng::ui
