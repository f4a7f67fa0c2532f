#pragma once

// Does jobs side by side, each in a process of its own, so that one that crashes or is killed for its
// memory takes no other with it.

#include <functional>
#include <span>
#include <string>

namespace throng {

struct JobOutcome {
    bool succeeded = false;
    std::string text; ///< What the job returned, or else why it failed.
};

struct Jobs {
    /// Called in the job's process, which is a copy of this one.
    std::function<std::string(std::size_t job)> work;

    /// Called here as each job ends.
    std::function<void(std::size_t job, const JobOutcome&)> receive;

    /// Asked several times a second. If it says no, the jobs under way are ended and not received.
    std::function<bool()> goOn;
};

/// Keeps up to `atOnce` of them going.
void runApart(std::span<const std::size_t> numbers, std::size_t atOnce, const Jobs& jobs);

} // namespace throng
