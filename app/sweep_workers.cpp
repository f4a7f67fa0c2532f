#include "app/sweep_workers.h"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstring>
#include <list>
#include <system_error>
#include <utility>
#include <vector>

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace throng {
namespace {

constexpr int patienceMilliseconds = 200;

/// The exit status of a job whose text is the message of an exception.
constexpr int threw = 3;

[[noreturn]] void serve(const std::function<std::string()>& work, int pipe, [[maybe_unused]] pid_t parent) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
#endif
    std::string text;
    int status = threw;
    try {
        text = work();
        status = 0;
    } catch (const std::bad_alloc&) {
        text = "there was not enough memory";
    } catch (const std::exception& error) {
        text = error.what();
    }
    for (std::string_view rest = text; !rest.empty();) {
        const ssize_t written = write(pipe, rest.data(), rest.size());
        if (written < 0 && errno != EINTR)
            _exit(1);
        rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    _exit(status); // the destructors and the buffered output are the parent's
}

/// A job's process. Destroying this ends it.
class Worker {
public:
    /// Throws std::system_error if no process can be made.
    Worker(std::size_t job, const Jobs& jobs) : _job(job) {
        std::array<int, 2> ends{};
        if (::pipe(ends.data()) != 0)
            throw std::system_error(errno, std::generic_category());
        const pid_t parent = getpid();
        _process = fork();
        const int cause = errno;
        if (_process == 0)
            serve([&] { return jobs.work(job); }, ends[1], parent);
        close(ends[1]);
        _pipe = ends[0];
        if (_process < 0) {
            close(_pipe);
            throw std::system_error(cause, std::generic_category());
        }
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    ~Worker() {
        if (_process > 0) {
            kill(_process, SIGKILL);
            reap();
        }
        close(_pipe);
    }

    std::size_t job() const { return _job; }
    int pipe() const { return _pipe; }

    /// Takes what the process has sent, and returns whether that was all.
    bool listen() {
        std::array<char, 4096> block{};
        const ssize_t size = read(_pipe, block.data(), block.size());
        _text.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
        return size == 0 || (size < 0 && errno != EINTR);
    }

    JobOutcome outcome() {
        const int status = reap();
        if (WIFSIGNALED(status))
            return {false,
                    fmt::format("ended by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)))};
        const int code = WEXITSTATUS(status);
        return {code == 0, code == 0 || code == threw ? _text : fmt::format("ended with status {}", code)};
    }

private:
    int reap() {
        int status = 0;
        while (waitpid(_process, &status, 0) < 0 && errno == EINTR) {
        }
        _process = 0;
        return status;
    }

    std::size_t _job;
    pid_t _process = 0;
    int _pipe = -1;
    std::string _text;
};

void attend(std::list<Worker>& workers, const Jobs& jobs) {
    std::vector<pollfd> pipes;
    pipes.reserve(workers.size());
    for (const Worker& worker : workers)
        pipes.push_back({worker.pipe(), POLLIN, 0});
    if (poll(pipes.data(), pipes.size(), patienceMilliseconds) <= 0)
        return;
    auto next = workers.begin();
    for (const pollfd& pipe : pipes) {
        const auto worker = next++;
        if (pipe.revents != 0 && worker->listen() && jobs.goOn()) {
            jobs.receive(worker->job(), worker->outcome());
            workers.erase(worker);
        }
    }
}

} // namespace

void runApart(std::span<const std::size_t> numbers, std::size_t atOnce, const Jobs& jobs) {
    std::list<Worker> workers;
    while ((!numbers.empty() || !workers.empty()) && jobs.goOn()) {
        if (numbers.empty() || workers.size() >= atOnce) {
            attend(workers, jobs);
            continue;
        }
        try {
            workers.emplace_back(numbers.front(), jobs);
        } catch (const std::system_error& error) {
            if (!workers.empty()) {
                atOnce = workers.size(); // the system allows no more
                continue;
            }
            jobs.receive(numbers.front(), {false, "no process could be started: " + error.code().message()});
        }
        numbers = numbers.subspan(1);
    }
}

} // namespace throng
