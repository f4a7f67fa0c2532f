#pragma once

#include <cstddef>
#include <functional>

namespace throng {

/// Work is cut into batches of this size whatever the number of threads, so that results join up alike.
inline constexpr std::size_t batchSize = 256;

constexpr std::size_t batchesFor(std::size_t count) {
    return (count + batchSize - 1) / batchSize;
}

/// Calls `work(first, end)` for each batch of the numbers below `count`, on all threads.
void forEachBatch(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(item)` for each item, on all threads.
template <class Items, class Work>
void forEachInParallel(const Items& items, Work work) {
    forEachBatch(items.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
            work(items[i]);
    });
}

} // namespace throng
