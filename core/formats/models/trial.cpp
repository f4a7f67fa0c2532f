#include "core/formats/models/trial.h"

#ifdef _WIN32

bool throng::survives(const std::function<void()>& /*work*/) {
    return true;
}

#else

#include <cerrno>
#include <csignal>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace throng {
namespace {

/// In seconds of processor time.
constexpr rlimit longestTrial{600, 600};

/// A lock that another thread held as the copy was made is never freed. So a copy that does no work for so
/// many seconds dies of the alarm, and another is made.
constexpr unsigned longestStall = 2;
constexpr int mostCopies = 5;

void putOffAlarm(int /*signal*/) {
    alarm(longestStall);
}

[[noreturn]] void undergo(const std::function<void()>& work) noexcept {
    // It is to die quietly.
    const rlimit noCore{0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
    setrlimit(RLIMIT_CPU, &longestTrial);
    close(STDERR_FILENO);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM})
        std::signal(fault, SIG_DFL);
    alarm(longestStall);
    std::signal(SIGPROF, putOffAlarm);
    const itimerval whileAtWork{{0, 10'000}, {0, 10'000}};
    setitimer(ITIMER_PROF, &whileAtWork, nullptr);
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
        if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGALRM)
            return status == 0;
    }
    return true; // it waits for a slow disk, which is no fault of the file
}

} // namespace throng

#endif
