// The editor against its targets, in the real window with a canvas of 1600 by 900 pixels.

#include "core/formats/scene_file.h"
#include "tests/support/scratch_folder.h"
#include "ui/exporting/export_commands.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QApplication>
#include <QSettings>
#include <QTest>
#include <QTimer>

#include <fmt/format.h>

#include <ctime>

using namespace throng;
using namespace throng::ui;

namespace {

double threadMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

void report(const std::string& work, double milliseconds, double target) {
    fmt::print("{:<52}{:>9.1f}{:>9.0f}{:>8.2f}\n", work, milliseconds, target, milliseconds / target);
}

/// The longest turn of the event loop since it was last reported, in milliseconds.
struct {
    double cpu = 0;
    double clock = 0;
} longestTurn;

void reportBlocking(const std::string& work) {
    report("  longest block while " + work, std::exchange(longestTurn.cpu, 0), 100);
    report("  the same by the clock", std::exchange(longestTurn.clock, 0), 100);
}

void runUntil(const std::function<bool()>& done) {
    do {
        QTest::qSleep(1);
        QElapsedTimer turn;
        turn.start();
        const double start = threadMilliseconds();
        QApplication::processEvents();
        longestTurn = {std::max(longestTurn.cpu, threadMilliseconds() - start),
                       std::max(longestTurn.clock, static_cast<double>(turn.nsecsElapsed()) / 1e6)};
    } while (!done());
}

/// Until the worker is idle and the panels have caught up.
void settle(const Workspace& w) {
    int quietTurns = 0;
    runUntil(
        [&] { return w.player.isSettled() && w.player.task() == Player::Task::None && ++quietTurns > 3; });
}

void open(const Workspace& w, const Scene& scene) {
    w.document.replace(scene);
    w.canvas.fitAll();
    longestTurn = {};
    settle(w);
}

/// One person to two square metres, all bound for the far side.
Scene plazaWith(int people) {
    const double depth = std::sqrt(2.0 * people * 9 / 16);
    const double width = depth * 16 / 9;
    Scene scene;
    scene.actors = {{1, "east", Goal{rectangle({{width + 5, 0}, {width + 7, depth}}), true}},
                    {2, "crowd", Crowd{rectangle({{0, 0}, {width, depth}}), people, {}, 1, {{{{1}}}}}}};
    return scene;
}

Scene gasWith(int balls) {
    Scene scene = plazaWith(balls);
    Crowd& crowd = *scene.actors.back().as<Crowd>();
    crowd.mix = {{"ball"}};
    crowd.intent = {};
    scene.actors.front().body = Area{crowd.region};
    return scene;
}

Scene pillars(int columns, int rows) {
    Scene scene;
    for (int i = 0; i < columns * rows; ++i) {
        const int row = i / columns;
        scene.actors.push_back({static_cast<ActorId>(i + 1), fmt::format("Pillar {}", i + 1),
                                Obstacle{regularPolygon({3.0 * (i % columns), 3.0 * row}, 1, 4)}});
    }
    return scene;
}

void timePlayback(const Workspace& w, const Scene& scene, const char* what, double target) {
    open(w, scene);
    int frames = 0;
    const QObject context;
    QObject::connect(&w.player, &Player::momentChanged, &context, [&] { ++frames; });
    QTest::mouseMove(w.window.windowHandle(), w.window.rect().center());
    const double start = threadMilliseconds();
    w.player.play();
    runUntil([&] { return frames >= 90; });
    report(fmt::format("A frame with {}", what), (threadMilliseconds() - start) / frames, target);

    const ScratchFolder folder;
    w.player.setRange(0, 0.5);
    exportTo(w, QString::fromStdString(folder / "paths.csv"));
    settle(w);
    reportBlocking("routing, playing, exporting");
}

void timeEditing(const Workspace& w) {
    open(w, pillars(100, 50));
    const auto time = [&](const std::string& work, const std::function<void()>& act) {
        const double start = threadMilliseconds();
        act();
        for (int turn = 0; turn < 3; ++turn)
            QApplication::processEvents();
        report(work + " 5000 obstacles", threadMilliseconds() - start, 300);
        settle(w);
    };
    QWindow* window = w.window.windowHandle();
    const QPoint grip =
        w.canvas.viewport()->mapTo(&w.window, w.canvas.stage().framing.toPixel({150, 75}).toPoint());
    time("Select all of", [&] { w.action("selectAll")->trigger(); });
    time("Press, drag once and release", [&] {
        QTest::mousePress(window, Qt::LeftButton, {}, grip);
        QTest::mouseMove(window, grip + QPoint(30, 20));
        QTest::mouseRelease(window, Qt::LeftButton, {}, grip + QPoint(30, 20));
    });
    time("Delete", [&] { w.action("delete")->trigger(); });
    if (w.document.history().index() != 2 || !w.document.scene().actors.empty())
        throw std::logic_error("the gestures did not act");
    time("Undo deleting", [&] { w.action("undo")->trigger(); });
    reportBlocking("routing");
}

/// The longest that the window's thread works between two ticks of a timer, until all is quiet again.
void timeStall(const Workspace& w, const std::string& work, const std::function<void()>& act) {
    double last = threadMilliseconds();
    double longest = 0;
    QTimer ticks;
    QObject::connect(&ticks, &QTimer::timeout, [&] {
        const double now = threadMilliseconds();
        longest = std::max(longest, now - std::exchange(last, now));
    });
    ticks.start(1);
    act();
    settle(w);
    report("Longest stall in " + work, longest, 300);
}

void timeLargeScene(MainWindow& window) {
    const Workspace& w = window.workspace();
    const ScratchFolder folder;
    const QString file = QString::fromStdString(folder / "large.throng");
    saveScene(plazaWith(100'000), folder / "large.throng");
    w.document.markSaved({});
    window.open(file);
    settle(w);
    w.document.select({2});
    timeStall(w, "breaking up 100000", [&] { w.action("breakUp")->trigger(); });
    if (w.document.scene().actors.size() < 100'000)
        throw std::logic_error("the crowd was not broken up");
    timeStall(w, "saving them", [&] { w.action("save")->trigger(); });
    timeStall(w, "opening them", [&] { window.open(file); });
}

} // namespace

int main(int argc, char** argv) {
    const ScratchFolder home;
    qputenv("XDG_DATA_HOME", (home / "data").c_str());
    const QApplication application(argc, argv);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, QString::fromStdString(home / "settings"));
    MainWindow window;
    const Workspace& w = window.workspace();
    w.canvas.setFixedSize(1600, 900);
    window.show();
    settle(w);

    fmt::print("CPU time of the window's thread. A ratio up to 1 meets the target.\n");
    fmt::print("{:<52}{:>9}{:>9}{:>8}\n", "", "ms", "target", "ratio");
    timePlayback(w, plazaWith(10'000), "10000 moving people", 8);
    timePlayback(w, plazaWith(100'000), "100000 moving people", 33);
    timePlayback(w, gasWith(100'000), "100000 balls", 33);
    timeEditing(w);
    timeLargeScene(window);
}
