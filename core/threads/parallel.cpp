#include "core/threads/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include <optional>

namespace throng {

void runBatches(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    if (count <= batchSize) {
        if (count > 0)
            work(0, count);
        return;
    }
    tbb::parallel_for(std::size_t{0}, batchesFor(count), [&](std::size_t batch) {
        work(batch * batchSize, std::min(count, (batch + 1) * batchSize));
    });
}

void runJobs(std::size_t count, const std::function<void(std::size_t)>& work) {
    tbb::parallel_for(std::size_t{0}, count, work);
}

void limitThreads(int count) {
    static std::optional<tbb::global_control> limit;
    limit.reset();
    if (count > 0)
        limit.emplace(tbb::global_control::max_allowed_parallelism, count);
}

} // namespace throng
