#include "core/render/plan.h"

#include "core/scene/visiting.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

constexpr double chevronSpacing = 0.7;
constexpr double leastChevronSpacing = 16; ///< In pixels.
constexpr double mostChevrons = 300;

Vec2 alongScreen(const QLineF& line) {
    return unit({line.dx(), line.dy()}, {1, 0});
}

QPointF toPoint(Vec2 pixels) {
    return {pixels.x, pixels.y};
}

void drawLines(QPainter& painter, const Framing& framing, const Underlay& underlay, const QColor& colour) {
    const Box view = framing.visible();
    std::vector<QLineF> lines;
    for (const Ring& line : underlay.lines) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            const std::array ends{underlay.position + line[i - 1], underlay.position + line[i]};
            if (view.overlaps(throng::boundsOf(ends)))
                lines.emplace_back(framing.toPixel(ends[0]), framing.toPixel(ends[1]));
        }
    }
    painter.setPen(QPen(faded(colour, underlay.opacity), 0));
    painter.drawLines(lines.data(), static_cast<int>(lines.size()));
}

/// Shut, it is a solid bar. Open, it is a dashed line between its posts.
void drawDoor(QPainter& painter, const Framing& framing, const Door& door, bool isShut,
              const QColor& colour) {
    const QLineF span(framing.toPixel(door.span.from), framing.toPixel(door.span.to));
    const double width = std::max(door.thickness * framing.scale, 3.0);
    painter.setPen(isShut ? QPen(colour, width, Qt::SolidLine, Qt::FlatCap)
                          : QPen(colour, 1.3, Qt::DashLine, Qt::FlatCap));
    painter.drawLine(span);
    const QPointF post = toPoint(leftOf(alongScreen(span)) * (width / 2 + 3));
    painter.setPen(QPen(colour, 2.5, Qt::SolidLine, Qt::FlatCap));
    for (const QPointF end : {span.p1(), span.p2()})
        painter.drawLine(end - post, end + post);
}

/// With an arrow across it, which shows the way that counts as forward.
void drawCountingLine(QPainter& painter, const Framing& framing, const Segment& line, const QColor& colour,
                      const QColor& paper) {
    const QLineF span(framing.toPixel(line.from), framing.toPixel(line.to));
    painter.setPen(QPen(colour, 1.8, Qt::DashDotLine, Qt::FlatCap));
    painter.drawLine(span);
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(paper);
    painter.drawEllipse(span.p1(), 2.5, 2.5);
    painter.drawEllipse(span.p2(), 2.5, 2.5);
    drawArrow(painter, span.center(), span.center() + onScreen(leftOf(unit(line.to - line.from)) * 14));
}

/// They point to the start of the line.
void drawChevrons(QPainter& painter, const Framing& framing, const QPolygonF& line, const QColor& colour) {
    painter.setPen(QPen(faded(colour, 0.9), 1.3));
    const double size = std::clamp(0.1 * framing.scale, 2.5, 9.0);
    double ahead = 0;
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QLineF side(line[i - 1], line[i]);
        const Vec2 back = alongScreen(side);
        const double spacing =
            std::max({chevronSpacing * framing.scale, leastChevronSpacing, side.length() / mostChevrons});
        while (ahead <= side.length()) {
            const QPointF tip = side.p1() + toPoint(back * (ahead - size / 2));
            painter.drawPolyline(QPolygonF({tip + toPoint((back + leftOf(back)) * size), tip,
                                            tip + toPoint((back - leftOf(back)) * size)}));
            ahead += spacing;
        }
        ahead -= side.length();
    }
}

void drawQueue(QPainter& painter, const Framing& framing, const Ring& queue, const QColor& colour) {
    painter.setPen(QPen(faded(colour, 0.16), std::max(2 * placeRadius * framing.scale, 5.0), Qt::SolidLine,
                        Qt::RoundCap, Qt::RoundJoin));
    const QPolygonF line = toPixels(framing, queue);
    line.size() > 1 ? painter.drawPolyline(line) : painter.drawPoints(line);
    drawChevrons(painter, framing, line, colour);
}

