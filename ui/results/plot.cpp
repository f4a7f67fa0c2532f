#include "ui/results/plot.h"

#include "geometry/box.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QMouseEvent>
#include <QPainter>

namespace throng::ui {
namespace {

/// 1, 2 or 5 times a power of ten, of which `most` or fewer span the length.
double tickFor(double length, int most) {
    const double power = std::pow(10.0, std::floor(std::log10(length / most)));
    for (const double step : {1, 2, 5})
        if (most * step * power >= length)
            return step * power;
    return 10 * power;
}

std::optional<double> valueAt(const Curve& curve, double x) {
    const auto after = std::ranges::upper_bound(curve, x + 1e-9, {}, &QPointF::x);
    if (after == curve.begin() || (after == curve.end() && x > curve.back().x() + 1e-9))
        return std::nullopt;
    const QPointF before = *(after - 1);
    const double y = after == curve.end()
                         ? before.y()
                         : std::lerp(before.y(), after->y(), (x - before.x()) / (after->x() - before.x()));
    return std::isnan(y) ? std::nullopt : std::optional(y);
}

QPen currentPen() {
    return {colours().accent, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

QPen baselinePen() {
    return {faded(colours().ink, 0.7), 1.5, Qt::DashLine, Qt::FlatCap, Qt::RoundJoin};
}

} // namespace

Plot::Plot(const QString& title, const QString& xTitle, bool isOfCounts, std::function<void(double)> seek)
    : _xTitle(xTitle), _isOfCounts(isOfCounts), _seek(std::move(seek)) {
    setObjectName(title);
    setAccessibleName(title);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Plot::setCurves(Curve current, Curve baseline) {
    _current = std::move(current);
    _baseline = std::move(baseline);
    Box box;
    for (const Curve* curve : {&_current, &_baseline})
        for (const QPointF point : *curve)
            box.add(Vec2{point.x(), std::isnan(point.y()) ? 0 : point.y()});
    if (box.empty())
        box.add(Vec2{});
    const double width = box.size().x > 0 ? box.size().x : 1;
    _x = {box.low.x, box.low.x + width};
    const double height = box.high.y > 0 ? std::max(box.high.y, 0.04) : 1;
    const double tick = std::max(tickFor(height, 4), _isOfCounts ? 1.0 : 0.0);
    _y = {0, std::ceil(height / tick - 1e-9) * tick, tick};
    update();
}

void Plot::setMark(std::optional<double> x) {
    if (std::exchange(_mark, x) != x)
        update();
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(field(), colours().paper);
    paintAxes(painter);
    paintHeading(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintCurve(painter, _baseline, baselinePen());
    paintCurve(painter, _current, currentPen());
    if (_mark && !_current.empty() && *_mark >= _x.low && *_mark <= _x.high + 1e-9) {
        painter.setPen(colours().ink);
        painter.drawLine(toPixel({*_mark, _y.low}), toPixel({*_mark, _y.high}));
    }
}

void Plot::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    if (_seek && !_current.empty() && event->buttons().testFlag(Qt::LeftButton))
        _seek(std::lerp(_x.low, _x.high,
                        std::clamp((event->position().x() - field().left()) / field().width(), 0.0, 1.0)));
}

QRectF Plot::field() const {
    const double line = fontMetrics().height();
    const double labels = std::max(fontMetrics().horizontalAdvance(numberText(_y.high)),
                                   fontMetrics().horizontalAdvance("0.00"));
    return QRectF(rect()).adjusted(labels + 8, 1.7 * line, -12, -2 * line - 4);
}

QPointF Plot::toPixel(QPointF point) const {
    const QRectF box = field();
    return {box.left() + (point.x() - _x.low) / (_x.high - _x.low) * box.width(),
            box.bottom() - point.y() / _y.high * box.height()};
}

void Plot::paintAxes(QPainter& painter) const {
    const QRectF box = field();
    const double line = fontMetrics().height();
    const auto rule = [&](const Axis& axis, const auto& draw) {
        for (auto i = std::llround(std::ceil(axis.low / axis.tick - 1e-9));
             static_cast<double>(i) * axis.tick <= axis.high + 1e-9; ++i)
            draw(static_cast<double>(i) * axis.tick);
    };
    const auto tick = [&](const QLineF& gridLine, const QRectF& label, int alignment, double value) {
        painter.setPen(faded(colours().ink, 0.12));
        painter.drawLine(gridLine);
        painter.setPen(faded(colours().ink, 0.75));
        painter.drawText(label, alignment | Qt::TextDontClip, numberText(value));
    };
    rule(_y, [&](double value) {
        const double y = toPixel({0, value}).y();
        tick({box.left(), y, box.right(), y}, {0, y, box.left() - 4, 0}, Qt::AlignRight | Qt::AlignVCenter,
             value);
    });
    const double labelRoom = fontMetrics().horizontalAdvance(numberText(_x.high, 0) + "00");
    const int mostTicks = std::clamp(static_cast<int>(box.width() / labelRoom), 2, 6);
    rule({_x.low, _x.high, tickFor(_x.high - _x.low, mostTicks)}, [&](double value) {
        const double x = toPixel({value, 0}).x();
        tick({x, box.top(), x, box.bottom()}, {x, box.bottom() + 2, 0, line}, Qt::AlignHCenter, value);
    });
    painter.drawText(QRectF(box.left(), box.bottom() + line + 2, box.width(), line), Qt::AlignCenter,
                     _xTitle);
}

void Plot::paintCurve(QPainter& painter, const Curve& curve, const QPen& pen) const {
    painter.setPen(pen);
    QPolygonF piece;
    const auto finishPiece = [&] {
        if (piece.size() == 1)
            painter.drawPoint(piece.front());
        painter.drawPolyline(std::exchange(piece, {}));
    };
    for (const QPointF point : curve) {
        if (std::isnan(point.y()))
            finishPiece();
        else
            piece << toPixel(point);
    }
    finishPiece();
}

void Plot::paintHeading(QPainter& painter) const {
    QRectF room(4, 0, field().right() - 4, 1.3 * fontMetrics().height());
    const auto addReadout = [&](const Curve& curve, const QPen& pen, const QString& form) {
        if (const auto value = _mark && _seek ? valueAt(curve, *_mark) : std::nullopt) {
            const QString text = form.arg(numberText(*value, _isOfCounts ? 0 : 2));
            painter.setPen(pen.color());
            painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter, text);
            room.setRight(room.right() - fontMetrics().horizontalAdvance(text) - 6);
        }
    };
    addReadout(_baseline, baselinePen(), "(%1)");
    addReadout(_current, currentPen(), "%1");
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(
        room, Qt::AlignVCenter,
        fontMetrics().elidedText(accessibleName(), Qt::ElideRight, static_cast<int>(room.width())));
}

} // namespace throng::ui
