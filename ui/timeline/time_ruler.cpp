#include "ui/timeline/time_ruler.h"

#include "ui/document/text.h"
#include "ui/timeline/live_edits.h"
#include "ui/timeline/player.h"
#include "ui/timeline/run.h"
#include "ui/widgets/widgets.h"

#include <QMouseEvent>
#include <QPainter>

namespace throng::ui {
namespace {

/// In pixels. The range has a lane of its own, below the track.
constexpr double margin = 12;
constexpr double trackY = 22;
constexpr double rangeY = 35;
constexpr double gripReach = 8;
constexpr double leastLabelSpacing = 56;

} // namespace

TimeRuler::TimeRuler(Player& player) : _player(player) {
    setMinimumSize(160, 42);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setMouseTracking(true);
    setAccessibleName(tr("Timeline"));
    setToolTip(tr("Drag to scrub. The bar below is the export range: drag its ends."));
    connect(&player, &Player::stateChanged, this, qOverload<>(&QWidget::update));
}

double TimeRuler::xOf(double time) const {
    return margin + (width() - 2 * margin) * time / span();
}

double TimeRuler::timeAt(double x) const {
    const double fps = _player.frameRate();
    return std::round(std::max((x - margin) / (width() - 2 * margin), 0.0) * span() * fps) / fps;
}

void TimeRuler::setLeastSpan(double time) {
    _leastSpan = time;
    update();
}

void TimeRuler::paintEvent(QPaintEvent* /*event*/) {
    const Colours& look = colours();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto drawBar = [&](double from, double to, double y, double thickness, const QColor& colour) {
        painter.setPen(QPen(colour, thickness, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(xOf(from), y, xOf(to), y));
    };
    drawBar(0, span(), trackY, 6, faded(look.ink, 0.12));
    drawBar(0, _player.recorded(), trackY, 6, faded(look.accent, 0.55));
    const bool hasRange = _player.rangeFrom() > 0 || _player.rangeTo();
    const QColor rangeColour = hasRange ? look.goal : faded(look.ink, 0.25);
    drawBar(_player.rangeFrom(), rangeEnd(), rangeY, 2, rangeColour);
    painter.setPen(Qt::NoPen);
    painter.setBrush(hasRange ? look.goal : look.standing);
    for (const double end : {_player.rangeFrom(), rangeEnd()})
        painter.drawRoundedRect(QRectF(xOf(end) - 2.5, rangeY - 5, 5, 10), 2, 2);

    int every = 1;
    for (int i = 0; xOf(every) - margin < leastLabelSpacing; ++i)
        every = i < 7 ? std::array{2, 5, 10, 15, 30, 60, 120}[i] : 5 * every / 2;
    painter.setFont(smaller(font()));
    painter.setPen(faded(look.ink, 0.65));
    for (int second = 0; second <= span(); second += every) {
        const double x = std::round(xOf(second)) + 0.5;
        painter.drawLine(QLineF(x, 6, x, trackY - 5));
        if (x + 36 < width())
            painter.drawText(QPointF(x + 4, 13), clockText(second).chopped(3));
    }

    painter.setPen(Qt::NoPen);
    painter.setBrush(look.ink);
    for (const std::int64_t step : _player.liveEdits().steps()) {
        const double x = xOf(timeOf(step));
        painter.drawPolygon(QPolygonF({{x - 3, trackY}, {x, trackY - 4}, {x + 3, trackY}, {x, trackY + 4}}));
    }
    painter.setPen(QPen(palette().window(), 2));
    painter.setBrush(look.accent);
    painter.drawEllipse(QPointF(xOf(_player.time()), trackY), 7.5, 7.5);
}

void TimeRuler::mousePressEvent(QMouseEvent* event) {
    _grip = gripAt(event->position());
    if (_grip == Grip::Playhead)
        _player.pause();
    mouseMoveEvent(event);
}

void TimeRuler::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        setCursor(gripAt(event->position()) == Grip::Playhead ? Qt::ArrowCursor : Qt::SizeHorCursor);
        return;
    }
    const double fps = _player.frameRate();
    const double x = std::min(event->position().x(), width() - margin);
    const double time = timeAt(x);
    if (_grip == Grip::Playhead)
        _player.seek(time);
    else if (_grip == Grip::RangeFrom)
        _player.setRange(std::min(time, rangeEnd() - 1 / fps), _player.rangeTo());
    else
        _player.setRange(_player.rangeFrom(),
                         x < width() - margin ? std::optional(std::max(time, _player.rangeFrom() + 1 / fps))
                                              : std::nullopt);
}

/// Unless the shot has a length, it doubles as the take grows, so that the scale holds still most of the
/// time.
double TimeRuler::span() const {
    const double inUse = std::max({_player.recorded(), _player.rangeFrom(), _player.rangeTo().value_or(0)});
    if (const std::optional<double> length = _player.length(); length > 0)
        return std::max(*length, inUse);
    const double needed = std::max(_leastSpan, inUse);
    return 30 * std::exp2(std::ceil(std::log2(std::max(needed / 30, 1.0))));
}

double TimeRuler::rangeEnd() const {
    return _player.rangeTo().value_or(span());
}

TimeRuler::Grip TimeRuler::gripAt(QPointF pixel) const {
    const double toStart = std::abs(pixel.x() - xOf(_player.rangeFrom()));
    const double toEnd = std::abs(pixel.x() - xOf(rangeEnd()));
    if (pixel.y() < rangeY - 6 || std::min(toStart, toEnd) > gripReach)
        return Grip::Playhead;
    return toStart < toEnd ? Grip::RangeFrom : Grip::RangeTo;
}

} // namespace throng::ui
