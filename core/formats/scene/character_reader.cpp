#include "core/animation/skeleton.h"
#include "core/formats/scene/ranges.h"
#include "core/formats/scene/readers.h"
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
        tint.colours.push_back(static_cast<Colour>(fields.numberIn(colour, colourRange("tints"))));
    return tint;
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
