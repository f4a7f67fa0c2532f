#include "app/command.h"
#include "core/formats/rigs/troupe.h"
#include "core/formats/scene/schema.h"
#include "core/formats/scene_file.h"
#include "core/formats/sets/set_file.h"
#include "core/simulation/simulation.h"

namespace throng {
namespace {

/// Before the first step, even of a pre-roll, which may last an hour.
Simulation outsetOf(Scene scene) {
    struct Outset {
        Simulation simulation;
    };
    try {
        return Simulation(std::move(scene), [](const Simulation& first) { throw Outset{first}; });
    } catch (Outset& outset) {
        return std::move(outset.simulation);
    }
}

std::string headcountOf(const Simulation& outset) {
    const std::string people = counted(outset.report().people, "person", "people");
    const auto sources = std::ranges::count_if(
        outset.scene().actors, [](const Actor& actor) { return actor.as<Source>() != nullptr; });
    return sources == 0 ? people : people + " and more to come from " + counted(sources, "source", "sources");
}

ExitStatus check(const std::filesystem::path& scene, Console& console) {
    LoadedScene loaded = loadScene(scene);
    const Simulation simulation = outsetOf(std::move(loaded.scene));
    std::vector<Problem> problems = std::move(loaded.warnings);
    for (Problem& problem : simulation.problems())
        problems.push_back(std::move(problem));
    if (std::optional<Problem> problem = problemOfSet(simulation.scene().set, scene.parent_path()))
        problems.push_back(std::move(*problem));
    std::ranges::move(problemsOfCharacters(simulation.scene(), scene.parent_path()),
                      std::back_inserter(problems));

    console.warnOf(problems, 100);
    console.out() << scene.string() << ": " << headcountOf(simulation) << ", "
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

Command schemaCommand() {
    return {"schema", "Print the JSON Schema of the scene file", {}, [](Console& console) {
                console.out() << sceneSchema();
                return Done;
            }};
}

} // namespace throng
