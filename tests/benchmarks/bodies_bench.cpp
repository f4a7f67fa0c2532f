// How fast bodies are posed and written, and that a longer export of them needs no more memory.

#include "core/animation/repertoire.h"
#include "core/formats/export.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/core/animation/filming.h"

#include <QTemporaryDir>
#include <fmt/format.h>

#include <sys/wait.h>
#include <unistd.h>

using namespace throng;
using namespace throng::animation;

namespace {

constexpr int people = 100;

/// A walk with a turn or a stop every five seconds.
Walk errand(int seconds) {
    Stroll stroll(level);
    for (int stretch = 0; stretch < seconds / 5; ++stretch)
        stroll.go(5, directionAt(stretch) * (stretch % 4 == 3 ? 0 : 1.3), toDegrees(stretch));
    return stroll.samples;
}

/// In millions a second: as an export makes them, which plans the steps too, and when they are posed again.
std::pair<double, double> posesMade(int fps, const Repertoire& clips) {
    constexpr int seconds = 60;
    const Walk path = errand(seconds + 5);
    std::pair<double, double> cost;
    for (int person = 0; person < people; ++person) {
        Role role = roleOf(std::to_string(person), "adult");
        role.styling = stylingOf(std::make_shared<Repertoire>(clips), role.seed);
        const auto play = [&](Animator& animator, int from, int to) {
            for (int frame = from * fps; frame < to * fps; ++frame)
                animator.poseAt(static_cast<double>(frame) / fps);
        };
        const auto streaming = makeAnimator(role, level);
        cost.first +=
            costOf([&] {
                auto sample = path.begin();
                for (int second = 0; second < seconds; ++second) {
                    while (sample - path.begin() < std::lround((second + 1 + foresight) * samplesPerSecond))
                        streaming->add(*sample++);
                    streaming->forgetBefore(second);
                    play(*streaming, second, second + 1);
                }
            }).processor;
        const auto whole = animatorOn(path, role);
        whole->poseAt(seconds);
        cost.second += costOf([&] { play(*whole, 0, seconds); }).processor;
    }
    const double millions = people * seconds * fps / 1e6;
    return {millions / cost.first, millions / cost.second};
}

/// In a process of its own, which has its own peak of memory.
void printExport(const std::filesystem::path& path, int count, int seconds) {
    std::fflush(stdout);
    if (const pid_t child = fork(); child != 0) {
        waitpid(child, nullptr, 0);
        return;
    }
    Cast cast;
    for (int person = 0; person < count; ++person)
        cast.add({.name = std::to_string(person), .colour = {}, .radius = 0.2});
    Frame frame{0, std::make_shared<const Cast>(std::move(cast)), std::vector<Pose>(count)};
    const int frames = seconds * samplesPerSecond;
    const Cost cost = costOf([&] {
        Export file(path, {.fps = samplesPerSecond, .figures = Figures::Bodies});
        for (int step = 0; step < frames; ++step) {
            frame.time = static_cast<double>(step) / samplesPerSecond;
            for (std::uint32_t i = 0; i < frame.poses.size(); ++i) {
                const double angle = 0.13 * frame.time + i;
                frame.poses[i] = {i,
                                  Activity::Walking,
                                  directionAt(angle) * 10,
                                  leftOf(directionAt(angle)) * 1.3,
                                  {},
                                  toDegrees(wrapped(angle + pi / 2))};
            }
            file.follow(frame);
            file.add(frame);
        }
        file.commit();
    });
    fmt::print("{:<22}{:>8}{:>9}{:>12.2f}{:>10.1f}{:>10.1f}\n", path.filename().string(), count, seconds,
               count / 1e6 * frames / cost.processor, static_cast<double>(file_size(path)) / 1e6,
               peakMegabytes());
    std::fflush(stdout);
    _exit(0);
}

} // namespace

int main() {
    Repertoire clips;
    for (const ClipState state : {ClipState::Walk, ClipState::Idle})
        clips.of(state) = {{{std::vector<Posture>(40)}}};
    fmt::print("{:<42}{:>16}{:>14}\n", "Million poses a second, one core, 30 fps", "With planning",
               "Posed again");
    for (const auto& [label, repertoire] :
         {std::pair{"Built-in figure", Repertoire{}}, {"With clips", clips}}) {
        std::pair<double, double> best; // of five, as other work on the same core only ever slows it
        for (int round = 0; round < 5; ++round)
            best = std::max(best, posesMade(30, repertoire));
        fmt::print("{:<42}{:>16.2f}{:>14.2f}\n", label, best.first, best.second);
    }
    fmt::print("\n");

    const QTemporaryDir temporary;
    const std::filesystem::path folder = temporary.path().toStdString();
    fmt::print("{:<22}{:>8}{:>9}{:>12}{:>10}{:>10}\n", "Export", "People", "Seconds", "M poses/s", "File MB",
               "Peak MB");
    for (const char* name : {"take.glb", "take.usda", "take.footfalls.csv"})
        for (const int seconds : {60, 600})
            printExport(folder / name, 20, seconds);
    printExport(folder / "take.glb", 2000, 10);
}
