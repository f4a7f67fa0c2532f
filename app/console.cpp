#include "app/console.h"

#include <cstdio>
#include <iostream>
#include <map>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace throng {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view eraseLine = "\r\x1b[K";

std::string_view pluralOf(Problem::Kind kind) {
    switch (kind) {
    case Problem::Kind::BadShape:
        return "bad shapes";
    case Problem::Kind::BadStart:
        return "bad starts";
    case Problem::Kind::Unreachable:
        return "unreachable goals";
    case Problem::Kind::Stuck:
        return "people who are stuck";
    case Problem::Kind::MissedCue:
        return "missed times";
    case Problem::Kind::BlockedPin:
        return "clashes with pinned paths";
    case Problem::Kind::Unserved:
        return "goals that leave people waiting";
    case Problem::Kind::Backlog:
        return "sources that lack room";
    case Problem::Kind::BadCharacter:
        return "faults in characters";
    case Problem::Kind::BadSet:
        return "faults in the set";
    case Problem::Kind::InView:
        return "faults in a camera's view";
    case Problem::Kind::BadLoop:
        return "faults in the loop";
    case Problem::Kind::UnknownKey:
        break;
    }
    return "warnings about the file";
}

} // namespace

Console::Console(std::ostream& out, std::ostream& err, bool isTerminal)
    : _out(out), _err(err), _isTerminal(isTerminal), _nextProgress(std::chrono::steady_clock::now() + 500ms) {
}

Console Console::standard() {
    return {std::cout, std::cerr, isatty(fileno(stderr)) != 0};
}

std::ostream& Console::out() {
    clearProgress();
    return _out;
}

void Console::error(std::string_view message) {
    clearProgress();
    _err << "error: " << message << '\n';
}

void Console::warning(std::string_view message) {
    clearProgress();
    _err << "warning: " << message << '\n';
}

void Console::warnOf(std::span<const Problem> problems, std::size_t most) {
    std::map<Problem::Kind, std::size_t> counts;
    for (const Problem& problem : problems)
        if (++counts[problem.kind] <= most)
            warning(problem.message);
    for (const auto& [kind, count] : counts)
        if (count > most)
            warning("those were the first " + std::to_string(most) + " of " + std::to_string(count) + ' ' +
                    std::string(pluralOf(kind)));
}

bool Console::progressIsDue() const {
    return _isTerminal && std::chrono::steady_clock::now() >= _nextProgress;
}

void Console::showProgress(std::string_view line) {
    _err << eraseLine << line << std::flush;
    _showsProgress = true;
    _nextProgress = std::chrono::steady_clock::now() + 250ms;
}

void Console::clearProgress() {
    if (_showsProgress)
        _err << eraseLine << std::flush;
    _showsProgress = false;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return std::to_string(count) + ' ' + std::string(count == 1 ? one : many);
}

} // namespace throng
