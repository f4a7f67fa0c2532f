#pragma once

// oneTBB's loop on plain threads, whose start and end ThreadSanitizer can see. Cross builds use it too.

#include <tbb/global_control.h>

#include <algorithm>
#include <future>
#include <vector>

namespace tbb {

/// Neighbouring indices go to different threads, so that a race between them shows every time.
template <class Index, class Work>
void parallel_for(Index first, Index end, const Work& work) {
    const auto allowed = global_control::active_value(global_control::max_allowed_parallelism);
    const Index threads = std::min(static_cast<Index>(allowed), end - first);
    const auto doShare = [&](Index share) {
        for (Index i = first + share; i < end; i += threads)
            work(i);
    };
    std::vector<std::future<void>> helpers;
    for (Index share = 1; share < threads; ++share)
        helpers.push_back(std::async(std::launch::async, doShare, share));
    doShare(0);
    for (std::future<void>& helper : helpers)
        helper.get();
}

} // namespace tbb
