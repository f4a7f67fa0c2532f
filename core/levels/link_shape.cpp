#include "core/levels/link_shape.h"

#include "geometry/portable_math.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace throng {
namespace {

constexpr double usualRiser = 0.17;

/// Between two landings, a shorter stretch has no steps.
constexpr double shortestFlight = 0.55;

/// In degrees, by kind.
constexpr std::array steepest{50.0, 35.0, 40.0, 15.0};

constexpr double narrowestLink = 0.1;
constexpr double shortestLink = 0.05;
constexpr double shortestBelt = 2;

double angleFrom(Vec2 one, Vec2 other) {
    return angleOf({dot(one, other), cross(one, other)});
}

Vec2 firstDirectionOf(const Link& link) {
    const Vec2 start = middleOf(link.from.edge);
    if (link.spiral)
        return leftOf(start - link.spiral->centre) * link.spiral->sweep;
    return (link.landings.empty() ? middleOf(link.to.edge) : link.landings.front()) - start;
}

} // namespace

double turnBetween(const Rung& one, const Rung& other) {
    return std::abs(angleFrom(one.edge.to - one.edge.from, other.edge.to - other.edge.from));
}

std::string_view nounFor(LinkKind kind) {
    static constexpr std::array nouns{"stair", "ramp", "escalator", "walkway"};
    return nouns.at(static_cast<std::size_t>(kind));
}

LinkShape::LinkShape(const Link& link, const std::function<double(ActorId, Vec2)>& heightOf) {
    const bool isMirrored = dot(normalOf(link.from.edge), firstDirectionOf(link)) < 0;
    const Segment last = isMirrored ? reversed(link.to.edge) : link.to.edge;
    _rungs.push_back({isMirrored ? reversed(link.from.edge) : link.from.edge});
    if (link.spiral)
        addSpiral(*link.spiral, last);
    else
        addLandings(link, last);
    _rungs.push_back({last});
    _isLanding.resize(_rungs.size() - 1);
    for (std::size_t i = 1; i < _rungs.size(); ++i)
        _rungs[i].along =
            _rungs[i - 1].along + distance(middleOf(_rungs[i - 1].edge), middleOf(_rungs[i].edge));
    raise(link, heightOf);
    _fault = findFault(link.kind);
}

/// A landing is at least as long as the link is wide, and is mitred where the link turns.
void LinkShape::addLandings(const Link& link, const Segment& last) {
    const double half = throng::length(link.from.edge) / 2;
    const auto add = [&](Vec2 middle, Vec2 toLeft, bool endsLanding) {
        _rungs.push_back({{middle + toLeft, middle - toLeft}});
        _isLanding.push_back(endsLanding);
    };
    for (std::size_t i = 0; i < link.landings.size(); ++i) {
        const Vec2 middle = link.landings[i];
        const Vec2 in = unit(middle - (i > 0 ? link.landings[i - 1] : middleOf(link.from.edge)));
        const Vec2 out =
            unit((i + 1 < link.landings.size() ? link.landings[i + 1] : middleOf(last)) - middle);
        const double cosine = std::max(0.2, throng::length(in + out) / 2); // of half the turn
        const double reach = half * std::max(1.0, throng::length(in - out) / 2 / cosine);
        const double flight = _rungs.back().depthOf(middle - in * reach);
        if (i == 0 || std::abs(flight) > 0.02) // else it shares its rung with the one before
            add(middle - in * reach, leftOf(in) * half, i > 0 && flight < shortestFlight);
        add(middle, leftOf(unit(in + out, in)) * (half / cosine), true);
        add(middle + out * reach, leftOf(out) * half, true);
    }
}

/// Each railing winds evenly from its point of the one edge to that of the other.
void LinkShape::addSpiral(const Spiral& spiral, const Segment& last) {
    constexpr double longestStretch = toRadians(15);
    const Segment first = _rungs.front().edge;
    const double wanted = toRadians(spiral.sweep);
    const auto between = [&](Vec2 from, Vec2 to, double share) {
        from -= spiral.centre;
        to -= spiral.centre;
        const double sweep = wanted + wrapped(angleFrom(from, to) - wanted);
        return spiral.centre + rotated(unit(from), directionAt(sweep * share)) *
                                   std::lerp(throng::length(from), throng::length(to), share);
    };
    const int stretches = 2 + static_cast<int>(std::abs(wanted) / longestStretch);
    for (int rung = 1; rung < stretches; ++rung) {
        const double share = static_cast<double>(rung) / stretches;
        _rungs.push_back({{between(first.from, last.from, share), between(first.to, last.to, share)}});
    }
}

