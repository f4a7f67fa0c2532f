#include "ui/canvas/canvas.h"

#include "core/render/level_plan.h"
#include "core/scene/properties.h"
#include "ui/canvas/camera_painter.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/floor_painter.h"
#include "ui/canvas/people_painter.h"
#include "ui/canvas/tool.h"
#include "ui/canvas/traces.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/goal_edits.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QGraphicsItem>
#include <QMouseEvent>

namespace throng::ui {
namespace {

/// The view keeps inside the coordinates that a scene may have.
constexpr double farthest = 0.99 * largestCoordinate;

/// In pixels to the metre: near enough to see who faces where.
constexpr double closeScale = 30;

void drawCentreMark(QPainter& painter, const Framing& framing) {
    const QPointF centre = framing.toPixel(framing.centre);
    painter.setPen(QPen(faded(colours().ink, 0.4), 1));
    for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
        painter.drawLine(centre + way * 3, centre + way * 8);
}

/// With Ctrl a key is a shortcut, which a tool takes only in mid-drag.
int keyForTool(const QKeyEvent& event) {
    return event.modifiers().testFlag(Qt::ControlModifier) ? Qt::Key_unknown : event.key();
}

} // namespace

/// An item that covers the view and paints in pixels.
class Canvas::Layer : public QGraphicsRectItem {
public:
    explicit Layer(std::function<void(QPainter&)> draw) : _draw(std::move(draw)) {}

    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) override {
        painter->setWorldTransform({});
        _draw(*painter);
    }

private:
    std::function<void(QPainter&)> _draw;
};

Canvas::Canvas(Document& document, QWidget* parent)
    : QGraphicsView(parent), _stage(document), _floor(std::make_unique<FloorPainter>()),
      _people(std::make_unique<PeoplePainter>()) {
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    _layers = {new Layer([this](QPainter& painter) { _floor->paintGround(painter, _stage); }),
               new Layer([this](QPainter& painter) {
                   _floor->paintActors(painter);
                   painter.setRenderHint(QPainter::Antialiasing);
                   _stage.document.plan().drawCars(painter, _stage.framing, _stage.frame().cars, colours());
                   drawFormerShapes(painter, _stage);
                   drawLinks(painter, _stage);
                   drawGroups(painter, _stage);
                   drawRoutes(painter, _stage);
                   drawCameras(painter, _stage);
               }),
               new Layer([this](QPainter& painter) { _people->paint(painter, _stage); }),
               new Layer([this](QPainter& painter) { paintOverlay(painter); })};
    for (Layer* layer : _layers)
        scene()->addItem(layer);
    _layers.front()->setZValue(-2);
    setObjectName("canvas");
    setAccessibleName(tr("Canvas"));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTransformationAnchor(NoAnchor);
    setViewportUpdateMode(FullViewportUpdate);
    setMinimumSize(280, 140);
    // Dropped files go to the window.
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setAutoFillBackground(false);
    connect(&document, &Document::changed, this, &Canvas::invalidate);
    connect(&document, &Document::selectionChanged, this, &Canvas::invalidate);
    connect(&document, &Document::selectionChanged, this, &Canvas::turnToSelection);
    connect(&document, &Document::levelChanged, this, &Canvas::invalidate);
}

Canvas::~Canvas() = default;

void Canvas::addPainter(Depth depth, std::function<void(QPainter&, const Stage&)> paint) {
    auto* layer = new Layer([this, paint = std::move(paint)](QPainter& painter) { paint(painter, _stage); });
    layer->setZValue(depth == Depth::UnderPeople ? -1 : 1);
    layer->setRect(_layers.front()->rect());
    scene()->addItem(_layers.emplace_back(layer));
}

void Canvas::setTool(Tool* tool) {
    if (_tool)
        _tool->cancel();
    _tool = tool;
    if (_tool && _pointer)
        _tool->move({_stage.framing.toPlace(*_pointer), *_pointer, {}});
    refresh();
}

void Canvas::setMoment(const Moment& moment) {
    _stage.setMoment(moment);
    refresh();
}

void Canvas::setProblems(const std::vector<Problem>& problems) {
    _stage.problems = problems;
    refresh();
}

void Canvas::setOptions(const ViewOptions& options) {
    _stage.options = options;
    invalidate();
}

