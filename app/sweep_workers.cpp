#include "app/sweep_workers.h"

#include <QCoreApplication>
#include <QProcess>
#include <fmt/format.h>

#include <csignal>
#include <cstring>
#include <iostream>
#include <list>

#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#include <unistd.h>
#endif

namespace throng {
namespace {

/// The exit status of a job whose text is the message of an exception.
constexpr int threw = 3;

QString thisProgram() {
#ifdef Q_OS_LINUX
    return "/proc/self/exe"; // still this program after an upgrade has replaced its file
#else
    int count = 1;
    std::string name = "throng";
    char* word = name.data();
    const QCoreApplication application(count, &word);
    return QCoreApplication::applicationFilePath();
#endif
}

std::string crashText([[maybe_unused]] int code) {
#ifdef Q_OS_UNIX
    return fmt::format("ended by signal {} ({})", code, strsignal(code));
#else
    return "crashed";
#endif
}

/// A job's process. Destroying this ends it.
struct Worker : QProcess {
    Worker(std::size_t number, const Jobs& jobs) : job(number) {
        QStringList words;
        for (const std::string& word : jobs.argumentsOf(job))
            words << QString::fromStdString(word);
#ifdef Q_OS_LINUX
        setChildProcessModifier([sweep = getpid()] {
            if (prctl(PR_SET_PDEATHSIG, SIGKILL); getppid() != sweep) // it must not outlive a killed sweep
                _exit(1);
        });
#endif
        setProcessChannelMode(ForwardedErrorChannel);
        start(thisProgram(), words);
        if (waitForStarted(-1)) {
            write(jobs.input.data(), std::ssize(jobs.input));
            closeWriteChannel();
        }
    }

    ~Worker() override {
        kill();
        waitForFinished(-1);
    }

    JobOutcome outcome() {
        const int code = exitCode();
        if (error() == FailedToStart)
            return {false, "no process could be started: " + errorString().toStdString()};
        if (exitStatus() == CrashExit)
            return {false, crashText(code)};
        return {code == 0, code == 0 || code == threw ? readAll().toStdString()
                                                      : fmt::format("ended with status {}", code)};
    }

    std::size_t job;
};

} // namespace

void runApart(std::span<const std::size_t> numbers, std::size_t atOnce, const Jobs& jobs) {
    std::list<Worker> workers;
    while ((!numbers.empty() || !workers.empty()) && jobs.goOn()) {
        if (!numbers.empty() && workers.size() < atOnce) {
            if (workers.emplace_back(numbers.front(), jobs).error() == QProcess::FailedToStart &&
                workers.size() > 1) {
                workers.pop_back();
                atOnce = workers.size(); // the system allows no more
            } else {
                numbers = numbers.subspan(1);
            }
            continue;
        }
        // The commands have no event loop, so the workers are heard in turn.
        Worker& worker = workers.front();
        worker.waitForFinished(static_cast<int>(1 + 10 / workers.size()));
        if (worker.state() != QProcess::NotRunning) {
            workers.splice(workers.end(), workers, workers.begin());
        } else if (jobs.goOn()) {
            jobs.receive(worker.job, worker.outcome());
            workers.pop_front();
        }
    }
}

int serveJob(const std::function<std::string()>& work) {
#ifdef Q_OS_LINUX
    prctl(PR_SET_NAME, "throng"); // or lists of processes would say "exe"
#endif
    try {
        std::cout << work();
        return 0;
    } catch (const std::bad_alloc&) {
        std::cout << "there was not enough memory";
    } catch (const std::exception& error) {
        std::cout << error.what();
    }
    return threw;
}

} // namespace throng
