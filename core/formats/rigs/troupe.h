#pragma once

// The characters of a scene, each read when it is first cast.

#include "core/formats/rigs/character_file.h"
#include "core/scene/problem.h"

#include <filesystem>
#include <map>

namespace throng {

/// What came of reading a character's files.
struct CharacterReading {
    std::shared_ptr<const LoadedCharacter> loaded = {}; ///< Null if it cannot be used.
    std::string fault = {};                             ///< Why not.
    std::vector<std::string> joints = {};               ///< As far as they are known.
};

CharacterReading readCharacter(const Character& character, const std::filesystem::path& sceneFolder);

/// Each names the character, what it lacks, and why.
std::vector<std::string> warningsOf(const Character& character, const CharacterReading& reading);

/// The same person with the character's figure, tints and clips.
animation::Role playedBy(animation::Role role, const Character& character,
                         const std::shared_ptr<const LoadedCharacter>& loaded);

class Troupe {
public:
    explicit Troupe(std::filesystem::path sceneFolder) : _sceneFolder(std::move(sceneFolder)) {}

    /// The role as the member's character plays it. It stays as it is if they have none that can be read.
    animation::Role cast(const CastMember& member, animation::Role role,
                         std::span<const Character> characters);

    /// Null if there is no such character, or if it cannot be read.
    std::shared_ptr<const animation::Figure> figureOf(const std::string& name,
                                                      std::span<const Character> characters);

    /// Of the characters that were asked for so far.
    const std::vector<std::string>& warnings() const { return _warnings; }

private:
    std::shared_ptr<const LoadedCharacter> load(const std::string& name,
                                                std::span<const Character> characters);

    std::filesystem::path _sceneFolder;
    std::map<std::string, std::shared_ptr<const LoadedCharacter>> _loaded;
    std::vector<std::string> _warnings;
};

/// Of the names that are cast but not listed. It reads no file.
std::vector<Problem> problemsOfCasting(const Scene& scene);

/// Reads each character that the scene lists or casts.
std::vector<Problem> problemsOfCharacters(const Scene& scene, const std::filesystem::path& sceneFolder);

} // namespace throng
