#pragma once

#include "core/scene/problem.h"

#include <chrono>
#include <ostream>

namespace throng {

/// Where the commands speak: results to one stream, and warnings, errors and progress to another.
class Console {
public:
    /// Progress is shown only if `err` is a terminal.
    Console(std::ostream& out, std::ostream& err, bool isTerminal);

    /// On the standard streams.
    static Console standard();

    std::ostream& out();
    void error(std::string_view message);
    void warning(std::string_view message);

    /// Warns of the first `most` problems of each kind, and counts the rest.
    void warnOf(std::span<const Problem> problems, std::size_t most = mostProblemsTold);

    /// Whether it is time to `showProgress`, which it never is in a short run.
    bool progressIsDue() const;

    /// A line that the next one overwrites.
    void showProgress(std::string_view line);

private:
    void clearProgress();

    std::ostream& _out;
    std::ostream& _err;
    bool _isTerminal;
    bool _showsProgress = false;
    std::chrono::steady_clock::time_point _nextProgress;
};

/// "1 person", "2 people".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

} // namespace throng
