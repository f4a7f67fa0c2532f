#pragma once

// Ways in which a value changes smoothly.

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace throng::animation {

constexpr double mix(double a, double b, double share) {
    return a + (b - a) * share;
}

/// From 0 to 1 as `value` goes from `from` to `to`, evenly.
constexpr double shareOf(double value, double from, double to) {
    return std::clamp((value - from) * (1 / (to - from)), 0.0, 1.0);
}

constexpr double eased(double share) {
    return share * share * (3 - 2 * share);
}

/// From 0 to 1 as `value` goes from `from` to `to`, starting and ending gently.
constexpr double ramp(double value, double from, double to) {
    return eased(shareOf(value, from, to));
}

/// 0 at both ends of a share, and 1 in the middle.
constexpr double arch(double share) {
    return 4 * share * (1 - share);
}

/// The lesser of two, with the corner rounded off where they are within `width` of each other.
constexpr double softMin(double a, double b, double width) {
    const double near = std::max(width - std::abs(a - b), 0.0);
    return std::min(a, b) - (near > 0 ? near * near / (4 * width) : 0);
}

/// About `value` while that is small, and never beyond the limit either way.
inline double softLimit(double value, double limit) {
    return value * limit / std::sqrt(limit * limit + value * value);
}

constexpr double movedToward(double value, double aim, double step) {
    return value + std::clamp(aim - value, -step, step);
}

struct TablePoint {
    double x;
    double y;
};

/// Straight between the points, whose x rises, and level beyond them.
constexpr double lookUp(std::span<const TablePoint> table, double x) {
    std::size_t next = 1;
    while (next + 1 < table.size() && table[next].x < x)
        ++next;
    return mix(table[next - 1].y, table[next].y, shareOf(x, table[next - 1].x, table[next].x));
}

/// Follows an aim that may jump, with no jump in its own speed.
template <class Value>
struct Follower {
    Value value = {};
    Value lead = {};

    void reset(Value aim) { value = lead = aim; }

    /// `rate` is the share of the way that one step covers.
    Value follow(Value aim, double rate) {
        lead = lead + (aim - lead) * rate;
        return value = value + (lead - value) * rate;
    }
};

/// Things in the order of their `time`. It finds the one at a moment quickly if that is near the last.
template <class Item>
class Timeline {
public:
    std::vector<Item> items;

    /// The last that is no later, or else the first. There must be one.
    std::size_t indexAt(double time) const {
        _cursor = std::min(_cursor, items.size() - 1);
        while (_cursor > 0 && items[_cursor].time > time)
            --_cursor;
        while (_cursor + 1 < items.size() && items[_cursor + 1].time <= time)
            ++_cursor;
        return _cursor;
    }

    /// Keeps the two last before that time.
    void forgetBefore(double time) {
        if (const std::size_t index = items.empty() ? 0 : indexAt(time); index > 1) {
            items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(index) - 1);
            _cursor = 1;
        }
    }

private:
    mutable std::size_t _cursor = 0;
};

/// A value that eases from one turning point to the next.
class Wave {
public:
    /// It replaces the points that are later, or too little earlier.
    void add(double time, double value) {
        while (!_points.items.empty() && _points.items.back().time > time - 0.08)
            _points.items.pop_back();
        _points.items.push_back({time, value});
    }

    /// Keeps the last value until then.
    void holdUntil(double time) {
        if (time > _points.items.back().time + 0.1)
            add(time, _points.items.back().value);
    }

    /// The most that it could have risen to by then, at this mean rate.
    double mostAt(double time, double rate) const {
        return _points.items.back().value + rate * std::max(time - _points.items.back().time, 0.0);
    }

    double at(double time) const {
        const std::size_t index = _points.indexAt(time);
        const Point& point = _points.items[index];
        if (index + 1 == _points.items.size())
            return point.value;
        const Point& next = _points.items[index + 1];
        return mix(point.value, next.value, ramp(time, point.time, next.time));
    }

    void forgetBefore(double time) { _points.forgetBefore(time); }

private:
    struct Point {
        double time;
        double value;
    };

    Timeline<Point> _points;
};

} // namespace throng::animation
