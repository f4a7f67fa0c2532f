#include "core/animation/skeleton.h"
#include "core/formats/scene/ranges.h"
#include "core/formats/scene/readers.h"
#include "core/scene/clip_states.h"
#include "core/scene/limits.h"

namespace throng {
namespace {

std::vector<BoneChoice> readBoneChoices(Fields bones) {
    std::vector<BoneChoice> choices;
    for (int bone = 0; bone < animation::BoneCount; ++bone) {
        const std::string_view name = nameOf(static_cast<animation::Bone>(bone));
        if (const JsonValue* joint = bones.find(name))
            choices.push_back({std::string(name), bones.textIn(*joint, name)});
    }
    bones.finish();
    return choices;
}

Tint readTint(const Fields& fields, const JsonValue& material) {
    Tint tint{material.key, {}};
    for (const JsonValue& colour : fields.listIn(material, "tints"))
        tint.colours.push_back(
            static_cast<Colour>(std::get<double>(fields.valueIn(colour, colourRange("tints")))));
    return tint;
}

ClipChoice readClip(const Fields& owner, const JsonValue& item, ClipState state) {
    if (item.type == JsonValue::Type::Text)
        return {state, item.text};
    Fields fields = owner.objectIn(item, wordFor(state));
    ClipChoice choice{state};
    if (const JsonValue* clip = fields.find("clip"))
        choice.clip = fields.textIn(*clip, "clip");
    if (const JsonValue* file = fields.find("file"))
        choice.file = fields.textIn(*file, "file");
    if (const JsonValue* weight = fields.find("weight"))
        choice.weight = fields.numberIn(*weight, weightProperty());
    fields.finish();
    return choice;
}

std::vector<ClipChoice> readClips(Fields states) {
    std::vector<ClipChoice> choices;
    for (std::size_t number = 0; number < clipStateWords.size(); ++number) {
        const auto state = static_cast<ClipState>(number);
        const JsonValue* list = states.find(wordFor(state));
        if (!list)
            continue;
        const std::span<const JsonValue> items = states.listIn(*list, wordFor(state));
        if (choices.size() + items.size() > mostClips)
            states.fail(*list, "a character may have " + std::to_string(mostClips) + " clips at most");
        if (items.empty())
            choices.push_back(noClipFor(state));
        for (const JsonValue& item : items)
            choices.push_back(readClip(states, item, state));
    }
    states.finish();
    return choices;
}

} // namespace

std::vector<Character> readCharacters(SourceText& source, std::span<const JsonValue> items) {
    if (items.size() > mostCharacters)
        source.fail(items[mostCharacters].offset, beyondLimit(mostCharacters, "characters"));
    std::vector<Character> characters;
    for (const JsonValue& item : items) {
        Fields fields(source, item, "character", characters.size() + 1);
        const JsonValue& name = fields.require("name");
        if (fields.textIn(name, "name").empty() ||
            std::ranges::count(characters, name.text, &Character::name) > 0)
            fields.fail(name, "it needs a name that no other character has");
        Character character{name.text, fields.textIn(fields.require("file"), "file")};
        if (const JsonValue* bones = fields.find("bones"))
            character.bones = readBoneChoices(fields.objectIn(*bones, "bones"));
        if (const JsonValue* tints = fields.find("tints"))
            for (const JsonValue& material : fields.membersIn(*tints, "tints"))
                character.tints.push_back(readTint(fields, material));
        if (const JsonValue* clips = fields.find("clips"))
            character.clips = readClips(fields.objectIn(*clips, "clips"));
        fields.finish();
        characters.push_back(std::move(character));
    }
    return characters;
}

std::vector<CharacterShare> readCharacterShares(Fields& fields) {
    const JsonValue* value = fields.find("character");
    if (!value)
        return {};
    if (value->type == JsonValue::Type::Text)
        return {{value->text}};
    std::vector<CharacterShare> shares;
    for (const JsonValue& share : fields.membersIn(*value, "character"))
        shares.push_back({share.key, fields.numberIn(share, weightProperty())});
    return shares;
}

} // namespace throng
