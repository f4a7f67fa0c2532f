#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace throng {

/// Work is cut into batches of this size whatever the number of threads, so that results join up alike.
inline constexpr std::size_t batchSize = 256;

constexpr std::size_t batchesFor(std::size_t count) {
    return (count + batchSize - 1) / batchSize;
}

/// Calls `work(first, end)` for each batch of the numbers below `count`, on all threads.
void forEachBatch(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

/// Starts loading one item of each array. Going through people by place keeps walls and neighbours in the
/// cache, but jumps about in their own arrays.
template <class... Items>
inline void prefetch(std::size_t index, const std::vector<Items>&... arrays) {
    const auto fetch = [](const void* item, std::size_t size) {
        for (std::size_t offset = 0; offset < size + 56; offset += 64)
            __builtin_prefetch(static_cast<const char*>(item) + std::min(offset, size - 1));
    };
    (fetch(&arrays[index], sizeof(Items)), ...);
}

/// Calls `work(item)` for each item, on all threads.
template <class Items, class Work>
void forEachInParallel(const Items& items, Work work) {
    forEachBatch(items.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
            work(items[i]);
    });
}

} // namespace throng
