#include "packaging/help/man_page.h"

#include "packaging/help/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace throng::help {
namespace {

std::string roff(std::string_view text) {
    return escaped(text, "-\\");
}

/// \& keeps a leading full stop from being read as a request.
std::string sentence(std::string_view text) {
    return "\\&" + roff(text) + ".\n";
}

std::string headOf(const Option& option) {
    if (flagsOf(option).empty())
        return fmt::format("\\fI{}\\fR", roff(option.names));
    const std::string flags = roff(fmt::format("{}", fmt::join(flagsOf(option), ", ")));
    return fmt::format("\\fB{}\\fR \\fI{}\\fR", flags, roff(option.valueName));
}

} // namespace

std::string manSections(const std::vector<Command>& commands) {
    std::string page;
    for (const Command& command : commands) {
        page += ".SS throng " + command.name;
        for (const Option& option : command.options)
            if (flagsOf(option).empty())
                page += " " + option.names;
        if (std::ranges::any_of(command.options, [](const Option& each) { return !flagsOf(each).empty(); }))
            page += " [OPTION]...";
        page += "\n" + sentence(command.help);
        for (const Option& option : command.options)
            page += ".TP\n" + headOf(option) + "\n" + sentence(option.help);
    }
    return page;
}

} // namespace throng::help
