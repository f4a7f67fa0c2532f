#pragma once

#include "app/command.h"

#include <future>
#include <stop_token>
#include <vector>

namespace throng {

/// Ends a command that was asked to stop before it had written anything.
struct Interruption {};

/// While it lives, Ctrl+C, SIGTERM and SIGHUP only ask the command to stop. It can then clear its work files
/// away. A second Ctrl+C ends the program at once.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

    static bool hasFired();

    /// Throws Interruption if it has.
    static void check();

    /// 128 plus the number of the last signal that fired, as a shell would give it.
    static ExitStatus exitStatus();

private:
    std::vector<std::pair<int, void (*)(int)>> _previous;
};

/// For work that may involve another program and work files, of which a signal must leave neither behind.
template <class Work>
auto unlessInterrupted(Work work) {
    const InterruptGuard guard;
    std::stop_source stop;
    auto result = std::async(std::launch::async, work, stop.get_token());
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
        if (InterruptGuard::hasFired())
            stop.request_stop();
    InterruptGuard::check();
    return result.get();
}

} // namespace throng
