#include "ui/canvas/figure.h"

#include "geometry/portable_math.h"
#include "ui/canvas/colours.h"
#include "ui/canvas/drawing.h"

namespace throng::ui {
namespace {

/// Below these radii, in pixels, there is no room for the facing and for a badge.
constexpr double leastFacingRadius = 3;
constexpr double leastBadgeRadius = 4.5;

constexpr int headingSteps = 32;
constexpr std::size_t mostStamps = 50000;
constexpr int bandHeight = 32;

/// The strokes of a state's badge, in a circle of radius 1.
QList<QLineF> badgeOf(Activity activity) {
    switch (activity) {
    case Activity::Waiting:
        return {{-0.28, -0.4, -0.28, 0.4}, {0.28, -0.4, 0.28, 0.4}};
    case Activity::GivingWay:
        return {{-0.45, 0, 0.45, 0}};
    case Activity::Arrived:
        return {{-0.45, 0.05, -0.12, 0.38}, {-0.12, 0.38, 0.45, -0.3}};
    case Activity::Unreachable:
        return {{-0.35, -0.35, 0.35, 0.35}, {-0.35, 0.35, 0.35, -0.35}};
    case Activity::Stuck:
        return {{0, -0.5, 0, 0.05}, {0, 0.48, 0, 0.5}};
    default:
        return {};
    }
}

QColor inkOn(const QColor& colour) {
    return qGray(colour.rgb()) > 150 ? QColor(0x1b1e24) : QColor(Qt::white);
}

/// A premultiplied pixel over another, two channels at a time.
QRgb over(QRgb top, QRgb bottom) {
    const unsigned rest = 256 - (top >> 24U);
    return top + (((bottom & 0xff00ffU) * rest >> 8U) & 0xff00ffU) +
           (((bottom >> 8U) & 0xff00ffU) * rest & 0xff00ff00U);
}

} // namespace

void drawFigure(QPainter& painter, QPointF centre, const Figure& figure) {
    const Colours& look = colours();
    const double radius = figure.radius;
    const QColor colour = QColor::fromRgb(figure.colour);
    if (figure.selected) {
        const double ring = radius + std::min(radius * 0.6, 3.0);
        painter.setPen(QPen(look.accent, std::min(radius / 2, 2.0)));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(centre, ring, ring);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(centre, radius, radius);
    if (radius < leastFacingRadius)
        return;

    const Vec2 ahead = directionAt(toRadians(figure.heading)) * radius;
    const auto at = [&](double forward, double left) {
        return centre + onScreen(ahead * forward + leftOf(ahead) * left);
    };
    painter.setBrush(inkOn(colour));
    painter.drawPolygon(QPolygonF({at(0.85, 0), at(-0.35, 0.55), at(-0.05, 0), at(-0.35, -0.55)}));

    const QList<QLineF> badge = badgeOf(figure.activity);
    if (badge.isEmpty() || radius < leastBadgeRadius)
        return;
    const double size = std::clamp(radius * 0.5, 3.5, 8.0);
    painter.save();
    painter.translate(centre + QPointF(radius, -radius) * 0.85);
    painter.scale(size, size);
    painter.setPen(QPen(look.paper, 0.2));
    painter.setBrush(look.of(figure.activity));
    painter.drawEllipse(QPointF(), 1.1, 1.1);
    painter.setPen(QPen(inkOn(look.of(figure.activity)), 0.3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(badge);
    painter.restore();
}

const FigureStamps::Stamp& FigureStamps::stampOf(Figure figure) {
    const auto quarters = static_cast<std::uint64_t>(qRound(figure.radius * 4));
    figure.radius = static_cast<double>(quarters) / 4;
    const auto turn =
        figure.radius < leastFacingRadius
            ? 0
            : static_cast<std::uint64_t>(qRound((figure.heading / 360 + 1) * headingSteps)) % headingSteps;
    const std::uint64_t key = (figure.colour & 0xffffffU) | std::uint64_t{figure.selected} << 24U |
                              static_cast<std::uint64_t>(figure.activity) << 25U | turn << 32U |
                              quarters << 40U;
    if (const auto found = _stamps.find(key); found != _stamps.end())
        return found->second;

    figure.heading = static_cast<double>(turn) * 360 / headingSteps;
    const bool hasBadge = figure.radius >= leastBadgeRadius && !badgeOf(figure.activity).isEmpty();
    const double reach =
        figure.radius + (hasBadge ? 9 : 0) + (figure.selected ? std::min(figure.radius, 4.0) : 0);
    const int side = static_cast<int>(std::ceil(2 * reach * _pixelRatio));
    Stamp& stamp = _stamps[key] = {side, std::vector<QRgb>(static_cast<std::size_t>(side) * side)};
    QImage image(reinterpret_cast<uchar*>(stamp.pixels.data()), side, side,
                 QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(_pixelRatio);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    drawFigure(painter, QPointF(side, side) / (2 * _pixelRatio), figure);
    return stamp;
}

void FigureStamps::begin(const QImage& sheet) {
    if (std::exchange(_pixelRatio, sheet.devicePixelRatio()) != sheet.devicePixelRatio() ||
        _stamps.size() > mostStamps)
        clear();
    _bands.resize(sheet.height() / bandHeight + 1);
    for (std::vector<Print>& band : _bands)
        band.clear();
}

void FigureStamps::add(QPointF centre, const Figure& figure) {
    const Stamp& stamp = stampOf(figure);
    const QPoint corner = (centre * _pixelRatio - QPointF(stamp.side, stamp.side) / 2).toPoint();
    const int band = std::clamp(corner.y() / bandHeight, 0, static_cast<int>(_bands.size()) - 1);
    _bands[band].push_back({&stamp, corner.x(), corner.y()});
}

void FigureStamps::finish(QImage& sheet) const {
    sheet.fill(0);
    auto* const pixels = reinterpret_cast<QRgb*>(sheet.bits());
    const int width = sheet.width();
    const int height = sheet.height();
    for (const std::vector<Print>& band : _bands) {
        for (const auto [stamp, left, top] : band) {
            const int side = stamp->side;
            for (int y = std::max(0, -top); y < std::min(side, height - top); ++y) {
                QRgb* row = pixels + (top + y) * width;
                for (int x = std::max(0, -left); x < std::min(side, width - left); ++x)
                    row[left + x] = over(stamp->pixels[y * side + x], row[left + x]);
            }
        }
    }
}

} // namespace throng::ui
