#include "ui/timeline/marker_lane.h"

#include "ui/document/markers.h"
#include "ui/document/text.h"
#include "ui/timeline/player.h"
#include "ui/widgets/widgets.h"

#include <QColor>
#include <QCoreApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace throng::ui {
namespace {

using Role = Marker::Role;

/// In pixels.
constexpr int laneHeight = 17;
constexpr double markerReach = 7;
constexpr double leastDrag = 3;
constexpr double widestLabel = 130;

constexpr std::size_t mostMarkers = 500;

/// With more selected than this, their own times would bury the cues.
constexpr std::size_t mostTimed = 12;

/// Each role has a shape of its own, about the origin.
void drawMark(QPainter& painter, Role role) {
    switch (role) {
    case Role::Cue:
        painter.drawPolygon(QPolygonF({{-4.5, -6}, {4.5, -6}, {4.5, 1.5}, {0, 7}, {-4.5, 1.5}}));
        break;
    case Role::Opens:
        painter.setBrush(colours().paper);
        [[fallthrough]];
    case Role::Shuts:
        painter.drawRect(QRectF(-3, -5, 6, 11));
        break;
    case Role::Start:
    case Role::PathStart:
        painter.drawPolygon(QPolygonF({{0, -5}, {6, 0.5}, {0, 6}}));
        break;
    case Role::End:
    case Role::PathEnd:
        painter.drawPolygon(QPolygonF({{0, -5}, {-6, 0.5}, {0, 6}}));
        break;
    case Role::CameraKey:
        painter.drawPolygon(QPolygonF({{0, -5}, {5.5, 0.5}, {0, 6}, {-5.5, 0.5}}));
        break;
    case Role::Arrival:
        painter.drawEllipse(QPointF(0, 0.5), 1.5, 1.5);
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(QPointF(0, 0.5), 5, 5);
    }
}

class MarkerLane : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::MarkerLane)

