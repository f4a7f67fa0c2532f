#include "core/formats/rigs/troupe.h"

#include "core/formats/errors.h"
#include "core/formats/json.h"
#include "core/formats/rigs/character_file.h"
#include "core/formats/spelling.h"
#include "core/scene/actor_parts.h"
#include "core/scene/random_stream.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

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

std::string unlistedWarning(const std::string& name, std::span<const Character> characters) {
    return fmt::format("the scene lists no character {}, so the built-in figure stands in{}", inQuotes(name),
                       suggestionFor(name, namesIn(characters)));
}

} // namespace

CharacterReading readCharacter(const Character& character, const std::filesystem::path& sceneFolder) {
    try {
        CharacterReading reading{std::make_shared<LoadedCharacter>(loadCharacter(character, sceneFolder))};
        for (const animation::Joint& joint : reading.loaded->figure.joints)
            reading.joints.push_back(joint.name);
        return reading;
    } catch (const BoneError& error) {
        return {nullptr, error.what(), error.joints};
    } catch (const InputError& error) {
        return {nullptr, error.what()};
    }
}

std::vector<std::string> warningsOf(const Character& character, const CharacterReading& reading) {
    std::vector<std::string> warnings;
    const auto warn = [&](std::string_view outcome, std::string_view cause) {
        warnings.push_back(
            fmt::format("character {} ({}) {}{}", inQuotes(character.name), character.file, outcome, cause));
    };
    if (!reading.loaded) {
        warn("gives way to the built-in figure: ", reading.fault);
        return warnings;
    }
    for (const std::string& warning : reading.loaded->warnings)
        warn("lacks a picture: ", warning);
    for (const std::string& fault : reading.loaded->clipFaults)
        warn("lacks a clip, ", fault);
    const std::vector<std::string_view> materials = namesIn(reading.loaded->figure.materials);
    for (const Tint& tint : character.tints)
        if (std::ranges::count(materials, tint.material) == 0)
            warn("lacks a tint: ", fmt::format("its materials are \"{}\", and not {}",
                                               fmt::join(materials, "\", \""), inQuotes(tint.material)));
    return warnings;
}

animation::Role playedBy(animation::Role role, const Character& character,
                         const std::shared_ptr<const LoadedCharacter>& loaded) {
    const std::vector<animation::Material>& materials = loaded->figure.materials;
    role = playedBy(std::move(role), {loaded, &loaded->figure});
    role.styling = animation::stylingOf({loaded, &loaded->repertoire}, role.seed);
    for (const Tint& tint : character.tints)
        for (std::size_t i = 0; i < materials.size(); ++i)
            if (materials[i].name == tint.material && !tint.colours.empty()) {
                role.tints.resize(std::max(role.tints.size(), i + 1), 0xffffff);
                role.tints[i] =
                    tint.colours[RandomStream(role.seed, seedOf(tint.material)).bits() % tint.colours.size()];
            }
    return role;
}

animation::Role Troupe::cast(const CastMember& member, animation::Role role,
                             std::span<const Character> characters) {
    const auto loaded = member.likeness == Likeness::Person ? load(member.character, characters) : nullptr;
    const auto character = std::ranges::find(characters, member.character, &Character::name);
    if (!loaded || character == characters.end())
        return role;
    return playedBy(std::move(role), *character, loaded);
}

std::shared_ptr<const animation::Figure> Troupe::figureOf(const std::string& name,
                                                          std::span<const Character> characters) {
    const auto loaded = load(name, characters);
    return {loaded, loaded ? &loaded->figure : nullptr};
}

std::shared_ptr<const LoadedCharacter> Troupe::load(const std::string& name,
                                                    std::span<const Character> characters) {
    const auto [entry, isNew] = _loaded.try_emplace(name);
    if (!isNew || name.empty())
        return entry->second;
    const auto found = std::ranges::find(characters, name, &Character::name);
    if (found == characters.end()) {
        _warnings.push_back(unlistedWarning(name, characters));
        return nullptr;
    }
    const CharacterReading reading = readCharacter(*found, _sceneFolder);
    std::ranges::move(warningsOf(*found, reading), std::back_inserter(_warnings));
    return entry->second = reading.loaded;
}

std::vector<Problem> problemsOfCasting(const Scene& scene) {
    std::set<std::string_view> known{""};
    for (const Character& character : scene.characters)
        known.insert(character.name);
    std::vector<Problem> problems;
    const auto check = [&](const std::string& name, ActorId actor) {
        if (known.insert(name).second)
            problems.push_back({Problem::Kind::BadCharacter, unlistedWarning(name, scene.characters), actor});
    };
    for (const Profile& profile : scene.profiles)
        check(profile.character, 0);
    for (const Actor& actor : scene.actors) {
        if (const auto* agent = actor.as<Agent>())
            check(agent->character, actor.id);
        if (const auto* shares = charactersOf(actor))
            for (const CharacterShare& share : *shares)
                check(share.character, actor.id);
    }
    return problems;
}

std::vector<Problem> problemsOfCharacters(const Scene& scene, const std::filesystem::path& sceneFolder) {
    std::vector<Problem> problems;
    for (const Character& character : scene.characters)
        for (const std::string& warning : warningsOf(character, readCharacter(character, sceneFolder)))
            problems.push_back({Problem::Kind::BadCharacter, warning});
    std::ranges::move(problemsOfCasting(scene), std::back_inserter(problems));
    return problems;
}

} // namespace throng
