// A program written against release 1.0. Every 1.x must build and pass it as it stands.

#include "expect.h"

#include <throng/core.h>

using namespace throng;

namespace {

constexpr ActorId exitId = 1;
constexpr ActorId adaId = 2;

Scene room() {
    const Intent leave{.goals = {{.anyOf = {exitId}, .wait = 0}}, .navigation = Navigation::Planned};
    Scene scene;
    scene.settings.seed = 7;
    scene.profiles = {{.name = "brisk", .maxSpeed = 1.6}};
    scene.actors = {
        {exitId, "exit", Goal{.shape = rectangle({{11, 0}, {12, 6}}), .exit = true}},
        {adaId, "Ada", Agent{.position = {1, 1}, .radius = 0.25, .maxSpeed = 1.2, .intent = leave}},
        {3, "room", Area{rectangle({{0, 0}, {12, 6}})}},
        {4, "wall", Obstacle{.shape = Wall{.line = {{6, 0}, {6, 4}}, .thickness = 0.2}}},
        {5, "guests",
         Crowd{.region = rectangle({{0, 2}, {4, 6}}), .count = 9, .mix = {{"brisk", 1}}, .intent = leave}}};
    return scene;
}

void runToTheEnd() {
    Simulation simulation(room());
    expect(simulation.problems().empty() && !isEndless(simulation.scene()), "problems");
    std::vector<Frame> frames;
    FrameSampler sampler(0, 2, 24, [&](const Frame& frame) {
        frames.push_back(frame);
        return true;
    });
    for (sampler.sample(simulation); !simulation.finished(); sampler.sample(simulation)) {
        simulation.step();
        expect(simulation.time() < timeLimitOf(simulation.scene()), "finished");
    }
    expect(frames.size() == 49 && frames[0].poses.size() == 10, "FrameSampler");
    const Pose& ada = frames.back().poses[0];
    expect((*frames.back().cast)[ada.member].name == "Ada" && ada.activity == Activity::Walking, "Pose");
    const Report report = simulation.report();
    expect(report.arrived == 10 && report.stuck.empty() && report.unreachable.empty(), "Report");
}

void editAndBranch() {
    useThreads(1);
    Simulation simulation(room());
    simulation.step();
    Simulation copy = simulation;
    simulation.step();
    copy.step();
    expect(copy.frame().poses == simulation.frame().poses, "a copy goes on alike");

    copy.apply(removalOf(copy.scene(), std::vector{adaId}));
    copy.step();
    expect(copy.frame().poses.size() == 9, "a live edit");

    Scene scene = room();
    const Edit undo = applyEdit(scene, {.put = {{{unusedId(scene), "bell", Cue{.time = 5}}}}});
    expect(scene != room(), "applyEdit");
    applyEdit(scene, undo);
    expect(scene == room(), "its inverse");
}

} // namespace

int main() {
    runToTheEnd();
    editAndBranch();
}
