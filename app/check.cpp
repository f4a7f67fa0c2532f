#include "app/command.h"
#include "core/formats/scene_file.h"
#include "core/simulation/simulation.h"

namespace throng {
namespace {

ExitStatus check(const std::filesystem::path& scene, Console& console) {
    LoadedScene loaded = loadScene(scene);
    const Simulation simulation(std::move(loaded.scene));
    std::vector<Problem> problems = std::move(loaded.warnings);
    for (Problem& problem : simulation.problems())
        problems.push_back(std::move(problem));

    console.warnOf(problems, 100);
    console.out() << scene.string() << ": " << counted(simulation.report().people, "person", "people") << ", "
                  << (problems.empty() ? "no problems" : counted(problems.size(), "problem", "problems"))
                  << '\n';
    return problems.empty() ? Done : HasProblems;
}

} // namespace

Command checkCommand() {
    const auto scene = std::make_shared<std::string>();
    return {"check",
            "List a scene's problems without simulating",
            {{"SCENE", "", "A .throng file", scene.get()}},
            [scene](Console& console) { return check(*scene, console); }};
}

} // namespace throng
