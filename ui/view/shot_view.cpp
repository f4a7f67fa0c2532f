#include "ui/view/shot_view.h"

#include "ui/view/overlay.h"

#include <QMouseEvent>
#include <QPainter>

namespace throng::ui {
namespace {

/// In milliseconds: so long nothing has moved before the final picture is drawn.
constexpr int restBeforeFinal = 150;

/// A larger view is drafted at fewer pixels than it has.
constexpr double mostDraftPixels = 1280 * 720;

/// In pixels, round a camera's frame.
constexpr double frameInset = 14;

} // namespace

ShotView::ShotView(Stage& stage, const Player& player)
    : _stage(stage), _player(player), _vantage(stage), _steering(*this, _vantage, stage.document),
      _worker(stage.document, player), _tool(stage, _worker, *this) {
    setObjectName("shotView");
    setAccessibleName(tr("3-D view"));
    setMinimumSize(160, 100);
    setFocusPolicy(Qt::WheelFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    _drafting.setSingleShot(true);
    _refining.setSingleShot(true);
    connect(&_drafting, &QTimer::timeout, this, [this] { askFor(raster::Quality::Draft); });
    connect(&_refining, &QTimer::timeout, this, [this] { askFor(raster::Quality::Final); });
    connect(&_worker, &ShotWorker::drawn, this, [this] {
        update();
        if (_worker.isIdle() && !_drafting.isActive() && !_player.isPlaying() &&
            rendering().shot.quality == raster::Quality::Draft)
            _refining.start(restBeforeFinal);
    });
    for (const auto change : {&Document::changed, &Document::selectionChanged, &Document::levelChanged})
        connect(&stage.document, change, this, &ShotView::invalidate);
    connect(&stage.document, &Document::replaced, this, [this] { _needsFraming = true; });
    connect(&player, &Player::momentChanged, this, &ShotView::invalidate);
    connect(&_steering, &Steering::moved, this, &ShotView::invalidate);
    connect(&_steering, &Steering::cameraToggled, this, &ShotView::toggleCamera);
}

void ShotView::lookFrom(Vantage::Mode mode, ActorId subject) {
    if (std::exchange(_needsFraming, false))
        _vantage.reset(static_cast<double>(width()) / height());
    _vantage.setMode(mode, subject);
    if (mode == Vantage::Mode::Camera)
        _lastCamera = subject;
    invalidate();
}

bool ShotView::toggleCamera() {
    if (_vantage.camera()) {
        lookFrom(Vantage::Mode::Free);
        return true;
    }
    const Document& document = _stage.document;
    const Actor* best = nullptr;
    const auto claimOf = [&](const Actor& actor) {
        return std::pair(document.isSelected(actor.id), actor.id == _lastCamera);
    };
    for (const Actor& actor : document.scene().actors)
        if (actor.as<Camera>() && (!best || claimOf(actor) > claimOf(*best)))
            best = &actor;
    if (best)
        lookFrom(Vantage::Mode::Camera, best->id);
    return best != nullptr;
}

void ShotView::setCutsAway(bool cuts) {
    _cutsAway = cuts;
    invalidate();
}

ActorId ShotView::chosenPerson() const {
    const Document& document = _stage.document;
    for (const ActorId id :
         {document.singledOut().empty() ? 0 : document.singledOut().front(), _tool.picked()})
        if (document.isSelected(ownerOf(id)) && _stage.poseOf(id))
            return id;
    for (const Pose& pose : _stage.frame().poses)
        if (const ActorId id = (*_stage.frame().cast)[pose.member].id; document.isSelected(ownerOf(id)))
            return id;
    return 0;
}

Viewpoint ShotView::viewpointFor(double aspect) const {
    Viewpoint view = _vantage.viewpoint();
    if (!_vantage.camera())
        view.lens = std::round(view.lens * width() / frameFor(aspect).width());
    return view;
}

bool ShotView::isSettled() const {
    return _worker.isIdle() && !_drafting.isActive() && !_refining.isActive() && rendering().frame;
}

shot::Shot ShotView::shownShot() const {
    shot::Shot shot = rendering().shot;
    shot.width = width();
    shot.height = height();
    return shot;
}

bool ShotView::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Resize)
        invalidate();
    if (event->type() == QEvent::ShortcutOverride && _tool.claims(Qt::Key_unknown)) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void ShotView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const Rendering& seen = rendering();
    QStringList notes = seen.warnings;
    if (seen.image.isNull()) {
        painter.fillRect(rect(), palette().mid());
        drawNotes(painter, rect(), notes.isEmpty() ? QStringList{tr("Building the view…")} : notes);
        return;
    }
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.drawImage(rect(), seen.image);
    const shot::Shot shot = shownShot();
    drawRings(painter, shot, *seen.frame);
    drawDrag(painter, shot, _tool, _pointer);
    if (const Actor* camera = _vantage.camera())
        drawFrameBorder(painter, rect(), frameFor(camera->as<Camera>()->aspect));
    else
        drawCameraOutlines(painter, shot, _stage);
    if (_steering.isWalking())
        notes.prepend(tr("W, A, S and D walk, E and Q rise and sink, and Shift hurries. Click to stay, or "
                         "Esc to go back."));
    drawNotes(painter, rect(), notes);
}

