#include "app/interruption.h"

#include <atomic>
#include <csignal>

namespace throng {
namespace {

std::atomic<bool> fired = false;
std::atomic<int> lastSignal = SIGINT;

void note(int signal) {
    lastSignal = signal;
    fired = true;
    if (signal == SIGINT)
        std::signal(SIGINT, SIG_DFL);
}

} // namespace

InterruptGuard::InterruptGuard() {
    for (const int signal : {SIGINT, SIGTERM})
        _previous.emplace_back(signal, std::signal(signal, note));
#ifndef _WIN32
    if (_previous.emplace_back(SIGHUP, std::signal(SIGHUP, note)).second == SIG_IGN) // as under nohup
        std::signal(SIGHUP, SIG_IGN);
    // A closed pipe or a limit on a file's size then fails the one write, and does not kill the program.
    for (const int signal : {SIGPIPE, SIGXFSZ})
        _previous.emplace_back(signal, std::signal(signal, SIG_IGN));
#endif
}

InterruptGuard::~InterruptGuard() {
    for (const auto& [signal, handler] : _previous)
        std::signal(signal, handler);
    fired = false;
}

bool InterruptGuard::hasFired() {
    return fired;
}

void InterruptGuard::check() {
    if (fired)
        throw Interruption{};
}

ExitStatus InterruptGuard::exitStatus() {
    return static_cast<ExitStatus>(128 + lastSignal);
}

} // namespace throng
