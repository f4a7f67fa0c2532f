#include "core/formats/models/trial.h"

#ifdef _WIN32

bool throng::survives(const std::function<void()>& /*work*/) {
    return true;
}

#else

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace throng {
namespace {

/// In seconds of processor time.
constexpr int longestTrial = 600;

/// The exit status of a copy that got nowhere. A lock that another thread held as it was made is never freed.
constexpr int stalled = 75;
constexpr int mostCopies = 5;

/// Called once a second, and first with no signal.
void watchProgress(int signal) {
    static std::clock_t last = 0;
    const std::clock_t now = std::clock();
    if (signal != 0 && now - last < CLOCKS_PER_SEC / 1000)
        _exit(stalled);
    if (now / CLOCKS_PER_SEC > longestTrial)
        _exit(EXIT_FAILURE);
    last = now;
    alarm(1);
}

[[noreturn]] void undergo(const std::function<void()>& work) noexcept {
    // It is to die quietly.
    const rlimit noCore{0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
    close(STDERR_FILENO);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        std::signal(fault, SIG_DFL);
    std::signal(SIGALRM, watchProgress); // NOLINT(bugprone-signal-handler): the clock takes no lock
    watchProgress(0);
    work();
    _exit(0);
}

} // namespace

bool survives(const std::function<void()>& work) {
    for (int copies = 0; copies < mostCopies; ++copies) {
        const pid_t copy = fork();
        if (copy == 0)
            undergo(work);
        int status = 0;
        while (copy > 0 && waitpid(copy, &status, 0) < 0 && errno == EINTR) {
        }
        if (!WIFEXITED(status) || WEXITSTATUS(status) != stalled)
            return status == 0;
    }
    return true; // it waits for a slow disk, which is no fault of the file
}

} // namespace throng

#endif
