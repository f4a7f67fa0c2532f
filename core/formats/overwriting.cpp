#include "core/formats/overwriting.h"

#include "core/formats/errors.h"
#include "core/formats/json.h"
#include "core/formats/scene/sections.h"
#include "core/formats/text_file.h"
#include "core/formats/writers.h"

#include <QString>

#include <fmt/format.h>

#include <charconv>
#include <fstream>

namespace throng {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
    std::error_code failure;
    const auto real = fs::weakly_canonical(fs::absolute(path, failure), failure);
    return failure ? path : real;
}

/// Whether some picture of the sequence would be that file. Any digits of its name may be the frame's number.
bool isInSequence(const fs::path& file, const fs::path& pattern) {
    const std::string name = file.filename().string();
    for (std::size_t first = 0; first < name.size(); ++first)
        for (std::size_t end = first + 1; end <= name.size(); ++end)
            if (std::uint32_t number = 0;
                std::from_chars(&name[first], name.data() + end, number).ptr == name.data() + end &&
                isSameFile(picture::pathInSequence(pattern, number), file))
                return true;
    return false;
}

/// A scene under another suffix, or one that no longer reads, is still somebody's work.
bool holdsScene(const fs::path& file) {
    std::error_code failure;
    if (!fs::is_regular_file(file, failure) || fs::file_size(file, failure) > largestFile)
        return false;
    // Earlier exports are large, so only what begins like JSON or a comment is read whole.
    std::string bytes(256, ' ');
    std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    const QString start = QString::fromStdString(decodeText(bytes).utf8).trimmed();
    return (start.startsWith('{') || start.startsWith('/')) &&
           decodeText(readFile(file)).utf8.find(inQuotes(sceneFormatName)) != std::string::npos;
}

} // namespace

bool isSameFile(const fs::path& one, const fs::path& other) {
    std::error_code failure;
    return resolved(one) == resolved(other) || fs::equivalent(one, other, failure);
}

void refuseToOverwrite(const fs::path& target, const Scene& scene, const fs::path& sceneFile) {
    const auto refuse = [&](const std::string& what) {
        throw InputError(fmt::format("{} {}; choose another name", target.string(), what));
    };
    if (!sceneFile.empty() && isSameFile(target, sceneFile))
        refuse("is the scene itself, and would be overwritten");
    if (suffixOf(resolved(target)) == ".throng")
        refuse("has the name of a scene");
    if (holdsScene(target))
        refuse("is a scene, and would be overwritten");
    if (!scene.set.file.empty() && isSameFile(target, sceneFile.parent_path() / scene.set.file))
        refuse("is the scene's set, and would be overwritten");
    for (const Character& character : scene.characters) {
        const fs::path file = sceneFile.parent_path() / character.file;
        if (isSameFile(target, file))
            refuse("is the file of the character " + inQuotes(character.name) + ", and would be overwritten");
        for (const ClipChoice& choice : character.clips)
            if (!choice.file.empty() && isSameFile(target, file.parent_path() / choice.file))
                refuse("holds a clip of the character " + inQuotes(character.name) +
                       ", and would be overwritten");
    }
    for (const Actor& actor : scene.actors) {
        const auto* underlay = actor.as<Underlay>();
        if (underlay == nullptr || underlay->file.empty())
            continue;
        const fs::path file = sceneFile.parent_path() / underlay->file;
        if (isSameFile(target, file) || (picture::namesSequence(target) && isInSequence(file, target)))
            refuse(fmt::format("would overwrite {}, the picture of the underlay {}", underlay->file,
                               inQuotes(actor.name)));
    }
}

} // namespace throng
