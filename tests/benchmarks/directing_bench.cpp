// What a loop and a note cost beside an ordinary run of the same crowd, at two sizes, in processor time.

#include "core/direction/notes.h"
#include "core/recording/pinning.h"
#include "core/scene/actor_parts.h"
#include "core/scene/path_edits.h"
#include "tests/support/crowd_scenes.h"

#include <fmt/format.h>

#include <ctime>

using namespace throng;

namespace {

double secondsFor(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void direct(double width) {
    Scene scene = busyHall(0.16 * width, width).scene;
    scene.settings.preRoll = 35;
    scene.settings.duration = 10;
    std::optional<Take> take;
    const double running = secondsFor([&] {
        Simulation simulation(scene);
        take.emplace(simulation);
        while (!simulation.ending())
            take->step(simulation);
    });

    Scene looped = scene;
    looped.settings.loop = 10;
    std::size_t people = 0;
    const double looping = secondsFor([&] {
        Simulation simulation(looped);
        people = simulation.frame().poses.size();
        simulation.runToEnd();
    });

    const double approving = secondsFor([&] { applyEdit(scene, approvalOf(*take).value()); });
    Edit note;
    for (const Actor& actor : scene.actors)
        if (isApproved(actor) && note.put.size() < 3 &&
            std::abs(actor.as<Agent>()->path.at(5).position.x) < 5) {
            Path& path = note.put.emplace_back(Edit::Put{actor}).actor.as<Agent>()->path;
            path = warped(path, [](double time) { return time + 1; });
        }
    const Edit inverse = applyEdit(scene, note);
    std::size_t changed = 0;
    const double mending = secondsFor([&] { changed = mendingOf(scene, {&inverse, 1}).put.size(); });
    fmt::print("{:>7}{:>10}{:>8.2f}{:>8.2f}{:>11.2f}{:>8.2f}{:>10}\n", take->frameAt(0).poses.size(), people,
               running, looping, approving, mending, changed);
}

} // namespace

int main() {
    useThreads(1);
    fmt::print("{:>7}{:>10}{:>8}{:>8}{:>11}{:>8}{:>10}\n", "people", "in loop", "run s", "loop s",
               "approve s", "note s", "made way");
    direct(20);
    direct(200);
}
