#include "core/analysis/gauge_meter.h"

#include "geometry/boolean.h"

namespace throng {
namespace {

Polygon stripAlong(const Segment& line) {
    const Vec2 aside = leftOf(unit(line.to - line.from)) * GaugeMeter::stripReach;
    return {{line.from - aside, line.to - aside, line.to + aside, line.from + aside}};
}

double freeGroundIn(const Polygon& region, std::span<const Polygon> obstacles, const Polygon* area) {
    const std::span whole(&region, 1);
    std::vector<Polygon> solid = area ? subtracted(whole, std::span(area, 1)) : std::vector<Polygon>();
    const Box bounds = boundsOf(region.outline);
    for (const Polygon& obstacle : obstacles)
        if (bounds.overlaps(boundsOf(obstacle.outline)))
            solid.push_back(obstacle);
    double ground = 0;
    for (const Polygon& piece : subtracted(whole, solid))
        ground += areaOf(piece);
    return ground;
}

/// Whether the box round the way meets this one. Most ways are far off, to any side, so it does not branch.
bool isNear(const Segment& way, const Box& box) {
    const auto gap = [](double from, double to, double low, double high) {
        return std::max(low - std::max(from, to), std::min(from, to) - high);
    };
    return std::max(gap(way.from.x, way.to.x, box.low.x, box.high.x),
                    gap(way.from.y, way.to.y, box.low.y, box.high.y)) <= 0;
}

} // namespace

GaugeMeter::GaugeMeter(const Actor& gauge, std::span<const Polygon> obstacles, const Polygon* area) {
    const auto& shape = gauge.as<Gauge>()->shape;
    if (const auto* line = std::get_if<Segment>(&shape))
        _line = *line;
    _region = _line ? stripAlong(*_line) : std::get<Polygon>(shape);
    _near = boundsOf(_region.outline).grown(clearance);
    _reading = {gauge.id, gauge.name, _line.has_value(), freeGroundIn(_region, obstacles, area)};
}

void GaugeMeter::add(std::span<const Stride> strides, double from, double to) {
    _reading.bySecond.resize(secondOf(to) + 1);
    double inside = 0;
    double metres = 0;
    for (const Stride& stride : strides) {
        if (!isNear(stride.way, _near))
            continue;
        const bool wasInside = contains(_region, stride.way.from);
        if (wasInside && !stride.leaves) {
            ++inside;
            metres += stride.metres;
        }
        noteCrossing(stride, wasInside, from, to);

        const auto crossing = _unsettled.find(stride.member);
        if (crossing != _unsettled.end() &&
            (stride.leaves || distance(crossing->second.place, stride.way.to) > clearance)) {
            count(crossing->second, _reading);
            _unsettled.erase(crossing);
        }
    }
    for (auto second = static_cast<std::size_t>(from + sameMoment); second <= secondOf(to); ++second) {
        const auto start = static_cast<double>(second);
        const double seconds = std::min(to, start + 1) - std::max(from, start);
        _reading.bySecond[second] += {seconds, inside * seconds, metres * seconds / (to - from)};
    }
}

GaugeReading GaugeMeter::reading() const {
    GaugeReading reading = _reading;
    for (const auto& entry : _unsettled)
        count(entry.second, reading);
    std::ranges::sort(reading.passings);
    return reading;
}

void GaugeMeter::noteCrossing(const Stride& stride, bool wasInside, double from, double to) {
    const auto note = [&](double share, bool isForward) {
        const Crossing first{std::lerp(from, to, share), lerp(stride.way.from, stride.way.to, share)};
        _unsettled.try_emplace(stride.member, first).first->second.net += isForward ? 1 : -1;
    };
    if (!_line) {
        if (wasInside != contains(_region, stride.way.to))
            note(0.5, !wasInside);
    } else if (crosses(stride.way, *_line)) {
        const double before = sideOf(_line->from, _line->to, stride.way.from);
        const double after = sideOf(_line->from, _line->to, stride.way.to);
        note(before / (before - after), after > 0);
    }
}

void GaugeMeter::count(const Crossing& crossing, GaugeReading& reading) const {
    if (crossing.net == 0)
        return;
    Tally& tally = reading.bySecond[secondOf(crossing.time)];
    ++(crossing.net > 0 ? tally.forward : tally.backward);
    if (_line || crossing.net > 0)
        reading.passings.push_back(crossing.time);
}

} // namespace throng
