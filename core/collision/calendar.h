#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace throng {

/// A priority queue of the events of one step. They wait unsorted in short buckets of time, which are opened
/// a page at a time: an event costs O(1) while they are spread out, and O(log n) if all come at once.
class Calendar {
public:
    struct Entry {
        double time;
        std::uint32_t owner;
        std::uint32_t next; ///< In its bucket.
    };

    /// Empties it, for about so many events from time 0 to `span`.
    void open(double span, std::size_t events) {
        const std::size_t pages = events / eventsPerPage + 1;
        _span = span;
        _bucketsPerSecond = static_cast<double>(pages * pageSize - 1) / span;
        _heads.assign(pages * pageSize, none);
        _filled.assign(pages, 0);
        _opened = _taken = 0;
        _entries.clear();
        _page.clear();
        _latecomers.clear();
    }

    /// Ignores a time at or past the end of the span.
    void add(double time, std::uint32_t owner) {
        if (time >= _span)
            return;
        const auto bucket = static_cast<std::uint32_t>(time * _bucketsPerSecond);
        if (bucket / pageSize < _opened) {
            _latecomers.push_back({time, owner, none});
            std::push_heap(_latecomers.begin(), _latecomers.end(), isLater);
            return;
        }
        _entries.push_back({time, owner, _heads[bucket]});
        _heads[bucket] = static_cast<std::uint32_t>(_entries.size() - 1);
        _filled[bucket / pageSize] |= std::uint64_t{1} << bucket % pageSize;
    }

    /// Opens the next page, once all of this one has been taken. False if there is none.
    bool turnPage() {
        if (_opened == _filled.size())
            return false;
        _page.clear();
        _taken = 0;
        for (std::uint64_t filled = _filled[_opened]; filled != 0; filled &= filled - 1) {
            const Entry* entry = &_entries[_heads[_opened * pageSize + std::countr_zero(filled)]];
            _page.push_back(*entry);
            if (entry->next == none)
                continue;
            const std::ptrdiff_t first = std::ssize(_page) - 1;
            while (entry->next != none)
                _page.push_back(*(entry = &_entries[entry->next]));
            std::sort(_page.begin() + first, _page.end(),
                      [](const Entry& a, const Entry& b) { return isLater(b, a); });
        }
        ++_opened;
        return true;
    }

    /// What the open page held when it was opened.
    std::span<const Entry> page() const { return _page; }

    /// Takes out the earliest of the open page, and of those the lowest owner's. False if there is none.
    bool take(Entry& earliest) {
        if (!_latecomers.empty() && (_taken == _page.size() || isLater(_page[_taken], _latecomers.front()))) {
            std::pop_heap(_latecomers.begin(), _latecomers.end(), isLater);
            earliest = _latecomers.back();
            _latecomers.pop_back();
            return true;
        }
        if (_taken == _page.size())
            return false;
        earliest = _page[_taken++];
        return true;
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    static constexpr std::size_t pageSize = 64; ///< Buckets.
    static constexpr std::size_t eventsPerPage = 16;
    static constexpr auto isLater = [](const Entry& a, const Entry& b) {
        return a.time != b.time ? a.time > b.time : a.owner > b.owner;
    };

    std::vector<std::uint32_t> _heads;
    std::vector<std::uint64_t> _filled; ///< A bit for each bucket, and a word for each page.
    std::vector<Entry> _entries;
    std::vector<Entry> _page;       ///< In order.
    std::vector<Entry> _latecomers; ///< A heap of those that were added to the open page.
    double _span = 0;
    double _bucketsPerSecond = 0;
    std::size_t _opened = 0; ///< Pages.
    std::size_t _taken = 0;  ///< Of the open page.
};

} // namespace throng
