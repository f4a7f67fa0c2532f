#pragma once

#include <atomic>

namespace throng::ui {

/// How far a long task has come, and the way to stop it. Shared between threads.
struct Progress {
    std::atomic<double> share = 0;
    std::atomic<bool> cancelled = false;
};

} // namespace throng::ui
