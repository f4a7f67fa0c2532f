#include "ui/document/characters.h"

#include "core/scene/actor_parts.h"

#include <QFileInfo>

#include <algorithm>

namespace throng::ui {
namespace {

bool casts(const Actor& actor, const std::string& character) {
    if (const auto* agent = actor.as<Agent>())
        return agent->character == character;
    const auto* shares = charactersOf(actor);
    return shares && std::ranges::count(*shares, character, &CharacterShare::character) > 0;
}

/// With no name, the others share the members among themselves.
void recast(Actor& actor, const std::string& before, const std::string& now) {
    if (auto* agent = actor.as<Agent>()) {
        agent->character = now;
        return;
    }
    std::vector<CharacterShare>& shares = *charactersOf(actor);
    if (!now.empty())
        setWeight(shares, now, weightOf(shares, now) + weightOf(shares, before));
    setWeight(shares, before, 0);
}

} // namespace

std::vector<std::string> characterNames(const Scene& scene) {
    std::vector<std::string> names(scene.characters.size());
    std::ranges::transform(scene.characters, names.begin(), &Character::name);
    return names;
}

Edit characterAdded(const Scene& scene, const QString& file) {
    const std::string stem = QFileInfo(file).completeBaseName().trimmed().toStdString();
    Character character{stem, QFileInfo(file).absoluteFilePath().toStdString()};
    for (int number = 2;
         character.name.empty() || std::ranges::count(scene.characters, character.name, &Character::name) > 0;
         ++number)
        character.name = stem + ' ' + std::to_string(number);
    Edit edit{.characters = scene.characters};
    edit.characters->push_back(character);
    return edit;
}

Edit characterChanged(const Scene& scene, std::size_t index, const std::optional<Character>& character) {
    const std::string& before = scene.characters[index].name;
    const std::string now = character ? character->name : std::string();
    Edit edit{.characters = scene.characters};
    if (character)
        (*edit.characters)[index] = *character;
    else
        edit.characters->erase(edit.characters->begin() + static_cast<std::ptrdiff_t>(index));
    if (now == before)
        return edit;
    if (std::ranges::count(scene.profiles, before, &Profile::character) > 0) {
        edit.profiles = scene.profiles;
        for (Profile& profile : *edit.profiles)
            profile.character = profile.character == before ? now : profile.character;
    }
    for (const Actor& actor : scene.actors)
        if (casts(actor, before))
            recast(edit.put.emplace_back(Edit::Put{actor}).actor, before, now);
    return edit;
}

void cast(Actor& actor, const std::string& character) {
    if (auto* agent = actor.as<Agent>())
        agent->character = character;
    else if (auto* shares = charactersOf(actor))
        *shares = {{character}};
}

double weightOf(const std::vector<CharacterShare>& shares, const std::string& character) {
    const auto found = std::ranges::find(shares, character, &CharacterShare::character);
    return found != shares.end() ? found->weight : shares.empty() && character.empty() ? 1 : 0;
}

void setWeight(std::vector<CharacterShare>& shares, const std::string& character, double weight) {
    if (std::ranges::count(shares, character, &CharacterShare::character) == 0)
        shares.push_back({character});
    std::ranges::find(shares, character, &CharacterShare::character)->weight = weight;
    std::erase_if(shares, [](const CharacterShare& share) { return share.weight == 0; });
    if (shares == std::vector<CharacterShare>{{}})
        shares.clear();
}

std::vector<Character> charactersMissing(std::span<const Actor> actors, std::span<const Profile> profiles,
                                         const Scene& from, const Scene& to) {
    std::vector<Character> missing;
    for (const Character& character : from.characters)
        if (std::ranges::count(to.characters, character.name, &Character::name) == 0 &&
            (std::ranges::count(profiles, character.name, &Profile::character) > 0 ||
             std::ranges::any_of(actors, [&](const Actor& actor) { return casts(actor, character.name); })))
            missing.push_back(character);
    return missing;
}

} // namespace throng::ui