public:
    MarkerLane(Document& document, Player& player, TimeRuler& ruler, std::function<void()> openProperties)
        : _document(document), _player(player), _ruler(ruler), _openProperties(std::move(openProperties)) {
        setObjectName("markers");
        setAccessibleName(tr("Cues and other times"));
        setFixedHeight(laneHeight);
        setMouseTracking(true);
        setFocusPolicy(Qt::ClickFocus);
        setFont(smaller(font()));
        connect(&document, &Document::changed, this, &MarkerLane::follow);
        connect(&document, &Document::selectionChanged, this, &MarkerLane::follow);
        // The ruler's scale changes as the take grows.
        connect(&player, &Player::stateChanged, this, [this, scale = 0.0]() mutable {
            if (std::exchange(scale, _ruler.xOf(1)) != _ruler.xOf(1))
                update();
        });
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange)
            follow();
        if (event->type() == QEvent::ShortcutOverride &&
            (_grip || (_pressed && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Delete))) {
            event->accept();
            return true;
        }
        if (event->type() == QEvent::ToolTip) {
            const auto* help = static_cast<QHelpEvent*>(event);
            const Shown* shown = shownAt(help->x());
            QToolTip::showText(help->globalPos(),
                               shown
                                   ? tipFor(shown->marker, shown->marker.time)
                                   : tr("Double-click to add a cue, or to open or shut the selected doors."),
                               this);
            return true;
        }
        return QWidget::event(event);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QRectF lane(_ruler.xOf(0), 1, width() - 2 * _ruler.xOf(0), laneHeight - 1);
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(colours().ink, 0.05));
        painter.drawRoundedRect(lane, 3, 3);
        if (_shown.empty()) {
            painter.setPen(faded(colours().ink, 0.45));
            painter.drawText(lane.adjusted(6, 0, 0, 0), Qt::AlignVCenter, tr("Double-click to add a cue"));
        }
        for (const Shown& shown : _shown) {
            const double x = _ruler.xOf(shown.marker.time);
            const double period = shown.every ? _ruler.xOf(*shown.every) - _ruler.xOf(0) : 0;
            for (int i = 1; period >= 3 && x + i * period <= lane.right(); ++i)
                painter.fillRect(QRectF(x + i * period - 1, 9, 2, 8), faded(shown.colour, 0.55));
            painter.setPen(faded(colours().ink, shown.isSelected ? 1 : 0.7));
            const double room = labelRoomOf(shown);
            painter.drawText(QRectF(x + 8, 1, room, laneHeight - 1), Qt::AlignVCenter,
                             fontMetrics().elidedText(shown.text, Qt::ElideRight, static_cast<int>(room)));
            painter.save();
            painter.translate(x, laneHeight / 2.0);
            painter.setPen(QPen(shown.isSelected ? colours().accent : shown.colour, 1.6));
            painter.setBrush(shown.colour);
            drawMark(painter, shown.marker.role);
            painter.restore();
        }
    }

    void mousePressEvent(QMouseEvent* event) override {
        _pressed.reset();
        const Shown* shown = shownAt(event->position().x());
        if (event->button() != Qt::LeftButton || !shown)
            return;
        const Marker marker = shown->marker;
        _document.commit();
        if (!_document.isSelected(marker.actor))
            _document.select({marker.actor});
        if (const Actor& actor = *_document.find(marker.actor); !actor.locked) {
            _grip = {marker, actor, event->position().x()};
            _pressed = marker;
        }
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        const double x = event->position().x();
        if (!event->buttons().testFlag(Qt::LeftButton))
            letGo();
        if (!_grip) {
            setCursor(shownAt(x) ? Qt::SizeHorCursor : Qt::ArrowCursor);
            return;
        }
        _grip->hasMoved = _grip->hasMoved || std::abs(x - _grip->x) >= leastDrag;
        if (!_grip->hasMoved)
            return;
        // A take that shrinks or grows would change the scale under the pointer.
        _player.pause();
        _ruler.setLeastSpan(_ruler.timeAt(width() - _ruler.xOf(0) - 1));
        const double time =
            std::min(_ruler.timeAt(_ruler.xOf(_grip->marker.time) + x - _grip->x), latestTime);
        Actor actor = _grip->actor;
        retime(actor, _grip->marker, time);
        QToolTip::showText(event->globalPosition().toPoint(), tipFor(_grip->marker, time), this);
        _document.preview(tr("Retime"), putting({actor}));
    }

    void mouseReleaseEvent(QMouseEvent* /*event*/) override { letGo(); }

    void mouseDoubleClickEvent(QMouseEvent* event) override {
        if (event->button() != Qt::LeftButton)
            return;
        const double time = _ruler.timeAt(event->position().x());
        if (shownAt(event->position().x())) {
            _openProperties();
        } else if (countSelected<Door>(_document) > 0) {
            _document.apply(tr("Open or Shut"), doorsSwitched(_document.selectedActors(), time));
        } else {
            _document.apply(tr("Add Cue"), cueAdded(_document, time));
            _openProperties();
        }
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape && _grip) {
            _document.cancel();
            letGo();
        } else if (event->key() == Qt::Key_Escape) {
            _document.select({});
        } else if (event->key() == Qt::Key_Delete && _pressed && !_grip) {
            _document.apply(tr("Delete"), markerRemoved(_document, *_pressed));
        }
    }

    void contextMenuEvent(QContextMenuEvent* event) override {
        const double time = _ruler.timeAt(event->x());
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const auto offer = [&](const QString& text, const QString& step, const Edit& edit) {
            menu->addAction(text, this, [this, step, edit] { _document.apply(step, edit); });
        };
        if (const Shown* shown = shownAt(event->x());
            shown && shown->marker.role != Role::PathStart && shown->marker.role != Role::PathEnd)
            offer(tr("Delete “%1”").arg(plainMenuText(shown->text)), tr("Delete"),
                  markerRemoved(_document, shown->marker));
        offer(tr("Add &Cue Here"), tr("Add Cue"), cueAdded(_document, time));
        if (countSelected<Door>(_document) > 0)
            offer(tr("&Open or Shut Here"), tr("Open or Shut"),
                  doorsSwitched(_document.selectedActors(), time));
        if (anySelected(_document, canArriveOnTime))
            offer(tr("&Arrive Here"), tr("Time Arrival"),
                  arrivalsTimed(_document.selectedActors(), time, {}));
        menu->popup(event->globalPos());
    }

