#include "core/formats/models/trial.h"

#ifdef _WIN32

bool throng::survives(const std::function<void()>& /*work*/) {
    return true;
}

#else

#include <cerrno>
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace throng {
namespace {

constexpr unsigned longestTrialSeconds = 600;

[[noreturn]] void undergo(const std::function<void()>& work) noexcept {
    // It is to die quietly.
    const rlimit noCore{0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
    close(STDERR_FILENO);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM})
        std::signal(fault, SIG_DFL);
    alarm(longestTrialSeconds);
    work();
    _exit(0);
}

} // namespace

bool survives(const std::function<void()>& work) {
    const pid_t copy = fork();
    if (copy == 0)
        undergo(work);
    int status = 0;
    while (copy > 0 && waitpid(copy, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

} // namespace throng

#endif