/// The flights share the rise by their lengths. A stair's landings lie at whole steps.
void LinkShape::raise(const Link& link, const std::function<double(ActorId, Vec2)>& heightOf) {
    for (const auto& [rung, level] :
         {std::pair(&_rungs.front(), link.from.level), std::pair(&_rungs.back(), link.to.level)}) {
        rung->fromZ = heightOf(level, rung->edge.from);
        rung->toZ = heightOf(level, rung->edge.to);
    }
    const double steps = link.steps.value_or(std::max(1.0, std::round(std::abs(rise()) / usualRiser)));
    _riser = link.kind == LinkKind::Stair ? std::abs(rise()) / steps : 0;
    std::vector<double> climbed{0};
    for (std::size_t i = 1; i < _rungs.size(); ++i)
        climbed.push_back(climbed.back() + (_isLanding[i - 1] ? 0 : _rungs[i].along - _rungs[i - 1].along));
    for (std::size_t i = 1; i + 1 < _rungs.size(); ++i) {
        double share = climbed[i] / (climbed.back() + 1e-12);
        if (_riser > 0 && !link.spiral)
            share = std::round(share * steps) / steps;
        _rungs[i].fromZ = std::lerp(_rungs.front().fromZ, _rungs.back().fromZ, share);
        _rungs[i].toZ = std::lerp(_rungs.front().toZ, _rungs.back().toZ, share);
    }
}

std::string LinkShape::findFault(LinkKind kind) const {
    if (std::min(throng::length(_rungs.front().edge), throng::length(_rungs.back().edge)) < narrowestLink)
        return fmt::format("has an edge that is under {} m long", narrowestLink);
    const bool moves = kind == LinkKind::Escalator || kind == LinkKind::Walkway;
    if (const double least = moves ? shortestBelt : shortestLink; length() < least)
        return fmt::format("is {:.2f} m long, and needs at least {} m", length(), least);
    double angle = 0;
    for (std::size_t i = 1; i < _rungs.size(); ++i) {
        const Rung& before = _rungs[i - 1];
        const Rung& after = _rungs[i];
        if (std::min({before.depthOf(after.edge.from), before.depthOf(after.edge.to),
                      -after.depthOf(before.edge.from), -after.depthOf(before.edge.to)}) < -0.021)
            return _rungs.size() == 2
                       ? "is twisted: its sides cross. The first points of its two edges belong "
                         "on the same side"
                       : "is twisted: it turns too tightly for its width, or the first points of "
                         "its two edges are not on the same side";
        angle = std::max(angle,
                         toDegrees(angleOf({after.along - before.along, std::abs(after.z() - before.z())})));
    }
    if (const double most = steepest.at(static_cast<std::size_t>(kind)); angle > most + 0.5)
        return fmt::format(
            "is too steep: it rises {:.2f} m at {:.0f}°, and may have {:.0f}° at most. Make it longer",
            std::abs(rise()), angle, most);
    return {};
}

Rung LinkShape::rungAt(double along) const {
    const auto next = std::ranges::upper_bound(_rungs, along, {}, &Rung::along);
    if (next == _rungs.begin() || next == _rungs.end())
        return next == _rungs.begin() ? _rungs.front() : _rungs.back();
    const Rung& last = next[-1];
    const double share = (along - last.along) / (next->along - last.along);
    return {{lerp(last.edge.from, next->edge.from, share), lerp(last.edge.to, next->edge.to, share)},
            std::lerp(last.fromZ, next->fromZ, share),
            std::lerp(last.toZ, next->toZ, share),
            along};
}

Polygon LinkShape::outline(double from, double to, double inset) const {
    Ring right;
    Ring left;
    const auto add = [&](const Rung& rung) {
        const Segment edge = extended(rung.edge, -inset);
        left.push_back(edge.from);
        right.push_back(edge.to);
    };
    add(rungAt(from));
    for (const Rung& rung : _rungs)
        if (rung.along > from && rung.along < to)
            add(rung);
    add(rungAt(to));
    right.insert(right.end(), left.rbegin(), left.rend());
    return {std::move(right)};
}

LinkShape::Surface LinkShape::surfaceAt(Vec2 point, std::size_t firstRung, std::size_t lastRung) const {
    const Rung* after = &_rungs[firstRung + 1];
    while (after != &_rungs[lastRung] && sideOf(after->edge.from, after->edge.to, point) > 0)
        ++after;
    const Rung& before = after[-1];
    const double behind = std::max(0.0, before.depthOf(point));
    const double span = behind + std::max(0.0, -after->depthOf(point)) + 1e-12;
    const double share = behind / span;
    const Vec2 left = lerp(before.edge.from, after->edge.from, share);
    const Vec2 width = lerp(before.edge.to, after->edge.to, share) - left;
    const double across = std::clamp(dot(point - left, width) / lengthSquared(width), 0.0, 1.0);
    const double low = before.fromZ + (before.toZ - before.fromZ) * across;
    const double high = after->fromZ + (after->toZ - after->fromZ) * across;
    return {low + (high - low) * share, leftOf(unit(width)) * ((high - low) / std::max(span, 0.02)),
            unit(middleOf(after->edge) - middleOf(before.edge)), across};
}

[[gnu::flatten]] double LinkShape::heightAt(Vec2 point, std::size_t firstRung, std::size_t lastRung) const {
    return surfaceAt(point, firstRung, lastRung).z;
}

double LinkShape::treadAt(double z) const {
    const double foot = std::min(_rungs.front().z(), _rungs.back().z());
    return _riser > 0 ? foot + _riser * std::ceil((z - foot) / _riser - 1e-6) : z;
}

} // namespace throng