void ShotView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        _tool.press(track(*event));
    else if (event->button() == Qt::RightButton && !_tool.cancel())
        emit menuRequested(event->globalPosition().toPoint());
    _tool.dropSketch();
    update();
}

void ShotView::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton))
        return _tool.interrupt();
    _tool.move(track(*event));
    update();
}

void ShotView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    _tool.release(track(*event));
    _tool.dropSketch();
    update();
}

void ShotView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && _tool.picked() != 0)
        emit propertiesRequested();
}

void ShotView::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape)
        return QWidget::keyPressEvent(event);
    if (!_tool.cancel())
        _stage.document.select({});
    _tool.dropSketch();
    update();
}

void ShotView::invalidate() {
    _refining.stop();
    if (isVisible())
        _drafting.start(0);
}

void ShotView::askFor(raster::Quality quality) {
    if (std::exchange(_needsFraming, false))
        _vantage.reset(static_cast<double>(width()) / height());
    _vantage.update();
    if (const std::pair now(_vantage.mode(), _vantage.subject()); std::exchange(_told, now) != now)
        emit vantageChanged();

    const Document& document = _stage.document;
    const double scale = quality == raster::Quality::Final
                             ? devicePixelRatio()
                             : std::min(std::sqrt(mostDraftPixels / (width() * height())), 1.0);
    const QSize pixels = size() * scale;
    const std::vector<ActorId> selection = narrowedSelection(document);
    shot::Shot shot{.view = _vantage.viewpoint(),
                    .width = pixels.width(),
                    .height = pixels.height(),
                    .quality = quality,
                    .marksGoals = !_vantage.camera(),
                    .selected = {selection.begin(), selection.end()}};
    if (const Actor* camera = _vantage.camera())
        shot.view.lens *= frameFor(camera->as<Camera>()->aspect).width() / width();
    else if (_vantage.mode() == Vantage::Mode::Eyes)
        shot.unseen.insert(_vantage.subject());
    else if (_cutsAway)
        shot.cutAbove = document.level();
    for (const Actor& actor : document.scene().actors)
        if (actor.hidden)
            shot.unseen.insert(actor.id);
    _worker.ask(_stage.moment().frame, std::move(shot));
}

QRectF ShotView::frameFor(double aspect) const {
    QRectF frame({}, QSizeF(aspect, 1).scaled(width() - 2 * frameInset, height() - 2 * frameInset,
                                              Qt::KeepAspectRatio));
    frame.moveCenter(QRectF(rect()).center());
    return frame;
}

Pointer ShotView::track(const QMouseEvent& event) {
    _pointer = event.position();
    return {{}, _pointer, event.modifiers()};
}

} // namespace throng::ui
