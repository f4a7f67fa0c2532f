#include "app/scene_run.h"

#include "app/argument.h"
#include "core/formats/assignment.h"
#include "core/formats/overwriting.h"

#include <fmt/format.h>

namespace throng {

std::vector<Option> describe(SceneOptions& given) {
    return {
        {"SCENE", "", "A .throng file", &given.scene},
        {"--duration", "S", "Seconds to simulate (default: until everyone is done)", &given.duration},
        {"--seed", "N", "Another number gives another take", &given.seed},
        {"--threads", "N", "How many threads to use (default: all cores)", &given.threads},
        {"--set", "KEY=VALUE", "Change settings.NAME or ACTOR.PROPERTY for this run", &given.assignments}};
}

LoadedScene loadScene(const SceneOptions& options) {
    return withOptions(loadScene(std::filesystem::path(options.scene)), options);
}

LoadedScene withOptions(LoadedScene loaded, const SceneOptions& options) {
    if (options.threads < 0 || options.threads > mostThreads)
        throw InputError(fmt::format("--threads must be from 0 (all cores) to {}", mostThreads));
    useThreads(options.threads);
    const auto apply = [&](std::string_view flag, const std::string& prefix, const std::string& argument) {
        Argument(flag, argument).blame([&] { applyAssignment(loaded.scene, prefix + argument); });
    };
    for (const std::string& assignment : options.assignments)
        apply("--set", "", assignment);
    if (options.duration)
        apply("--duration", "settings.duration=", *options.duration);
    if (options.seed)
        apply("--seed", "settings.seed=", *options.seed);
    return loaded;
}

void refuseClashes(std::span<const std::string> targets, const Scene& scene, const std::string& sceneFile) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
        refuseToOverwrite(targets[i], scene, sceneFile);
        for (const std::string& earlier : targets.first(i))
            if (isSameFile(earlier, targets[i]))
                throw InputError(targets[i] + " is given twice");
    }
}

} // namespace throng
