#include "core/formats/annotation.h"
#include "core/formats/atomic_file.h"
#include "core/formats/scene/actor_writer.h"
#include "core/formats/scene/ranges.h"
#include "core/formats/scene/sections.h"
#include "core/formats/scene_file.h"
#include "core/formats/text_file.h"
#include "core/scene/clip_states.h"
#include "core/scene/limits.h"

namespace throng {
namespace {

using namespace json_parts;

std::string settingsText(const Settings& settings) {
    Parts members;
    addProperties(members, settingsProperties(), settings);
    return object(members);
}

std::string setText(const Set& set) {
    Parts members;
    const Set usual;
    addProperties(members, setProperties(), set, &usual);
    for (std::size_t role = 0; role < objectRoleKeys.size(); ++role) {
        Parts names;
        for (const MarkedObject& marked : set.objects)
            if (marked.role == static_cast<ObjectRole>(role))
                names.push_back(inQuotes(marked.name));
        if (!names.empty())
            members.push_back(member(objectRoleKeys.at(role), list(names)));
    }
    return object(members);
}

std::string profileText(Profile profile, std::span<const Profile> own) {
    for (std::string* kind : {&profile.behaviour.chases, &profile.behaviour.flees})
        if (!findProfile(*kind, own))
            kind->clear();
    Parts members{member("name", inQuotes(profile.name))};
    const Profile usual = usualProfileNamed(profile.name);
    addProperties(members, profileProperties(), profile, &usual);
    return object(members);
}

std::string clipText(const ClipChoice& choice) {
    if (choice.file.empty() && choice.weight == 1)
        return inQuotes(choice.clip);
    Parts members;
    if (!choice.file.empty())
        members.push_back(member("file", inQuotes(choice.file)));
    if (!choice.clip.empty())
        members.push_back(member("clip", inQuotes(choice.clip)));
    if (choice.weight != 1)
        members.push_back(member("weight", jsonNumber(choice.weight)));
    return object(members);
}

std::string clipsText(const std::vector<ClipChoice>& choices) {
    Parts states;
    for (const std::string_view word : clipStateWords) {
        std::vector<ClipChoice> own = choices;
        std::erase_if(own, [&](const ClipChoice& choice) { return wordFor(choice.state) != word; });
        if (!own.empty())
            states.push_back(member(
                word, own == std::vector{noClipFor(own[0].state)} ? "[]" : list(spelt(own, clipText))));
    }
    return object(states);
}

std::string characterText(const Character& character) {
    const auto colour = [](double value) { return jsonOf(colourRange({}), value); };
    const auto bone = [](const BoneChoice& choice) { return member(choice.bone, inQuotes(choice.joint)); };
    const auto tint = [&](const Tint& each) {
        return member(each.material, list(spelt(each.colours, colour)));
    };
    Parts members{member("name", inQuotes(character.name)), member("file", inQuotes(character.file))};
    if (!character.bones.empty())
        members.push_back(member("bones", object(spelt(character.bones, bone))));
    if (!character.tints.empty())
        members.push_back(member("tints", object(spelt(character.tints, tint))));
    if (!character.clips.empty())
        members.push_back(member("clips", clipsText(character.clips)));
    return object(members);
}

} // namespace

std::string sceneText(const Scene& scene, const Annotation& annotation) {
    Parts members{member("format", inQuotes(sceneFormatName)),
                  member("version", std::to_string(sceneFormatVersion)),
                  member("settings", settingsText(scene.settings))};
    if (!scene.set.file.empty())
        members.push_back(member("set", setText(scene.set)));
    Parts profiles;
    for (const Profile& profile : scene.profiles)
        if (findProfile(profile.name, scene.profiles) == &profile) // of two with one name, the first counts
            profiles.push_back(profileText(profile, scene.profiles));
    if (!profiles.empty())
        members.push_back(member("profiles", listOfLines(profiles)));
    if (!scene.characters.empty())
        members.push_back(member("characters", listOfLines(spelt(scene.characters, characterText))));

    addActorSections(members, scene);
    return annotated(fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  ")), scene, annotation);
}

Fingerprint fingerprintOf(std::string_view content) {
    return std::hash<std::string_view>()(content);
}

Fingerprint saveScene(const Scene& scene, const std::filesystem::path& path, const Annotation& annotation) {
    AtomicFile file(path);
    if (const auto excess = excessIn(scene))
        file.fail(*excess);
    const std::string text = sceneText(scene, annotation);
    if (text.size() > largestFile)
        file.fail("it would be larger than 1 GB, and could not be opened again");
    file.write(text);
    file.commit();
    return fingerprintOf(text);
}

} // namespace throng
