#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace throng {

/// Work is cut into batches of this size whatever the number of threads, so that results join up alike.
inline constexpr std::size_t batchSize = 256;

constexpr std::size_t batchesFor(std::size_t count) {
    return (count + batchSize - 1) / batchSize;
}

/// For the whole process. 0 is all cores.
void limitThreads(int count);

void runBatches(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

void runJobs(std::size_t count, const std::function<void(std::size_t)>& work);

/// Calls `work(i)` for each number below `count`, and on all threads if they are worth sharing.
template <class Work>
void forEachJob(std::size_t count, bool areWorthSharing, const Work& work) {
    if (areWorthSharing && count > 1)
        return runJobs(count, std::cref(work));
    for (std::size_t i = 0; i < count; ++i)
        work(i);
}

/// Calls `work(first, end)` for each batch of the numbers below `count`, on all threads.
template <class Work>
void forEachBatch(std::size_t count, const Work& work) {
    runBatches(count, std::cref(work)); // by reference, so that nothing is allocated
}

/// Calls `work(item)` for each item, on all threads.
template <class Items, class Work>
void forEachInParallel(const Items& items, Work work) {
    forEachBatch(items.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
            work(items[i]);
    });
}

/// Calls `test(item)` for each item, on all threads, and returns whether it held for any.
template <class Items, class Test>
bool anyInParallel(const Items& items, Test test) {
    std::atomic<bool> any = false;
    forEachBatch(items.size(), [&](std::size_t first, std::size_t end) {
        bool held = false;
        for (std::size_t i = first; i < end; ++i)
            held |= test(items[i]);
        if (held)
            any.store(true, std::memory_order_relaxed);
    });
    return any;
}

} // namespace throng
