// Writes the man page and the completion scripts into the current folder, which must hold throng.1.in.

#include "app/command_line.h"
#include "core/formats/atomic_file.h"
#include "core/formats/text_file.h"
#include "packaging/help/completion.h"
#include "packaging/help/man_page.h"

using namespace throng;

int main() {
    const std::vector<Command> commands = allCommands();

    constexpr std::string_view gap = ".\\\" The commands go here.\n";
    std::string page = readFile("throng.1.in");
    writeFile("throng.1", page.replace(page.find(gap), gap.size(), help::manSections(commands)));

    writeFile("throng.bash", help::bashCompletion(commands));
    writeFile("_throng", help::zshCompletion(commands));
    writeFile("throng.fish", help::fishCompletion(commands));
}
