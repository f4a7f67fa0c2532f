#include "core/formats/rigs/troupe.h"

#include "core/formats/errors.h"
#include "core/formats/json.h"
#include "core/formats/rigs/character_file.h"
#include "core/formats/spelling.h"
#include "core/scene/actor_parts.h"
#include "core/scene/random_stream.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng {
namespace {

template <class Items>
std::vector<std::string_view> namesIn(const Items& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items)
        names.push_back(item.name);
    return names;
}

} // namespace

animation::Role Troupe::cast(const CastMember& member, animation::Role role,
                             std::span<const Character> characters) {
    const auto figure =
        member.likeness == Likeness::Person ? figureOf(member.character, characters) : nullptr;
    const auto character = std::ranges::find(characters, member.character, &Character::name);
    if (!figure || character == characters.end())
        return role;
    role = playedBy(std::move(role), figure);
    for (const Tint& tint : character->tints)
        for (std::size_t i = 0; i < figure->materials.size(); ++i)
            if (figure->materials[i].name == tint.material && !tint.colours.empty()) {
                role.tints.resize(std::max(role.tints.size(), i + 1), 0xffffff);
                role.tints[i] =
                    tint.colours[RandomStream(role.seed, animation::seedOf(tint.material)).bits() %
                                 tint.colours.size()];
            }
    return role;
}

std::shared_ptr<const animation::Figure> Troupe::figureOf(const std::string& name,
                                                          std::span<const Character> characters) {
    const auto [entry, isNew] = _figures.try_emplace(name);
    if (!isNew || name.empty())
        return entry->second;
    if (const auto found = std::ranges::find(characters, name, &Character::name); found != characters.end())
        entry->second = load(*found);
    else
        _warnings.push_back(fmt::format("the scene lists no character {}, so the built-in figure stands in{}",
                                        inQuotes(name), suggestionFor(name, namesIn(characters))));
    return entry->second;
}

std::shared_ptr<const animation::Figure> Troupe::load(const Character& character) {
    const auto warn = [&](std::string_view outcome, std::string_view cause) {
        _warnings.push_back(fmt::format("character {} ({}) {}: {}", inQuotes(character.name), character.file,
                                        outcome, cause));
    };
    try {
        LoadedCharacter loaded = loadCharacter(character, _sceneFolder);
        for (const std::string& warning : loaded.warnings)
            warn("lacks a picture", warning);
        const std::vector<std::string_view> materials = namesIn(loaded.figure.materials);
        for (const Tint& tint : character.tints)
            if (std::ranges::count(materials, tint.material) == 0)
                warn("lacks a tint", fmt::format("its materials are \"{}\", and not {}",
                                                 fmt::join(materials, "\", \""), inQuotes(tint.material)));
        return std::make_shared<animation::Figure>(std::move(loaded.figure));
    } catch (const InputError& error) {
        warn("gives way to the built-in figure", error.what());
        return nullptr;
    }
}

std::vector<Problem> problemsOfCharacters(const Scene& scene, const std::filesystem::path& sceneFolder) {
    Troupe troupe(sceneFolder);
    for (const Character& character : scene.characters)
        troupe.figureOf(character.name, scene.characters);
    for (const Profile& profile : scene.profiles)
        troupe.figureOf(profile.character, scene.characters);
    for (const Actor& actor : scene.actors) {
        if (const auto* agent = actor.as<Agent>())
            troupe.figureOf(agent->character, scene.characters);
        if (const auto* shares = charactersOf(actor))
            for (const CharacterShare& share : *shares)
                troupe.figureOf(share.character, scene.characters);
    }
    std::vector<Problem> problems;
    for (const std::string& warning : troupe.warnings())
        problems.push_back({Problem::Kind::BadCharacter, warning});
    return problems;
}

} // namespace throng
