#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

namespace throng {

enum class Thinning : std::uint8_t {
    Even,
    OldFirst, ///< The gaps grow with the square root of their age.
};

/// Values by step, within a memory budget. When that is spent it thins itself, but keeps its
/// first value and spares the newest.
template <class Value>
class History {
public:
    struct Entry {
        std::int64_t step = 0;
        std::shared_ptr<const Value> value;
        std::size_t bytes = 0;
    };

    History(std::size_t budget, Thinning thinning) : _budget(budget), _thinning(thinning) {}

    std::size_t bytes() const { return _bytes; }
    std::int64_t lastStep() const { return _entries.back().step; }

    /// Takes the place of all entries from its step on.
    void add(Entry entry) {
        dropAfter(entry.step - 1);
        _bytes += entry.bytes;
        _entries.push_back(std::move(entry));
        while (_bytes > _budget && _entries.size() > fewest)
            dropMostCrowded();
    }

    void dropAfter(std::int64_t step) {
        for (; !_entries.empty() && lastStep() > step; _entries.pop_back())
            _bytes -= _entries.back().bytes;
    }

    /// Null if that step has none.
    std::shared_ptr<const Value> at(std::int64_t step) const {
        return !_entries.empty() && upTo(step).step == step ? upTo(step).value : nullptr;
    }

    /// The last entry at or before the step, or else the first of all.
    const Entry& upTo(std::int64_t step) const {
        return *(std::max(firstAfter(step), _entries.begin() + 1) - 1);
    }

    /// The first entry after the step, or else the last of all.
    const Entry& after(std::int64_t step) const { return *std::min(firstAfter(step), _entries.end() - 1); }

private:
    static constexpr std::size_t fewest = 2;

    auto firstAfter(std::int64_t step) const {
        return std::partition_point(_entries.begin(), _entries.end(),
                                    [step](const Entry& entry) { return entry.step <= step; });
    }

    /// What it would cost to drop an entry.
    double lossWithout(std::size_t i) const {
        const auto gap = static_cast<double>(_entries[i + 1].step - _entries[i - 1].step);
        return _thinning == Thinning::Even ? gap
                                           : gap * gap / static_cast<double>(lastStep() - _entries[i].step);
    }

    void dropMostCrowded() {
        const std::size_t spared = 1 + _entries.size() / 16;
        std::size_t chosen = 1;
        double least = lossWithout(chosen);
        for (std::size_t i = 2; i < _entries.size() - spared; ++i)
            if (const double loss = lossWithout(i); loss < least) {
                chosen = i;
                least = loss;
            }
        _bytes -= _entries[chosen].bytes;
        _entries.erase(_entries.begin() + static_cast<std::ptrdiff_t>(chosen));
    }

    std::size_t _budget;
    Thinning _thinning;
    std::size_t _bytes = 0;
    std::vector<Entry> _entries;
};

} // namespace throng
