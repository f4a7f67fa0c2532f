#pragma once

// oneTBB's limit on threads. It is one unless a test asks for more, since threads start slowly in an
// emulator.

#include <cstddef>

namespace tbb {

class global_control {
public:
    enum parameter { max_allowed_parallelism };

    global_control(parameter /*which*/, std::size_t threads) { _threads = threads; }
    ~global_control() { _threads = 1; }

    static std::size_t active_value(parameter /*which*/) { return _threads; }

private:
    static inline std::size_t _threads = 1;
};

} // namespace tbb
