#include "ui/canvas/floor_painter.h"

#include "core/render/level_plan.h"
#include "core/render/plan.h"
#include "ui/canvas/drawing.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/goal_edits.h"
#include "ui/document/pictures.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

namespace throng::ui {
namespace {

/// With more goals than this in view, their names would be clutter.
constexpr std::size_t mostNames = 150;

/// Wide pens are slow, so more goals or selected actors than this are drawn plainly.
constexpr std::size_t mostBoldOutlines = 300;

/// Of pinned paths, no more are drawn than this, and the selected ones come first.
constexpr std::size_t mostPaths = 200;
constexpr std::size_t mostBoldPaths = 12;

void drawGrid(QPainter& painter, const Framing& framing, const Colours& look) {
    const double step = framing.gridStep();
    const double bold = std::pow(10, std::floor(std::log10(step) + 1e-9) + 1);
    const Box view = framing.visible();
    const auto forEachLine = [&](double low, double high, const auto& rectAt) {
        for (auto i = std::llround(low / step); static_cast<double>(i) * step <= high; ++i)
            painter.fillRect(rectAt(static_cast<double>(i) * step),
                             faded(look.ink, i % std::llround(bold / step) == 0 ? 0.09 : 0.03));
    };
    forEachLine(view.low.x, view.high.x, [&](double x) {
        return QRectF(std::floor(framing.toPixel({x, 0}).x()), 0, 1, framing.size.height());
    });
    forEachLine(view.low.y, view.high.y, [&](double y) {
        return QRectF(0, std::floor(framing.toPixel({0, y}).y()), framing.size.width(), 1);
    });
}

void drawPicture(QPainter& painter, const Framing& framing, const Underlay& underlay, const Colours& look) {
    const QRectF place = toPixels(framing, boundsOf(underlay));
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

/// With a link from the queue that serves it.
void drawWaiting(QPainter& painter, const Stage& stage, const Actor& actor, const Colours& look) {
    const Goal& goal = *actor.as<Goal>();
    const QColor colour = stage.document.isSelected(actor.id) ? look.accent : look.of(actor);
    const Actor* holder = stage.document.find(goal.sharesQueueOf);
    const Ring& queue = holder && holder->as<Goal>() ? holder->as<Goal>()->queue : goal.queue;
    if (!queue.empty()) {
        painter.setPen(QPen(faded(colour, 0.8), 1, Qt::DotLine));
        painter.drawLine(stage.framing.toPixel(queue.front()),
                         stage.framing.toPixel(boundsOf(actor).centre()));
    }
    drawQueueAndPlaces(painter, stage.framing, goal, colour);
}

void drawPaths(QPainter& painter, const Stage& stage, std::vector<const Actor*> pinned, const Colours& look) {
    std::erase_if(pinned, [&](const Actor* actor) { return !stage.showsPathOf(*actor); });
    const auto others = std::stable_partition(
        pinned.begin(), pinned.end(), [&](const Actor* a) { return stage.document.isSelected(a->id); });
    const auto selected = static_cast<std::size_t>(others - pinned.begin());
    pinned.resize(std::min(pinned.size(), mostPaths));
    for (std::size_t i = 0; i < pinned.size(); ++i) {
        const bool isBold = (i < selected ? selected : pinned.size()) <= mostBoldPaths;
        painter.setPen(QPen(
            i < selected
                ? look.accent
                : faded(stage.document.isMended(pinned[i]->id) ? look.trouble : look.cue, isBold ? 0.6 : 0.3),
            isBold ? 1.5 : 0));
        for (const Path& part : stage.pathInHand(*pinned[i]))
            drawPath(painter, stage.framing, part, isBold && i < selected);
    }
}

/// Where single people are put before the pre-roll.
void drawStart(QPainter& painter, const Stage& stage, const Actor& actor, const Colours& look) {
    const bool isSelected = stage.document.isSelected(actor.id);
    painter.setPen(QPen(isSelected ? look.accent : faded(look.ink, 0.5), isSelected ? 1.5 : 0, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    drawOutline(painter, stage.framing, actor);
}

/// Dashed outlines are slow, and of no use among thousands.
void drawGoalPlainly(QPainter& painter, const Framing& framing, const Actor& goal, const Colours& look) {
    const QRectF box = toPixels(framing, boundsOf(goal));
    const QColor colour = faded(look.of(goal), 0.35);
    if (std::max(box.width(), box.height()) < 6) {
        painter.fillRect(box.toAlignedRect(), colour);
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    drawOutline(painter, framing, goal);
}

void drawSelection(QPainter& painter, const Stage& stage, const Actor& actor, const Colours& look) {
    const double thin = stage.document.selection().size() > mostBoldOutlines ? 0 : 2;
    painter.setPen(QPen(look.accent,
                        std::max(thin, wallOf(actor) ? thicknessOf(actor) * stage.framing.scale / 2 : 0),
                        stage.shows(actor) ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap, Qt::MiterJoin));
    // A line along a door would hide whether it is shut.
    if (actor.as<Door>())
        painter.setPen(QPen(faded(look.accent, 0.25), thicknessOf(actor) * stage.framing.scale + 8,
                            Qt::SolidLine, Qt::FlatCap));
    painter.setBrush(Qt::NoBrush);
    drawOutline(painter, stage.framing, actor);
}

/// Inside a shape that has room for it, else below. People would cover it among the places of a goal.
void drawNames(QPainter& painter, const Framing& framing, std::span<const Actor* const> actors,
               const Colours& look) {
    NameTags tags(painter);
    for (const Actor* actor : actors) {
        const QString name = labelOf(*actor);
        const auto* goal = actor->as<Goal>();
        const auto places = goal ? std::span(goal->places) : std::span<const Place>();
        Box bounds = boundsOf(*actor);
        for (const Place& place : places)
            bounds.add(boxAround(place.position, placeRadius));
        const QRectF box = toPixels(framing, bounds);
        const QSize size = painter.fontMetrics().size(0, name);
        const bool fits = !spanOf(*actor) && places.empty() && box.width() > size.width() + 8 &&
                          box.height() > size.height();
        tags.draw(fits ? box.center() : QPointF(box.center().x(), box.bottom() + 9), name,
                  faded(look.ink, 0.7), !fits);
    }
}

void drawSpotHeights(QPainter& painter, const Framing& framing, const Area& area, const Colours& look) {
    NameTags tags(painter);
    for (const SpotHeight& spot : std::span(area.heights).first(std::min(area.heights.size(), mostNames))) {
        const QPointF pixel = framing.toPixel(spot.position);
        painter.setPen(QPen(faded(look.ink, 0.6), 1));
        painter.drawLines(QList<QLineF>{{pixel - QPointF(3, 3), pixel + QPointF(3, 3)},
                                        {pixel - QPointF(3, -3), pixel + QPointF(3, -3)}});
        tags.draw(pixel - QPointF(0, 13), metresText(spot.height), faded(look.ink, 0.7));
    }
}

void drawBackdrop(QPainter& painter, const Stage& stage) {
    const Colours& look = colours();
    const Framing& framing = stage.framing;
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const LevelPlan& plan = stage.document.plan();
    plan.drawGround(painter, framing, look);
    if (const auto below = plan.levelBelow(); below && !stage.document.find(*below)->hidden)
        plan.drawBelow(painter, framing, look);
    for (const Actor& actor : stage.document.scene().actors) {
        const auto* underlay =
            actor.hidden || !stage.document.isInHand(actor) ? nullptr : actor.as<Underlay>();
        if (underlay && !underlay->lines.empty())
            drawActor(painter, framing, actor, look);
        else if (underlay)
            drawPicture(painter, framing, *underlay, look);
    }
    if (stage.options.grid)
        drawGrid(painter, framing, look);
}

void drawActors(QPainter& painter, const Stage& stage) {
    const Colours& look = colours();
    const Framing& framing = stage.framing;
    std::array<std::vector<const Actor*>, kindCount> layers;
    const auto layer = [&](Kind kind) -> auto& {
        return layers[static_cast<std::size_t>(kind)];
    };
    const Box view = framing.visible().grown(5);
    for (const Actor& actor : stage.document.scene().actors)
        if (stage.isInPlay(actor) &&
            (pathOf(actor) || (stage.document.isInHand(actor) &&
                               (actor.as<Agent>() ? stage.isPreRolled() : view.overlaps(extentOf(actor))))))
            layer(kindOf(actor)).push_back(&actor);

    painter.setRenderHint(QPainter::Antialiasing);
    layer(Kind::Underlay).clear(); // They are in the backdrop.
    for (const std::vector<const Actor*>& actors : layers) {
        painter.setOpacity(&actors == &layer(Kind::Crowd) && (stage.isLive() || stage.isPreRolled()) ? 0.33
                                                                                                     : 1);
        for (const Actor* actor : actors) {
            if (actor->as<Goal>() && actors.size() > mostBoldOutlines)
                drawGoalPlainly(painter, framing, *actor, look);
            else
                stage.document.plan().draw(painter, framing, *actor, look, stage.frame().shutDoors);
        }
    }
    for (const Actor* goal : layer(Kind::Goal))
        drawWaiting(painter, stage, *goal, look);
    std::vector<const Actor*> pinned;
    for (const Actor* person : layer(Kind::Person))
        pathOf(*person) ? pinned.push_back(person) : drawStart(painter, stage, *person, look);
    drawPaths(painter, stage, std::move(pinned), look);
    // An obstacle of another layout shows only this, while it is selected.
    for (const ActorId id : stage.document.selection())
        if (const Actor& actor = *stage.document.find(id);
            !actor.hidden && !actor.as<Agent>() && !actor.as<Camera>() && stage.document.isInHand(actor) &&
            view.overlaps(boundsOf(actor)))
            drawSelection(painter, stage, actor, look);
    for (const Actor* area : layer(Kind::Area))
        if ((stage.options.names && !area->imported) || stage.document.isSelected(area->id))
            drawSpotHeights(painter, framing, *area->as<Area>(), look);
    std::vector<const Actor*> named;
    for (const Kind kind : {Kind::Goal, Kind::Source, Kind::Gauge})
        named.insert(named.end(), layer(kind).begin(), layer(kind).end());
    if (stage.options.names && named.size() <= mostNames)
        drawNames(painter, framing, named, look);
}

/// Makes the image cover the canvas at the painter's resolution. Returns whether it had to change.
bool fitToCanvas(QImage& image, QImage::Format format, const QPainter& painter, const Framing& framing) {
    const double ratio = painter.device()->devicePixelRatio();
    const QSize size = (framing.size * ratio).toSize().expandedTo({1, 1});
    if (image.size() == size && image.devicePixelRatio() == ratio)
        return false;
    image = QImage(size, format);
    image.setDevicePixelRatio(ratio);
    return true;
}

} // namespace

void FloorPainter::paintGround(QPainter& painter, const Stage& stage) {
    const auto redraw = [&](QImage& image, void (*draw)(QPainter&, const Stage&)) {
        QPainter sheet(&image);
        sheet.setFont(painter.font());
        draw(sheet, stage);
    };
    _isStale = fitToCanvas(_ground, QImage::Format_RGB32, painter, stage.framing) || _isStale;
    if (_isStale)
        redraw(_ground, drawBackdrop);
    if (_isStale || _wasLive != stage.isLive() || _shutDoors != stage.frame().shutDoors) {
        fitToCanvas(_actors, QImage::Format_ARGB32_Premultiplied, painter, stage.framing);
        _actors.fill(0);
        redraw(_actors, drawActors);
    }
    _isStale = false;
    _wasLive = stage.isLive();
    _shutDoors = stage.frame().shutDoors;
    painter.drawImage(QPointF(), _ground);
}

void FloorPainter::paintActors(QPainter& painter) const {
    painter.drawImage(QPointF(), _actors);
}

} // namespace throng::ui
