#pragma once

#include "core/navigation/corner_graph.h"

#include <bit>

namespace throng {

/// The turns that a search has yet to settle, the least key first and equals in their own order.
///
/// Along a street each corner improves the way to nearly all that follow, so a turn is moved up in the
/// heap and never added twice.
class TurnQueue {
public:
    struct Item {
        Turn turn;
        float key;
    };

    /// Empties the queue, for turns with indices below `turnCount`.
    void reset(std::size_t turnCount) {
        for (const Entry entry : _heap)
            _slots[indexIn(entry)] = absent;
        _heap.clear();
        _slots.resize(turnCount, absent);
    }

    bool empty() const { return _heap.empty(); }

    /// Adds the turn, or lowers its key. No key is negative.
    void offer(Turn turn, float key) {
        std::size_t slot = _slots[turn.index()];
        if (slot == absent) {
            slot = _heap.size();
            _heap.resize(slot + 1);
        }
        raise(slot, Entry{std::bit_cast<std::uint32_t>(key)} << 32U | static_cast<Entry>(turn.index()));
    }

    Item pop() {
        const Entry top = _heap.front();
        const Entry last = _heap.back();
        _heap.pop_back();
        if (!_heap.empty())
            raise(sinkGap(), last);
        const std::int32_t index = indexIn(top);
        _slots[index] = absent;
        return {{index / 2, index % 2 != 0}, std::bit_cast<float>(static_cast<std::uint32_t>(top >> 32U))};
    }

private:
    /// The key's bits above the turn's, so that one comparison orders by both.
    using Entry = std::uint64_t;
    static constexpr std::uint32_t absent = UINT32_MAX;

    static std::int32_t indexIn(Entry entry) { return static_cast<std::int32_t>(entry & UINT32_MAX); }

    void put(std::size_t slot, Entry entry) {
        _heap[slot] = entry;
        _slots[indexIn(entry)] = static_cast<std::uint32_t>(slot);
    }

    void raise(std::size_t slot, Entry entry) {
        for (; slot > 0 && entry < _heap[(slot - 1) / 2]; slot = (slot - 1) / 2)
            put(slot, _heap[(slot - 1) / 2]);
        put(slot, entry);
    }

    /// Moves the gap at the top down to a leaf, which takes no branch that is hard to predict.
    std::size_t sinkGap() {
        std::size_t gap = 0;
        for (std::size_t child = 1; child < _heap.size(); child = 2 * gap + 1) {
            if (child + 1 < _heap.size())
                child += _heap[child + 1] < _heap[child] ? 1 : 0;
            put(gap, _heap[child]);
            gap = child;
        }
        return gap;
    }

    std::vector<Entry> _heap;
    std::vector<std::uint32_t> _slots; ///< Where each turn is in the heap.
};

} // namespace throng