/// A chair or a spot, which faces this many degrees from east.
void drawPlace(QPainter& painter, const Framing& framing, Vec2 position, double facing, bool isSeat,
               const QColor& colour) {
    const double size = std::max(placeRadius * framing.scale, std::min(framing.leastRadius, 2.5));
    painter.save();
    painter.translate(framing.toPixel(position));
    painter.rotate(-facing);
    painter.setPen(QPen(colour, 1));
    painter.setBrush(faded(colour, 0.25));
    if (isSeat) {
        painter.drawRoundedRect(QRectF(-size, -size, 2 * size, 2 * size), size / 3, size / 3);
        painter.fillRect(QRectF(-1.15 * size, -size, 0.4 * size, 2 * size), colour);
    } else {
        painter.drawEllipse(QPointF(), 0.8 * size, 0.8 * size);
        painter.drawLine(QLineF(0, 0, 1.2 * size, 0));
    }
    painter.restore();
}

} // namespace

void drawGround(QPainter& painter, const Framing& framing, const Polygon* area, const Colours& look) {
    painter.fillRect(QRectF({}, framing.size + QSizeF(1, 1)), area ? look.outside : look.paper);
    painter.setPen(Qt::NoPen);
    painter.setBrush(look.paper);
    if (area)
        drawShape(painter, framing, *area);
}

void drawActor(QPainter& painter, const Framing& framing, const Actor& actor, const Colours& look,
               std::span<const ActorId> shutDoors) {
    const QColor colour = look.of(actor);
    const auto draw = [&](const auto& shape, const QPen& pen, const QBrush& brush = {}) {
        painter.setPen(pen);
        painter.setBrush(brush);
        drawShape(painter, framing, shape);
    };
    byKind(
        actor, [](const OneOf<Agent, Cue, Level, Link, Lift, Camera> auto&) {},
        [&](const Underlay& underlay) { drawLines(painter, framing, underlay, colour); },
        [&](const Area& area) { draw(area.shape, QPen(colour, 1.5)); },
        [&](const Zone& zone) {
            draw(zone.region, QPen(faded(colour, 0.4), 0), faded(colour, 0.1));
            if (zone.rule == Zone::Rule::Avoid)
                draw(zone.region, QPen(Qt::NoPen), QBrush(faded(colour, 0.25), Qt::DiagCrossPattern));
            if (zone.rule == Zone::Rule::Lane)
                drawChevrons(painter, framing, toPixels(framing, Ring(zone.way.rbegin(), zone.way.rend())),
                             colour);
        },
        [&](const Crowd& crowd) {
            draw(crowd.region, QPen(faded(colour, 0.8), 1, Qt::DotLine), faded(colour, 0.08));
        },
        [&](const Source& source) {
            draw(source.region, QPen(faded(colour, 0.8), 1.2), QBrush(faded(colour, 0.3), Qt::BDiagPattern));
        },
        [&](const Goal& goal) {
            const QPen pen(colour, 1.5, goal.exit ? Qt::SolidLine : Qt::DashLine);
            std::visit([&](const auto& shape) { draw(shape, pen, faded(colour, goal.exit ? 0.35 : 0.18)); },
                       goal.shape);
        },
        [&](const Obstacle& obstacle) {
            if (const auto* wall = std::get_if<Wall>(&obstacle.shape))
                draw(*wall, QPen(colour, std::max(wall->thickness * framing.scale, 1.0), Qt::SolidLine,
                                 Qt::FlatCap, Qt::MiterJoin));
            else
                draw(std::get<Polygon>(obstacle.shape), QPen(colour.darker(125), 0), colour);
        },
        [&](const Door& door) {
            drawDoor(painter, framing, door, std::ranges::count(shutDoors, actor.id) > 0, colour);
        },
        [&](const Gauge& gauge) {
            if (const auto* line = std::get_if<Segment>(&gauge.shape))
                drawCountingLine(painter, framing, *line, colour, look.paper);
            else
                draw(std::get<Polygon>(gauge.shape), QPen(colour, 1.8, Qt::DashDotLine));
        });
}

void drawQueueAndPlaces(QPainter& painter, const Framing& framing, const Goal& goal, const QColor& colour) {
    if (!goal.queue.empty())
        drawQueue(painter, framing, goal.queue, colour);
    for (const Place& place : goal.places)
        drawPlace(painter, framing, place.position, facingOf(goal, place), goal.seats, colour);
}

Box boundsOf(const Goal& goal) {
    const auto* circle = std::get_if<Circle>(&goal.shape);
    return circle ? boxAround(circle->centre, circle->radius)
                  : boundsOf(std::get<Polygon>(goal.shape).outline);
}

double facingOf(const Goal& goal, const Place& place) {
    return place.face.value_or(toDegrees(angleOf(boundsOf(goal).centre() - place.position)));
}

} // namespace throng
