#include "ui/document/paths.h"

#include "core/scene/path_edits.h"

namespace throng::ui {
namespace {

/// In seconds: between keys, to reach full speed or to stop, and for the whole of a path.
constexpr double keySpacing = 0.1;
constexpr double rampTime = 0.7;
constexpr double leastDuration = 0.05;

constexpr double mostKeys = 20'000;
constexpr int smoothingPasses = 16;
constexpr int curvePieces = 16;

/// Finds the points at rising distances along a line.
class LineWalker {
public:
    explicit LineWalker(const Ring& line) : _line(line) {}

    Vec2 at(double way) {
        for (; _next < _line.size(); ++_next) {
            const double side = distance(_line[_next - 1], _line[_next]);
            if (way < _passed + side)
                return lerp(_line[_next - 1], _line[_next], (way - _passed) / side);
            _passed += side;
        }
        return _line.back();
    }

private:
    const Ring& _line;
    std::size_t _next = 1;
    double _passed = 0;
};

double tidy(double value) {
    return std::round(value * 1e4) / 1e4;
}

} // namespace

double lengthOf(const Ring& line) {
    double total = 0;
    for (std::size_t i = 1; i < line.size(); ++i)
        total += distance(line[i - 1], line[i]);
    return total;
}

Ring lineOf(const Path& path) {
    Ring line;
    line.reserve(path.keys().size());
    for (const PathKey& key : path.keys())
        line.push_back(key.position);
    return line;
}

Ring smoothed(const Ring& stroke, double reach) {
    const double total = lengthOf(stroke);
    const auto pieces = static_cast<std::size_t>(std::clamp(4 * total / reach, 1.0, mostKeys));
    LineWalker walker(stroke);
    Ring line;
    for (std::size_t i = 0; i < pieces; ++i)
        line.push_back(walker.at(total * static_cast<double>(i) / static_cast<double>(pieces)));
    line.push_back(stroke.back());
    for (int pass = 0; pass < smoothingPasses; ++pass) {
        const Ring rough = line;
        for (std::size_t i = 1; i < pieces; ++i)
            line[i] = lerp(rough[i], lerp(rough[i - 1], rough[i + 1], 0.5), 0.5);
    }
    return line;
}

Ring curveThrough(const Ring& points) {
    const auto directionThrough = [&](std::size_t i) {
        return unit(unit(points[std::min(i + 1, points.size() - 1)] - points[i]) +
                    unit(points[i] - points[i > 0 ? i - 1 : 0]));
    };
    Ring line{points.front()};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double third = distance(points[i - 1], points[i]) / 3;
        const Vec2 pull = points[i - 1] + directionThrough(i - 1) * third;
        const Vec2 drag = points[i] - directionThrough(i) * third;
        for (int piece = 1; piece <= curvePieces; ++piece) {
            const double share = static_cast<double>(piece) / curvePieces;
            const Vec2 middle = lerp(pull, drag, share);
            line.push_back(lerp(lerp(lerp(points[i - 1], pull, share), middle, share),
                                lerp(middle, lerp(drag, points[i], share), share), share));
        }
    }
    return line;
}

Path pathAlong(const Ring& line, const Pace& pace) {
    const double total = lengthOf(line);
    if (total < 1e-3)
        return {};
    const double interval = keySpacing * std::ceil(total / pace.speed / keySpacing / mostKeys);
    const double acceleration = pace.speed / rampTime;
    LineWalker walker(line);
    std::vector<PathKey> keys{{pace.start, line.front()}};
    for (double way = 0, time = 0; way < total;) {
        double speed = pace.speed;
        if (pace.startsAtRest)
            speed = std::min(speed, acceleration * (time + interval / 2));
        if (pace.stops)
            speed = std::min(speed, std::sqrt(2 * acceleration * (total - way)));
        const bool isLast = speed * interval >= total - way;
        time += isLast && !pace.stops ? std::max((total - way) / speed, 1e-3) : interval;
        way = isLast ? total : way + speed * interval;
        const Vec2 point = walker.at(way);
        keys.push_back({tidy(pace.start + time), {tidy(point.x), tidy(point.y)}});
    }
    return Path(std::move(keys));
}

Path spliced(const Path& earlier, const Path& later) {
    std::vector<PathKey> keys;
    for (const PathKey& key : earlier.keys())
        if (key.time < later.keys().front().time - 1e-3)
            keys.push_back(key);
    keys.insert(keys.end(), later.keys().begin(), later.keys().end());

    const double start = later.keys().front().time;
    std::vector<PathState> states;
    std::ranges::copy_if(earlier.states(), std::back_inserter(states),
                         [&](const PathState& state) { return state.time < start; });
    if (!states.empty()) // from here on, what they do is what the new path shows
        states.push_back(
            {.time = start, .injuries = states.back().injuries, .carried = states.back().carried});
    return Path(std::move(keys), std::move(states));
}

Path retimed(const Path& path, double start, double end) {
    const double stretch =
        path.keys().size() > 1 ? std::max(end - start, leastDuration) / (path.end() - path.start()) : 1;
    return warped(
        path, [&](double time) { return std::round((start + (time - path.start()) * stretch) * 1e9) / 1e9; });
}

Path bent(const Path& path, Vec2 end) {
    const Ring line = lineOf(path);
    const double total = lengthOf(line);
    std::vector<PathKey> keys(path.keys().begin(), path.keys().end());
    double way = 0;
    for (std::size_t i = 1; i < keys.size() && total > 0; ++i) {
        way += distance(line[i - 1], line[i]);
        const Vec2 point = line[i] + (end - line.back()) * (way / total);
        keys[i] = {.time = keys[i].time, .position = {tidy(point.x), tidy(point.y)}, .z = keys[i].z};
    }
    return path.withKeys(std::move(keys));
}

} // namespace throng::ui
