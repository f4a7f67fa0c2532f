#include "core/tasks/queue_line.h"

#include "core/steering/open_ground.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

constexpr double slimmestBody = 0.18;
constexpr double stride = 0.35;
constexpr std::size_t mostStrides = 1000;

/// Where a queue finds its own way, it leaves people room to pass between its folds.
constexpr double foldGap = 1.1;

/// The line in short steps, up to the first that has no room, and that one.
std::pair<std::vector<Vec2>, std::optional<Vec2>> clearPartOf(std::span<const Vec2> drawn,
                                                              const Floor& floor) {
    std::vector<Vec2> clear;
    for (std::size_t corner = 0; corner < drawn.size() && clear.size() < 10 * mostStrides; ++corner) {
        const Vec2 from = drawn[corner > 0 ? corner - 1 : 0];
        const double steps =
            std::clamp(std::ceil(distance(from, drawn[corner]) / stride), 1.0, 1.0 * mostStrides);
        for (int step = 1; step <= steps; ++step) {
            const Vec2 point = lerp(from, drawn[corner], step / steps);
            if (!floor.hasRoom(point, slimmestBody))
                return {clear, point};
            if (clear.empty() || point != clear.back())
                clear.push_back(point);
        }
    }
    return {clear, std::nullopt};
}

/// Ropes are no further than this from their line, and run for at least so long.
constexpr double ropeReach = 1;
constexpr double shortestRopes = 1.2;

/// The line across the lane, if there is a wall near on each hand.
std::optional<Segment> laneAt(Vec2 point, Vec2 heading, const Floor& floor) {
    const auto sideAt = [&](double hand) {
        return clearRun(floor, {point, 0.001}, leftOf(heading) * hand, ropeReach);
    };
    const double left = sideAt(1);
    const double right = sideAt(-1);
    if (std::max(left, right) >= ropeReach)
        return std::nullopt;
    return Segment{point + leftOf(heading) * (left + 0.01), point - leftOf(heading) * (right + 0.01)};
}

} // namespace

QueueLine::QueueLine(std::span<const Vec2> drawn, Vec2 onward, const Floor& floor) {
    for (const Vec2 point : clearPartOf(drawn, floor).first)
        add(point);
    if (_points.empty())
        add(drawn.front());
    _drawnLength = length();
    Vec2 heading = unit(_points.size() > 1 ? _points.back() - _points.rbegin()[1] : onward, {1, 0});
    for (std::size_t strides = 0; strides < mostStrides; ++strides) {
        std::optional<Vec2> next;
        for (int tried = 0; !next && tried < 17; ++tried) { // straight on, then ever further to either side
            const int notches = (tried + 1) / 2 * (tried % 2 == 0 ? 1 : -1);
            if (const Vec2 turned = rotated(heading, directionAt(notches * pi / 12));
                canGoOnTo(_points.back() + turned * stride, floor))
                next = turned;
        }
        if (!next)
            return;
        heading = *next;
        add(_points.back() + heading * stride);
    }
}

std::optional<Vec2> QueueLine::firstBlockOn(std::span<const Vec2> drawn, const Floor& floor) {
    return clearPartOf(drawn, floor).second;
}

void QueueLine::findRopes(const CompiledScene& compiled, PatchIndex patch) {
    if (!compiled.building().isLevel(patch))
        return;
    const Floor& floor = compiled.bareMap()->closedFloorOf(patch);
    std::optional<Segment> head;
    double start = 0;
    double end = 0;
    for (std::size_t i = 1; i < _points.size() && (_lengths[i] <= _drawnLength || end == _lengths[i - 1]);
         ++i)
        if (const auto lane = laneAt(_points[i], unit(_points[i] - _points[i - 1]), floor)) {
            start = head ? start : _lengths[i];
            head = head.value_or(*lane);
            end = _lengths[i];
        }
    if (!head || end < start + shortestRopes)
        return;
    _plug = wallPieces(std::array{head->from, head->to}, 0.02).front();
    const SharedMap map = compiled.mapWith(std::array{Blocker{patch, _plug}});
    const Chart& plugged = map->chart(patch);
    const Disk walker{at(start - stride), slimmestBody};
    const double entrance = std::min(length(), end + 2 * stride);
    const auto round = plugged.planner->plan(walker, Circle{at(entrance), stride});
    if (round && remainingLength(*round, *plugged.graph, walker.centre) < 10 + 2 * entrance)
        _entrance = entrance;
}

std::optional<double> QueueLine::depthInRopes(Vec2 point, const Floor& floor) const {
    std::optional<double> depth;
    double least = ropeReach;
    for (std::size_t i = 1; i < _points.size() && _lengths[i] <= _entrance; ++i)
        if (const Vec2 foot = nearestPoint(Segment{_points[i - 1], _points[i]}, point);
            distance(foot, point) < least && floor.isOpen(point, foot, 1e-3)) {
            least = distance(foot, point);
            depth = _lengths[i - 1] + distance(_points[i - 1], foot);
        }
    return depth < _entrance - stride ? depth : std::nullopt;
}

Vec2 QueueLine::at(double along) const {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(_lengths, along) - _lengths.begin());
    if (next == 0 || next == _points.size())
        return next == 0 ? _points.front() : _points.back();
    return lerp(_points[next - 1], _points[next],
                (along - _lengths[next - 1]) / (_lengths[next] - _lengths[next - 1]));
}

void QueueLine::add(Vec2 point) {
    _lengths.push_back(_points.empty() ? 0 : length() + distance(_points.back(), point));
    _points.push_back(point);
}

bool QueueLine::canGoOnTo(Vec2 point, const Floor& floor) const {
    const double wanted = std::min(0.45, floor.walls().clearance(_points.back(), 1));
    if (!floor.hasRoom(point, std::max(slimmestBody, wanted) - 1e-6))
        return false;
    for (std::size_t i = 0; i < _points.size() && _lengths[i] < length() - 1.5 * foldGap; ++i)
        if (lengthSquared(_points[i] - point) < squared(foldGap))
            return false;
    return true;
}

} // namespace throng