private:
    struct Shown {
        Marker marker;
        QString text;
        QColor colour;
        bool isSelected = false;
        std::optional<double> every;
    };

    struct Grip {
        Marker marker;
        Actor actor; ///< As it was at the press.
        double x = 0;
        bool hasMoved = false;
    };

    void follow() {
        _shown.clear();
        if (!_grip)
            _pressed.reset();
        const bool showsSelected = _document.selection().size() <= mostTimed;
        for (const Actor& actor : _document.scene().actors) {
            const bool isPlanned = !actor.hidden && (actor.as<Cue>() || actor.as<Door>());
            if (!isPlanned && !(showsSelected && _document.isSelected(actor.id)))
                continue;
            for (const Marker& marker : markersOf(actor))
                if (marker.time >= 0 && _shown.size() < mostMarkers)
                    _shown.push_back({marker, markerText(_document, marker),
                                      isPlanned ? colours().of(actor) : colours().cue,
                                      _document.isSelected(actor.id),
                                      actor.as<Cue>() ? actor.as<Cue>()->every : std::nullopt});
        }
        std::ranges::stable_sort(_shown, {}, [](const Shown& shown) { return shown.marker.time; });
        if (!_grip)
            _ruler.setLeastSpan(_shown.empty() ? 0 : _shown.back().marker.time * 1.05);
        update();
    }

    void letGo() {
        if (!_grip)
            return;
        _document.commit();
        _grip.reset();
        // What was pressed stays the one to delete.
        const std::optional<Marker> pressed = _pressed;
        follow();
        _pressed = pressed;
    }

    /// The nearest mark, one of the selection before others, or else the cue whose name is there.
    const Shown* shownAt(double x) const {
        const Shown* found = nullptr;
        double least = infinity;
        for (const Shown& shown : _shown) {
            const double offset = x - _ruler.xOf(shown.marker.time);
            const double reach =
                shown.marker.role == Role::Cue
                    ? markerReach +
                          std::min<double>(fontMetrics().horizontalAdvance(shown.text), labelRoomOf(shown))
                    : markerReach;
            const double rank = std::abs(offset) - (shown.isSelected && offset <= markerReach ? 2 : 0);
            if (offset >= -markerReach && offset <= reach && rank < least) {
                least = rank;
                found = &shown;
            }
        }
        return found;
    }

    /// As far as the next mark, or nothing if that is too little to read.
    double labelRoomOf(const Shown& shown) const {
        const double next = &shown == &_shown.back() ? width() + 6 : _ruler.xOf((&shown + 1)->marker.time);
        const double room = std::min(next - _ruler.xOf(shown.marker.time) - 15, widestLabel);
        return room < 24 ? 0 : room;
    }

    QString tipFor(const Marker& marker, double time) const {
        return plainTip(tr("%1\n%2").arg(markerText(_document, marker), timeText(time, _player.frameRate())));
    }

    Document& _document;
    Player& _player;
    TimeRuler& _ruler;
    std::function<void()> _openProperties;
    std::vector<Shown> _shown; ///< By time.
    std::optional<Grip> _grip;
    std::optional<Marker> _pressed; ///< The last one, which Delete removes.
};

} // namespace

QWidget* markerLane(Document& document, Player& player, TimeRuler& ruler,
                    std::function<void()> openProperties) {
    return new MarkerLane(document, player, ruler, std::move(openProperties));
}

} // namespace throng::ui
