#include "packaging/help/completion.h"

#include "packaging/help/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng::help {
namespace {

/// How one shell is told to offer each kind of value.
struct Offers {
    std::string_view scenes;
    std::string_view files;
    std::string_view words; ///< With {} for the words.
    std::string_view nothing;

    /// Going by the name that the help gives the value.
    std::string of(const Option& option) const {
        const std::string& value = flagsOf(option).empty() ? option.names : option.valueName;
        if (value.find('|') != std::string::npos)
            return fmt::format(fmt::runtime(words), fmt::join(split(value, '|'), " "));
        return std::string(value == "SCENE" ? scenes : value == "FILE" || value == "PLAN" ? files : nothing);
    }
};

bool takesValue(const Option& option) {
    return !std::holds_alternative<bool*>(option.target);
}

std::string quotedForZsh(std::string_view text) {
    return '"' + escaped(text, "\"$`\\") + '"';
}

std::string quotedForFish(std::string_view text) {
    return '\'' + escaped(text, "'\\") + '\'';
}

constexpr std::string_view bashScript = R"sh(# Completion of throng for bash.
_throng_words() {{
    mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -W "$1" -- "$cur")
}}

_throng() {{
    local cur prev words cword split
    _init_completion -s || return
    if ((cword == 1)); then
        _filedir throng
        _throng_words '{} --help --version'
        return
    fi
    case ${{words[1]}} in
{}    esac
}}
complete -F _throng throng throng-headless
)sh";

constexpr std::string_view bashCommand = R"sh(    {})
        case $prev in
{}        *) if [[ $cur == -* ]]; then _throng_words '{}'; else {}; fi ;;
        esac ;;
)sh";

constexpr std::string_view zshScript = R"sh(#compdef throng throng-headless
if ((CURRENT == 2)); then
    local -a names=({})
    _describe command names
    _files -g '*.throng'
    [[ $PREFIX == -* ]] && compadd -- --help --version
    return 0
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh";

} // namespace

std::string bashCompletion(const std::vector<Command>& commands) {
    const Offers offers{"_filedir throng", "_filedir", "_throng_words '{}'", ":"};
    std::vector<std::string> names;
    std::string cases;
    for (const Command& command : commands) {
        std::string allFlags = "--help";
        std::string values;
        std::string argument(offers.nothing);
        for (const Option& option : command.options) {
            const std::vector<std::string> flags = flagsOf(option);
            for (const std::string& flag : flags)
                allFlags += " " + flag;
            if (flags.empty())
                argument = offers.of(option);
            else if (takesValue(option))
                values += fmt::format("        {}) {} ;;\n", fmt::join(flags, " | "), offers.of(option));
        }
        names.push_back(command.name);
        cases += fmt::format(bashCommand, command.name, values, allFlags, argument);
    }
    return fmt::format(bashScript, fmt::join(names, " "), cases);
}

std::string zshCompletion(const std::vector<Command>& commands) {
    const Offers offers{"_files -g '*.throng'", "_files", "({})", " "};
    std::vector<std::string> names;
    std::string cases;
    for (const Command& command : commands) {
        std::vector<std::string> specifications{"--help"};
        for (const Option& option : command.options) {
            if (flagsOf(option).empty())
                specifications.push_back(quotedForZsh(":" + option.names + ":" + offers.of(option)));
            const bool repeats = std::holds_alternative<std::vector<std::string>*>(option.target);
            const std::string value =
                takesValue(option) ? ":" + escaped(option.valueName, ":") + ":" + offers.of(option) : "";
            for (const std::string& flag : flagsOf(option))
                specifications.push_back(quotedForZsh(
                    fmt::format("{}{}[{}]{}", repeats ? "*" : "", flag, escaped(option.help, "[]"), value)));
        }
        names.push_back(quotedForZsh(command.name + ":" + command.help));
        cases += fmt::format("{}) _arguments {} ;;\n", command.name, fmt::join(specifications, " \\\n    "));
    }
    return fmt::format(zshScript, fmt::join(names, "\n        "), cases);
}

std::string fishCompletion(const std::vector<Command>& commands) {
    const Offers offers{"-k -a '(__fish_complete_suffix .throng)'", "-F", "-f -a '{}'", "-f"};
    const std::string first = "complete -c throng -n __fish_use_subcommand";
    std::string script = fmt::format(
        "complete -c throng -f\ncomplete -c throng -l help\n{0} -l version\n{0} {1}\n", first, offers.scenes);
    for (const Command& command : commands) {
        script += fmt::format("{} -a {} -d {}\n", first, command.name, quotedForFish(command.help));
        for (const Option& option : command.options) {
            script += fmt::format("complete -c throng -n '__fish_seen_subcommand_from {}'", command.name);
            for (const std::string& flag : flagsOf(option))
                script += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
            if (!flagsOf(option).empty())
                script += (takesValue(option) ? " -r -d " : " -d ") + quotedForFish(option.help);
            script += " " + offers.of(option) + "\n";
        }
    }
    return script + "complete -c throng-headless -w throng\n";
}

} // namespace throng::help