void Canvas::look(Vec2 centre, double scale) {
    _fitted = {};
    Framing& framing = _stage.framing;
    framing = {{std::clamp(centre.x, -farthest, farthest), std::clamp(centre.y, -farthest, farthest)},
               std::clamp(scale, Framing::leastScale, Framing::mostScale),
               viewport()->size()};
    const auto view = framing.visible();
    const QRectF rect(view.low.x, view.low.y, view.size().x, view.size().y);
    for (Layer* layer : _layers)
        layer->setRect(rect);
    // A scene rectangle that fits in the view is centred in it without the scroll bars, whose integers
    // would overflow at survey coordinates.
    setSceneRect(QRectF(rect.center(), QSizeF(1, 1) / framing.scale));
    setTransform(QTransform::fromScale(framing.scale, -framing.scale));
    _floor->invalidate();
    refresh();
}

void Canvas::zoom(double factor, QPointF fixedPixel) {
    const Framing& framing = _stage.framing;
    const double scale = std::clamp(framing.scale * factor, Framing::leastScale, Framing::mostScale);
    look(lerp(framing.toPlace(fixedPixel), framing.centre, framing.scale / scale), scale);
}

void Canvas::zoom(double factor) {
    look(_stage.framing.centre, _stage.framing.scale * factor);
}

void Canvas::fit(throng::Box box) {
    if (box.empty()) {
        look({}, Framing::firstScale);
        return;
    }
    const Vec2 size = box.grown(0.5).size();
    look(box.centre(),
         std::min({0.94 * viewport()->width() / size.x, 0.94 * viewport()->height() / size.y, 100.0}));
    _fitted = box;
}

void Canvas::closeInOn(Vec2 place) {
    look(place, std::max(_stage.framing.scale, closeScale));
}

void Canvas::keepInView(Vec2 place) {
    const Framing& framing = _stage.framing;
    const Vec2 free = framing.visible().size() * 0.35;
    const Vec2 centre{std::clamp(framing.centre.x, place.x - free.x, place.x + free.x),
                      std::clamp(framing.centre.y, place.y - free.y, place.y + free.y)};
    if (centre != framing.centre)
        look(centre, framing.scale);
}

void Canvas::fitAll() {
    throng::Box box;
    for (const Actor& actor : _stage.document.scene().actors)
        if (_stage.isInPlay(actor))
            box.add(extentOf(actor));
    fit(box);
}

void Canvas::clickAtCentre() {
    const Framing& framing = _stage.framing;
    const Pointer centre{framing.centre, framing.toPixel(framing.centre), {}};
    if (_tool) {
        _tool->press(centre);
        _tool->release(centre);
    }
    refresh();
}

void Canvas::markCentre(bool isMarked) {
    _marksCentre = isMarked;
    refresh();
}

bool Canvas::isInGesture() const {
    return _tool && _tool->claims(Qt::Key_Return);
}

std::optional<Vec2> Canvas::pointerPlace() const {
    return _pointer ? std::optional(_stage.framing.toPlace(*_pointer)) : std::nullopt;
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        invalidate();
    if (event->type() == QEvent::ShortcutOverride && _tool &&
        _tool->claims(keyForTool(*static_cast<QKeyEvent*>(event)))) {
        event->accept();
        return true;
    }
    return QGraphicsView::event(event);
}

bool Canvas::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        _pointer.reset();
        refresh();
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture)
            zoom(1 + gesture->value(), gesture->position());
        return true;
    }
    return QGraphicsView::viewportEvent(event);
}

void Canvas::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    _fitted.empty() ? look(_stage.framing.centre, _stage.framing.scale) : fit(_fitted);
}

