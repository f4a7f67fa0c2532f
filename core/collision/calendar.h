#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace throng {

/// A priority queue of the events of one step. They wait unsorted in buckets of time, and only the bucket
/// in hand is a heap: an event costs O(1) while they are spread out, and O(log n) if all come at once.
class Calendar {
public:
    struct Entry {
        double time;
        std::uint32_t owner;
        std::uint32_t next; ///< In its bucket.
    };

    /// Empties it, for times from 0 to `span`.
    void open(double span, std::size_t buckets) {
        _heads.assign(buckets + 1, none);
        _bucketsPerSecond = static_cast<double>(buckets) / span;
        _opened = _previewed = 0;
        _entries.clear();
        _heap.clear();
    }

    void add(double time, std::uint32_t owner) {
        const auto bucket = static_cast<std::uint32_t>(time * _bucketsPerSecond);
        if (bucket < _opened) {
            push({time, owner, none});
            return;
        }
        _entries.push_back({time, owner, _heads[bucket]});
        _heads[bucket] = static_cast<std::uint32_t>(_entries.size() - 1);
    }

    /// Takes out the earliest, and of those the lowest owner's. False if there is none.
    bool take(Entry& earliest) {
        while (_heap.empty()) {
            if (_opened == _heads.size())
                return false;
            for (std::uint32_t entry = _heads[_opened++]; entry != none; entry = _entries[entry].next)
                push(_entries[entry]);
        }
        std::pop_heap(_heap.begin(), _heap.end(), isLater);
        earliest = _heap.back();
        _heap.pop_back();
        return true;
    }

    /// Now and then lists the owners in the next few buckets, each bucket once. False at other times.
    bool preview(std::vector<std::uint32_t>& owners) {
        if (_previewed > _opened)
            return false;
        owners.clear();
        _previewed = std::min(_opened + 32, _heads.size());
        for (std::size_t bucket = _opened; bucket < _previewed; ++bucket)
            for (std::uint32_t entry = _heads[bucket]; entry != none; entry = _entries[entry].next)
                owners.push_back(_entries[entry].owner);
        return true;
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    static constexpr auto isLater = [](const Entry& a, const Entry& b) {
        return a.time != b.time ? a.time > b.time : a.owner > b.owner;
    };

    void push(const Entry& entry) {
        _heap.push_back(entry);
        std::push_heap(_heap.begin(), _heap.end(), isLater);
    }

    std::vector<std::uint32_t> _heads;
    std::vector<Entry> _entries;
    std::vector<Entry> _heap;
    double _bucketsPerSecond = 0;
    std::size_t _opened = 0; ///< So many buckets have gone into the heap.
    std::size_t _previewed = 0;
};

} // namespace throng
