#include "app/commands.h"
#include "core/formats/scene_file.h"
#include "core/simulation/simulation.h"

namespace throng {

ExitStatus checkCommand(const std::filesystem::path& scene, Console& console) {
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

} // namespace throng