void Canvas::wheelEvent(QWheelEvent* event) {
    // Qt's device type cannot be trusted on Linux. A wheel turns in eighths of a notch or more, and a
    // touchpad soon sends something else.
    const QPoint turn = event->angleDelta();
    if (event->phase() != Qt::NoScrollPhase || turn.y() == 0 || turn.y() % 15 != 0)
        _touchpadStroke.setRemainingTime(300);
    const bool isTouchpad = !_touchpadStroke.hasExpired();
    if (isTouchpad && !event->modifiers().testFlag(Qt::ControlModifier))
        pan(event->pixelDelta().isNull() ? turn / 2 : event->pixelDelta());
    else
        zoom(std::pow(1.25, turn.y() / 120.0), event->position());
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    const Pointer pointer = track(*event);
    if (event->button() == Qt::MiddleButton)
        _isPanning = true;
    if (event->button() == Qt::LeftButton && _tool)
        _tool->press(pointer);
    refresh();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    _isPanning = _isPanning && event->buttons().testFlag(Qt::MiddleButton);
    if (_isPanning && _pointer)
        pan(event->position() - *_pointer);
    const Pointer pointer = track(*event);
    // A dialog that opens in mid-drag swallows the release.
    if (_tool && !event->buttons().testFlag(Qt::LeftButton))
        _tool->interrupt();
    if (_tool && _tool->carries() && !viewport()->rect().contains(event->position().toPoint()))
        emit carriedTo(event->globalPosition().toPoint());
    if (_tool)
        _tool->move(pointer);
    refresh();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    const Pointer pointer = track(*event);
    if (event->button() == Qt::MiddleButton)
        _isPanning = false;
    if (event->button() == Qt::LeftButton && _tool)
        _tool->release(pointer);
    refresh();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const Pointer pointer = track(*event);
    if (event->button() != Qt::LeftButton || !_tool || !_tool->opensProperties(pointer)) {
        mousePressEvent(event);
        return;
    }
    const ActorId actor = ownerOf(_stage.pick(pointer.place, Stage::Pick::Anything));
    // Someone who walks may have left the pointer since the first click, which selected them.
    if (actor != 0 && _stage.document.selection().empty())
        _stage.document.select({actor});
    emit propertiesRequested();
}

void Canvas::contextMenuEvent(QContextMenuEvent* event) {
    if (!_tool || _tool->cancel()) {
        refresh();
        return;
    }
    if (event->reason() == QContextMenuEvent::Mouse && _hovered != 0 &&
        !_stage.document.isSelected(ownerOf(_hovered)))
        _stage.document.select({ownerOf(_hovered)});
    emit menuRequested(event->globalPos());
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && _tool && !_tool->cancel())
        emit escaped();
    else if (_tool && _tool->claims(event->key()))
        _tool->key(event->key());
    refresh();
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
    // An arrow key that is held down nudges many times in one gesture.
    if (!event->isAutoRepeat() && event->key() >= Qt::Key_Left && event->key() <= Qt::Key_Down && _tool &&
        !_tool->claims(event->key()))
        _stage.document.commit();
}

Pointer Canvas::track(const QMouseEvent& event) {
    _pointer = event.position();
    return {_stage.framing.toPlace(*_pointer), *_pointer, event.modifiers()};
}

void Canvas::pan(QPointF pixels) {
    look(_stage.framing.centre - Vec2{pixels.x(), -pixels.y()} / _stage.framing.scale, _stage.framing.scale);
}

/// What is selected by name may lie on another level. The members of a crowd may be on any.
void Canvas::turnToSelection() {
    Document& document = _stage.document;
    if (document.levels().size() < 2 || document.selection().empty())
        return;
    const auto isShown = [&](const Actor& actor) {
        return _stage.shows(actor) || _stage.levelOf(actor.id) == document.level() ||
               (pathOf(actor) && !_stage.pathInHand(actor).empty());
    };
    const auto isSelectedHere = [&](const Pose& pose) {
        return _stage.shows(pose) && document.isSelected(crowdOf((*_stage.frame().cast)[pose.member].id));
    };
    if (!anySelected(document, isShown) && std::ranges::none_of(_stage.frame().poses, isSelectedHere))
        document.setLevel(_stage.levelOf(narrowedSelection(document).front()));
}

void Canvas::invalidate() {
    _floor->invalidate();
    _people->invalidate();
    refresh();
}

void Canvas::refresh() {
    const auto place = pointerPlace();
    _hovered = place ? _stage.pick(*place, Stage::Pick::Anything) : 0;
    const Qt::CursorShape shape = _isPanning ? Qt::ClosedHandCursor
                                  : _tool    ? _tool->cursor()
                                             : Qt::ArrowCursor;
    if (viewport()->cursor().shape() != shape)
        viewport()->setCursor(shape);
    viewport()->update();
    emit pointerChanged();
}

void Canvas::paintOverlay(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    drawProblems(painter, _stage);
    if (_tool)
        _tool->paint(painter, _pointer.has_value());
    if (_marksCentre)
        drawCentreMark(painter, _stage.framing);
    drawScaleBar(painter, _stage.framing);
    if (const Document& document = _stage.document; document.levels().size() > 1) {
        const QString name =
            painter.fontMetrics().elidedText(document.nameOf(document.level()), Qt::ElideRight, 200);
        const QSizeF half = QSizeF(painter.fontMetrics().size(0, name)) / 2;
        drawLabel(painter, {half.width() + 14, half.height() + 8}, name, colours().paper,
                  faded(colours().ink, 0.75));
    }
}

} // namespace throng::ui
