#include "core/render/links.h"

namespace throng {
namespace {

constexpr double escalatorStep = 0.4;
constexpr double walkwayPallet = 1;
constexpr double mostPallets = 1000;
constexpr double leastTreadPixels = 2.5;
constexpr double overheadOpacity = 0.45;

/// The lines across a link: its steps, its landings or the joints of its belt.
std::vector<Rung> treadsOf(const LinkShape& shape, LinkKind kind) {
    std::vector<Rung> treads = risersOf(shape);
    if (kind == LinkKind::Escalator || kind == LinkKind::Walkway) {
        const double pitch = kind == LinkKind::Escalator ? escalatorStep : walkwayPallet;
        const auto count = static_cast<int>(std::min(shape.length() / pitch, mostPallets));
        for (int i = 1; i < count; ++i)
            treads.push_back(shape.rungAt(shape.length() * i / count));
    }
    const std::span<const Rung> rungs = shape.rungs();
    const auto isFlat = [&](std::size_t i) { return std::abs(rungs[i + 1].z() - rungs[i].z()) < 1e-6; };
    for (std::size_t i = 1; i + 1 < rungs.size(); ++i)
        if (isFlat(i - 1) != isFlat(i))
            treads.push_back(rungs[i]);
    return treads;
}

/// How far along it the link is at a height. At an end, if it never is.
double alongAt(const LinkShape& shape, double z) {
    const std::span<const Rung> rungs = shape.rungs();
    const double sign = shape.rise() < 0 ? -1 : 1;
    for (std::size_t i = 1; i < rungs.size(); ++i)
        if (const double rise = rungs[i].z() - rungs[i - 1].z(); sign * (rungs[i].z() - z) > 0 && rise != 0)
            return std::lerp(rungs[i - 1].along, rungs[i].along,
                             std::max(0.0, (z - rungs[i - 1].z()) / rise));
    return shape.length();
}

/// Along the middle, with a dot at its tail.
void drawWay(QPainter& painter, const Framing& framing, const LinkShape& shape, bool isForward,
             const QColor& colour) {
    const double margin = std::min(0.25, shape.length() / 5);
    Ring middle{middleOf(shape.rungAt(margin).edge)};
    for (const Rung& rung : shape.rungs())
        if (rung.along > margin && rung.along < shape.length() - 2 * margin)
            middle.push_back(middleOf(rung.edge));
    middle.push_back(middleOf(shape.rungAt(shape.length() - margin).edge));
    if (!isForward)
        std::ranges::reverse(middle);
    const QPolygonF line = toPixels(framing, middle);
    const double head = std::clamp(0.35 * length(shape.rungs().front().edge) * framing.scale, 4.0, 11.0);
    painter.setPen(QPen(colour, 1.3, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    if (line.size() > 2)
        painter.drawPolyline(line.constData(), static_cast<int>(line.size()) - 1);
    drawArrow(painter, line[line.size() - 2], line.back(), head);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(line.front(), head / 4, head / 4);
}

double doorWidthIn(const Framing& framing) {
    return std::max(0.1 * framing.scale, 3.0);
}

} // namespace

std::vector<Rung> risersOf(const LinkShape& shape) {
    if (shape.riser() < 1e-3)
        return {};
    const double foot = std::min(shape.rungs().front().z(), shape.rungs().back().z());
    const auto count = static_cast<int>(std::lround(std::abs(shape.rise()) / shape.riser()));
    std::vector<Rung> risers;
    risers.reserve(count);
    // A step that begins at the height of a landing does so at the landing's far end.
    for (int step = 0; step < count; ++step)
        risers.push_back(shape.rungAt(alongAt(shape, foot + step * shape.riser() + 1e-6)));
    return risers;
}

void drawLink(QPainter& painter, const Framing& framing, const LinkShape& shape, LinkKind kind, bool leadsUp,
              const QColor& colour, const QColor& paper) {
    const bool moves = kind == LinkKind::Escalator || kind == LinkKind::Walkway;
    const bool rises = shape.rise() > 0;
    const std::vector<Rung> treads = treadsOf(shape, kind);
    const bool hasRoom =
        shape.length() * framing.scale > leastTreadPixels * static_cast<double>(treads.size());
    const auto drawPart = [&](double from, double to, bool isOverhead) {
        if (to - from < 1e-6)
            return;
        const Polygon outline = shape.outline(from, to);
        const double opacity = isOverhead ? overheadOpacity : 1;
        painter.setPen(Qt::NoPen);
        for (const QColor& fill :
             {faded(paper, isOverhead ? 0 : 1), faded(colour, (moves ? 0.2 : 0.1) * opacity)}) {
            painter.setBrush(fill);
            drawShape(painter, framing, outline);
        }
        std::vector<QLineF> lines;
        for (const Rung& tread : treads)
            if (hasRoom && tread.along >= from && tread.along <= to)
                lines.emplace_back(framing.toPixel(tread.edge.from), framing.toPixel(tread.edge.to));
        painter.setPen(QPen(faded(colour, 0.6 * opacity), 0.8, Qt::SolidLine, Qt::FlatCap));
        painter.drawLines(lines.data(), static_cast<int>(lines.size()));
        // The outline is the one railing and then the other.
        const QPolygonF railings = toPixels(framing, outline.outline);
        const auto half = static_cast<int>(railings.size() / 2);
        painter.setPen(QPen(faded(colour, isOverhead ? 0.7 : 1), moves && !isOverhead ? 2.2 : 1.4,
                            isOverhead ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
        painter.drawPolyline(railings.constData(), half);
        painter.drawPolyline(railings.constData() + half, half);
    };
    const double foot = (rises ? shape.rungs().front() : shape.rungs().back()).z();
    const double cut = leadsUp ? alongAt(shape, foot + headroom) : shape.length();
    drawPart(0, cut, leadsUp && !rises);
    drawPart(cut, shape.length(), rises);
    if (moves || std::abs(shape.rise()) > 1e-3)
        drawWay(painter, framing, shape, moves || rises, colour);
}

void drawShaft(QPainter& painter, const Framing& framing, const Lift& lift, const QColor& colour,
               const Colours& look) {
    painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    painter.setBrush(look.outside);
    drawShape(painter, framing, lift.shaft);
    const Ring& corners = lift.shaft.outline;
    painter.setPen(QPen(faded(colour, 0.6), 0.8));
    for (std::size_t i = 0; i < 2 && corners.size() > 3; ++i) {
        const std::size_t first = i * corners.size() / 4;
        drawShape(painter, framing, Segment{corners[first], corners[first + corners.size() / 2]});
    }
    painter.setPen(QPen(look.door, doorWidthIn(framing), Qt::SolidLine, Qt::FlatCap));
    drawShape(painter, framing, lift.door);
}

void drawCar(QPainter& painter, const Framing& framing, const Shaft& shaft, double opening,
             const Colours& look) {
    painter.setPen(QPen(look.link, 2, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    painter.setBrush(look.paper);
    drawShape(painter, framing, shaft.outline);
    painter.setPen(QPen(look.paper, doorWidthIn(framing) + 1, Qt::SolidLine, Qt::FlatCap));
    drawShape(painter, framing, shaft.door);
    painter.setPen(QPen(look.door, doorWidthIn(framing), Qt::SolidLine, Qt::FlatCap));
    for (const Vec2 post : {shaft.door.from, shaft.door.to})
        drawShape(painter, framing, Segment{post, lerp(middleOf(shaft.door), post, 0.92 * opening)});
}

} // namespace throng
