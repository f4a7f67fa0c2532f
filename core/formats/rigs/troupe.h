#pragma once

// The characters of a scene, each read when it is first cast.

#include "core/animation/role.h"
#include "core/scene/problem.h"

#include <filesystem>
#include <map>

namespace throng {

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
    std::shared_ptr<const animation::Figure> load(const Character& character);

    std::filesystem::path _sceneFolder;
    std::map<std::string, std::shared_ptr<const animation::Figure>> _figures;
    std::vector<std::string> _warnings;
};

/// Reads each character that the scene lists or casts.
std::vector<Problem> problemsOfCharacters(const Scene& scene, const std::filesystem::path& sceneFolder);

} // namespace throng
