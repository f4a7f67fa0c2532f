#pragma once

#include "core/animation/animator.h"

namespace throng::animation {

inline constexpr double sampleSeconds = 1.0 / samplesPerSecond;

/// So many samples before their entry, everyone is taken to be under way already.
inline constexpr std::int64_t runUp = 40;

/// One item for each step of the simulation, from some step on.
template <class Item>
class Samples {
public:
    explicit Samples(std::int64_t first) : _first(first) {}

    bool empty() const { return _items.empty(); }
    std::int64_t first() const { return _first; }
    std::int64_t end() const { return _first + std::ssize(_items); }
    const Item& back() const { return _items.back(); }
    const Item& operator[](std::int64_t step) const { return _items[step - _first]; }

    void add(const Item& item) { _items.push_back(item); }

    /// It keeps the last, and may keep more.
    void forgetBefore(std::int64_t step) {
        if (const std::int64_t count = std::min(step, end() - 1) - _first; 2 * count > std::ssize(_items)) {
            _items.erase(_items.begin(), _items.begin() + count);
            _first += count;
        }
    }

private:
    std::int64_t _first;
    std::vector<Item> _items;
};

/// A time, as a step and a share of the way to the next.
struct Moment {
    std::int64_t step;
    double share;

    explicit Moment(double time) {
        const double steps = time * samplesPerSecond;
        step = static_cast<std::int64_t>(steps);
        step -= steps < static_cast<double>(step) ? 1 : 0;
        share = steps - static_cast<double>(step);
    }
};

} // namespace throng::animation
