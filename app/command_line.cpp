#include "app/command_line.h"

#include "app/commands.h"
#include "core/formats/export.h"
#include "core/formats/spelling.h"

#include <CLI/CLI.hpp>

namespace throng {
namespace {

CLI::App* addRun(CLI::App& program, RunOptions& options) {
    std::string formats;
    for (const ExportFormat& format : exportFormats())
        formats.append(" ").append(format.suffix);

    CLI::App* run = program.add_subcommand("run", "Simulate a scene and export the paths");
    run->add_option("SCENE", options.scene, "A .throng file")->required()->type_name("");
    run->add_option("-o,--output", options.outputs,
                    "Export to this file; its suffix picks the format:" + formats)
        ->type_name("FILE")
        ->allow_extra_args(false);
    run->add_option("--report", options.report, "Write who arrived, and more, as JSON")->type_name("FILE");
    run->add_option("--duration", options.duration, "Seconds to simulate (default: until everyone is done)")
        ->type_name("S");
    run->add_option("--fps", options.fps,
                    "Frames a second in the exports, such as 24 or 30000/1001 (default: 30)")
        ->type_name("N");
    run->add_option("--seed", options.seed, "Another number gives another take")->type_name("N");
    run->add_option("--threads", options.threads, "How many threads to use (default: all cores)")
        ->type_name("N");
    run->add_option("--set", options.assignments, "Change settings.NAME or ACTOR.PROPERTY for this run")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    return run;
}

/// Refuses the first argument that the command has no use for.
void refuseExtras(const CLI::App& command) {
    const std::vector<std::string> extras = command.remaining();
    if (extras.empty())
        return;
    std::vector<std::string> flags;
    for (const CLI::Option* option : command.get_options())
        for (const std::string& name : option->get_lnames())
            flags.push_back("--" + name);
    const std::vector<std::string_view> known(flags.begin(), flags.end());
    const std::string& extra = extras.front();
    throw InputError(extra.starts_with('-')
                         ? "unknown option " + extra + suggestionFor(extra.substr(0, extra.find('=')), known)
                         : "unexpected argument " + extra +
                               "; a command takes one scene, and -o goes before each export");
}

/// A bare word that is no file was meant for a command.
void refuseUnknownCommand(const std::optional<std::filesystem::path>& scene) {
    std::error_code unreadable;
    if (scene && !scene->has_extension() && !std::filesystem::exists(*scene, unreadable))
        throw InputError(scene->string() +
                         " is neither a command nor a file; the commands are run and check");
}

int parseAndRun(std::vector<std::string> arguments, Console& console, const OpenEditor& openEditor) {
    CLI::App program("Draw a place, give people goals, and export their paths.", "throng");
    program.set_version_flag("--version", "throng " THRONG_VERSION);
    program.allow_extras()->require_subcommand(0, 1);
    std::optional<std::filesystem::path> sceneToEdit;
    program.add_option("SCENE", sceneToEdit, "Open this scene in the editor")->type_name("");

    RunOptions runOptions;
    const CLI::App* run = addRun(program, runOptions);
    std::filesystem::path sceneToCheck;
    CLI::App* check = program.add_subcommand("check", "List a scene's problems without simulating");
    check->add_option("SCENE", sceneToCheck, "A .throng file")->required()->type_name("");

    try {
        std::reverse(arguments.begin(), arguments.end()); // as CLI11 takes them
        program.parse(arguments);
    } catch (const CLI::Success& request) {
        return program.exit(request, console.out());
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + "; see --help");
    }

    refuseUnknownCommand(sceneToEdit);
    for (const CLI::App* command : std::initializer_list<const CLI::App*>{&program, run, check})
        refuseExtras(*command);
    if (!*run && !*check)
        return openEditor(sceneToEdit);
    if (sceneToEdit)
        throw InputError("unexpected argument " + sceneToEdit->string() + " before the command");
    return *run ? runCommand(runOptions, console) : checkCommand(sceneToCheck, console);
}

} // namespace

int runCommandLine(std::vector<std::string> arguments, Console& console, const OpenEditor& openEditor) {
    try {
        return parseAndRun(std::move(arguments), console, openEditor);
    } catch (const InputError& error) {
        console.error(error.what());
        return BadInput;
    } catch (const WriteError& error) {
        console.error(error.what());
        return NotWritten;
    } catch (const std::bad_alloc&) {
        console.error("there is not enough memory for this scene");
        return NotWritten;
    }
}

} // namespace throng
