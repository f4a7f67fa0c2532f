#pragma once

// oneTBB's pair of calls on plain threads, whose start and end ThreadSanitizer can see.

#include <tbb/parallel_for.h>

namespace tbb {

template <class First, class Second>
void parallel_invoke(const First& first, const Second& second) {
    parallel_for(0, 2, [&](int call) { call == 0 ? first() : second(); });
}

} // namespace tbb
