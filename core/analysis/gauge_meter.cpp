#include "core/analysis/gauge_meter.h"

#include <utility>

namespace throng {
namespace {

Polygon stripAlong(const Segment& line) {
    const Vec2 aside = leftOf(unit(line.to - line.from)) * GaugeMeter::stripReach;
    return {{line.from - aside, line.to - aside, line.to + aside, line.from + aside}};
}

/// Whether the box round the way meets this one. Most ways are far off, to any side, so it does not branch.
bool isNear(const Segment& way, const Box& box) {
    const auto gap = [](double from, double to, double low, double high) {
        return std::max(low - std::max(from, to), std::min(from, to) - high);
    };
    return std::max(gap(way.from.x, way.to.x, box.low.x, box.high.x),
                    gap(way.from.y, way.to.y, box.low.y, box.high.y)) <= 0;
}

double shareAt(const Segment& way, const Segment& crossed) {
    const double before = sideOf(crossed.from, crossed.to, way.from);
    return before / (before - sideOf(crossed.from, crossed.to, way.to));
}

Vec2 directionAcross(const Segment& way, const Segment& crossed) {
    const Vec2 left = leftOf(unit(crossed.to - crossed.from));
    return dot(left, way.to - way.from) > 0 ? left : -left;
}

} // namespace

GaugeMeter::GaugeMeter(const Actor& gauge, std::shared_ptr<const LevelGround> ground)
    : _ground(std::move(ground)) {
    const auto& shape = gauge.as<Gauge>()->shape;
    if (const auto* line = std::get_if<Segment>(&shape))
        _line = *line;
    _region = _line ? stripAlong(*_line) : std::get<Polygon>(shape);
    _near = boundsOf(_region.outline).grown(clearance);
    _reading = {gauge.id, gauge.name, _line.has_value(), _ground->freeAreaIn(_region)};
    _reading.level = _ground->storey().id;
}

void GaugeMeter::add(std::span<const Stride> strides, double from, double to) {
    _reading.bySecond.resize(secondOf(to) + 1);
    double inside = 0;
    double metres = 0;
    std::vector<Crossing> crossings;
    for (const Stride& stride : strides) {
        const Segment& way = stride.way;
        if (!isNear(way, _near) || !_ground->bears(stride))
            continue;
        const double share = shareInside(way, crossings);
        if (!stride.leaves) {
            inside += share;
            metres += share * stride.metres;
        }
        if (_line) {
            crossings.clear();
            if (crosses(way, *_line))
                crossings.push_back({shareAt(way, *_line), directionAcross(way, *_line),
                                     sideOf(_line->from, _line->to, way.to) > 0});
        }
        note(stride, crossings, from, to);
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
        for (const Crossing& crossing : entry.second)
            count(crossing, reading);
    std::ranges::sort(reading.passings);
    return reading;
}

/// Also lists where the way enters and leaves the region. One stride may do both, if the region is thin.
double GaugeMeter::shareInside(const Segment& way, std::vector<Crossing>& borders) const {
    borders.clear();
    forEachSide(_region, [&](const Segment& side) {
        if (crosses(way, side))
            borders.push_back({shareAt(way, side), directionAcross(way, side)});
    });
    std::ranges::sort(borders, {}, &Crossing::share);
    // A way that begins or ends on the border may meet no side by the one test, and change sides by the
    // other.
    borders.push_back({1, unit(way.to - way.from)});
    bool isInside = contains(_region, way.from);
    double share = 0;
    double since = 0;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < borders.size(); ++i) {
        Crossing border = borders[i];
        share += isInside ? border.share - since : 0;
        since = border.share;
        const double beyond = i + 2 < borders.size() ? (border.share + borders[i + 1].share) / 2 : 1;
        border.isForward = contains(_region, beyond < 1 ? lerp(way.from, way.to, beyond) : way.to);
        if (std::exchange(isInside, border.isForward) != border.isForward)
            borders[kept++] = border;
    }
    borders.resize(kept);
    return share;
}

void GaugeMeter::note(const Stride& stride, std::span<const Crossing> crossings, double from, double to) {
    if (crossings.empty() && !_unsettled.contains(stride.member))
        return;
    std::vector<Crossing>& unsettled = _unsettled[stride.member];
    for (Crossing crossing : crossings) {
        crossing.time = std::lerp(from, to, crossing.share);
        crossing.place = lerp(stride.way.from, stride.way.to, crossing.share);
        // Going out by the far side is no coming back, however near that side is.
        if (!unsettled.empty() && dot(unsettled.back().across, crossing.across) < -0.5 &&
            distance(unsettled.back().place, crossing.place) <= clearance)
            unsettled.pop_back();
        else
            unsettled.push_back(crossing);
    }
    std::erase_if(unsettled, [&](const Crossing& crossing) {
        const bool isSettled = stride.leaves || distance(crossing.place, stride.way.to) > clearance;
        if (isSettled)
            count(crossing, _reading);
        return isSettled;
    });
    if (unsettled.empty())
        _unsettled.erase(stride.member);
}

void GaugeMeter::count(const Crossing& crossing, GaugeReading& reading) const {
    Tally& tally = reading.bySecond[secondOf(crossing.time)];
    ++(crossing.isForward ? tally.forward : tally.backward);
    if (_line || crossing.isForward)
        reading.passings.push_back(crossing.time);
}

} // namespace throng
