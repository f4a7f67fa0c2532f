#include "ui/panels/character_forms.h"

#include "core/scene/clip_states.h"
#include "ui/document/character_shelf.h"
#include "ui/document/characters.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"
#include "ui/properties/selection_binding.h"
#include "ui/widgets/widgets.h"

#include <QFileInfo>

namespace throng::ui {
namespace {

using Names = std::vector<std::string>;

template <class Get, class Set>
Binding bindingOf(const PropertyInfo& info, const Get& get, const Set& set) {
    return {info, [get] { return std::optional<PropertyValue>(get()); },
            [set](const PropertyValue& value) {
                set(value);
                return QString();
            }};
}

QWidget* named(QWidget* widget, const QString& name) {
    widget->setObjectName(name);
    return widget;
}

/// Its change is one undo step.
QWidget* stepButton(const CharacterInHand& hand, const char* icon, const QString& tip,
                    const std::function<void()>& change) {
    return iconButton(icon, tip, [hand, change] {
        hand.document.commit();
        change();
        hand.document.commit();
    });
}

Names withName(Names names, const std::string& name) {
    if (!name.empty() && std::ranges::count(names, name) == 0)
        names.push_back(name);
    return names;
}

Names clipsIn(const CharacterInHand& hand, const std::string& file) {
    const auto& loaded = hand.reading().loaded;
    Names names = loaded && loaded->clipNames.contains(file) ? loaded->clipNames.at(file) : Names();
    std::erase(names, "");
    return names;
}

void addClipRow(Form& form, const CharacterInHand& hand, ClipState state, std::size_t row) {
    const auto choice = [=] {
        const std::vector<ClipChoice> clips = hand.clipsFor(state);
        return row < clips.size() ? clips[row] : ClipChoice{};
    };
    const auto change = [=](const QString& step, const std::function<void(std::vector<ClipChoice>&)>& alter) {
        if (row < hand.clipsFor(state).size())
            hand.changeClips(step, state, alter);
    };
    const QString file = toQt(choice().file);
    const QString suffix = QString(".%1.%2").arg(toQt(wordFor(state))).arg(row);
    Binding name = bindingOf(
        {"clip", QT_TRANSLATE_NOOP("Properties", "Clip"), {}, PropertyType::Text},
        [=] { return choice().clip; },
        [=](const PropertyValue& value) {
            change(Text::tr("Change Clip"),
                   [&](auto& clips) { clips[row].clip = std::get<std::string>(value); });
        });
    name.names = [=] { return withName(clipsIn(hand, choice().file), choice().clip); };
    name.noName = file.isEmpty() ? Text::tr("The first") : QFileInfo(file).fileName();
    QWidget* picker = named(form.field(name), "clip" + suffix);
    picker->setToolTip(plainTip(file.isEmpty() ? Text::tr("A clip in the character's own file.")
                                               : Text::tr("A clip in %1.").arg(file)));

    PropertyInfo info = weightProperty();
    info.help = QT_TRANSLATE_NOOP("Properties", "How often it is picked, against the others.");
    QWidget* weight = form.field(bindingOf(
        info, [=] { return choice().weight; },
        [=](const PropertyValue& value) {
            change(stepFor(info), [&](auto& clips) { clips[row].weight = std::get<double>(value); });
        }));
    weight->setMaximumWidth(48);
    QWidget* remover = stepButton(hand, "remove", Text::tr("Remove this clip"), [=] {
        change(Text::tr("Remove Clip"),
               [&](auto& clips) { clips.erase(clips.begin() + static_cast<std::ptrdiff_t>(row)); });
    });
    form.addRow(row == 0 ? labelOf(state) : " ",
                {picker, named(weight, "weight" + suffix), named(remover, "removeClip" + suffix)});
}

std::vector<Colour> coloursOf(const Character& character, const std::string& material) {
    const auto found = std::ranges::find(character.tints, material, &Tint::material);
    return found == character.tints.end() ? std::vector<Colour>() : found->colours;
}

/// The figure's, and then those that are tinted though it lacks them.
Names materialsOf(const CharacterInHand& hand) {
    Names names;
    if (const auto& loaded = hand.reading().loaded)
        for (const animation::Material& material : loaded->figure.materials)
            if (std::ranges::count(names, material.name) == 0)
                names.push_back(material.name);
    for (const Tint& tint : hand.character().tints)
        names = withName(names, tint.material);
    return names;
}

/// Sets the colour in a row, which may be the one after the last. With no colour it removes the row.
void setTint(const CharacterInHand& hand, const std::string& material, std::size_t row,
             std::optional<Colour> colour) {
    hand.change(Text::tr("Change Tint"), [&](Character& character) {
        if (std::ranges::count(character.tints, material, &Tint::material) == 0)
            character.tints.push_back({material, {}});
        std::vector<Colour>& colours = std::ranges::find(character.tints, material, &Tint::material)->colours;
        colours.resize(std::max(colours.size(), row + 1));
        if (colour)
            colours[row] = *colour;
        else
            colours.erase(colours.begin() + static_cast<std::ptrdiff_t>(row));
        std::erase_if(character.tints, [](const Tint& tint) { return tint.colours.empty(); });
    });
}

void addTintRow(Form& form, const CharacterInHand& hand, const std::string& material, std::size_t row,
                bool isLast) {
    QWidget* field = form.field(bindingOf(
        {"tint", QT_TRANSLATE_NOOP("Properties", "Tint"),
         QT_TRANSLATE_NOOP("Properties", "Multiplies the material."), PropertyType::Colour},
        [=] {
            const std::vector<Colour> colours = coloursOf(hand.character(), material);
            return row < colours.size() ? PropertyValue(static_cast<double>(colours[row])) : PropertyValue();
        },
        [=](const PropertyValue& value) {
            const auto* colour = std::get_if<double>(&value);
            setTint(hand, material, row, colour ? std::optional(static_cast<Colour>(*colour)) : std::nullopt);
        }));
    const QString suffix = QString(".%1.%2").arg(toQt(material), QString::number(row));
    std::vector widgets{named(field, "tint" + suffix)};
    if (row < coloursOf(hand.character(), material).size()) {
        widgets.push_back(named(stepButton(hand, "remove", Text::tr("Remove this colour"),
                                           [=] { setTint(hand, material, row, {}); }),
                                "removeTint" + suffix));
        if (isLast)
            widgets.push_back(named(stepButton(hand, "add", Text::tr("Add a colour"),
                                               [=] { setTint(hand, material, row + 1, 0xffffff); }),
                                    "addTint" + suffix));
    }
    form.addRow(row > 0 ? " " : material.empty() ? Text::tr("No name") : toQt(material), widgets);
}

std::optional<std::string> correctionOf(const Character& character, animation::Bone bone) {
    const auto found = std::ranges::find(character.bones, nameOf(bone), &BoneChoice::bone);
    return found == character.bones.end() ? std::nullopt : std::optional(found->joint);
}

/// With no joint, Throng finds one again. They stay in the order of the bones, as in a file.
void correctBone(const CharacterInHand& hand, animation::Bone bone, const std::optional<std::string>& joint) {
    hand.change(Text::tr("Change Bone"), [&](Character& character) {
        std::vector<BoneChoice> choices;
        for (int number = 0; number < animation::BoneCount; ++number) {
            const auto each = static_cast<animation::Bone>(number);
            if (const auto own = each == bone ? joint : correctionOf(character, each))
                choices.push_back({std::string(nameOf(each)), *own});
        }
        character.bones = std::move(choices);
    });
}

std::string jointFor(const CharacterInHand& hand, animation::Bone bone) {
    const auto& loaded = hand.reading().loaded;
    const int found = loaded ? loaded->figure.bones[bone] : animation::noJoint;
    return correctionOf(hand.character(), bone)
        .value_or(found == animation::noJoint ? std::string() : loaded->figure.joints[found].name);
}

} // namespace

const Character& CharacterInHand::character() const {
    static const Character blank;
    return index < document.scene().characters.size() ? document.scene().characters[index] : blank;
}

const CharacterReading& CharacterInHand::reading() const {
    static const CharacterReading blank;
    const CharacterReading* reading = shelf.readingOf(character());
    return reading ? *reading : blank;
}

void CharacterInHand::change(const QString& step, const std::function<void(Character&)>& alter) const {
    if (index >= document.scene().characters.size())
        return;
    Character changed = character();
    alter(changed);
    document.preview(step, characterChanged(document.scene(), index, changed));
}

std::vector<ClipChoice> CharacterInHand::clipsFor(ClipState state) const {
    const auto& loaded = reading().loaded;
    const bool isListed = std::ranges::count(character().clips, state, &ClipChoice::state) > 0;
    std::vector<ClipChoice> clips = isListed || !loaded ? character().clips : loaded->clipsByName;
    std::erase_if(clips,
                  [&](const ClipChoice& clip) { return clip.state != state || clip == noClipFor(state); });
    return clips;
}

void CharacterInHand::changeClips(const QString& step, ClipState state,
                                  const std::function<void(std::vector<ClipChoice>&)>& alter) const {
    std::vector<ClipChoice> own = clipsFor(state);
    alter(own);
    if (own.empty())
        own.push_back(noClipFor(state));
    change(step, [&](Character& changed) {
        std::vector<ClipChoice> clips = changed.clips;
        std::erase_if(clips, [&](const ClipChoice& clip) { return clip.state == state; });
        clips.insert(clips.end(), own.begin(), own.end());
        std::ranges::stable_sort(clips, {}, &ClipChoice::state);
        if (clips.size() <= mostClips)
            changed.clips = std::move(clips);
    });
}

QString labelOf(ClipState state) {
    const QStringList labels{Text::tr("Walk"), Text::tr("Run"),   Text::tr("Idle"),
                             Text::tr("Talk"), Text::tr("Queue"), Text::tr("Sit")};
    return labels[static_cast<int>(state)];
}

void addNameOf(Form& form, const CharacterInHand& hand) {
    form.add({{"characterName", QT_TRANSLATE_NOOP("Properties", "Name"),
               QT_TRANSLATE_NOOP("Properties", "By which people are cast."), PropertyType::Text},
              [hand] { return hand.character().name; },
              [hand](const PropertyValue& value) {
                  const auto& name = std::get<std::string>(value);
                  if (name.empty())
                      return Text::tr("A name is needed.");
                  if (name != hand.character().name &&
                      std::ranges::count(hand.document.scene().characters, name, &Character::name) > 0)
                      return Text::tr("Another character is called “%1”.").arg(toQt(name));
                  hand.change(Text::tr("Rename Character"),
                              [&](Character& character) { character.name = name; });
                  return QString();
              }});
}

void addClipsOf(Form& form, const CharacterInHand& hand, const std::function<void(ClipState)>& addFromFile) {
    for (std::size_t number = 0; number < clipStateWords.size(); ++number) {
        const auto state = static_cast<ClipState>(number);
        const Names files = form.watch([=] {
            Names each;
            for (const ClipChoice& clip : hand.clipsFor(state))
                each.push_back(clip.file);
            return each;
        });
        for (std::size_t row = 0; row < files.size(); ++row)
            addClipRow(form, hand, state, row);
        Binding adder = bindingOf(
            {"addClip", QT_TRANSLATE_NOOP("Properties", "Add a clip"),
             QT_TRANSLATE_NOOP("Properties", "Adds a clip from the character's own file."),
             PropertyType::Text},
            [] { return std::string(); },
            [=](const PropertyValue& value) {
                if (const auto& name = std::get<std::string>(value); !name.empty())
                    hand.changeClips(Text::tr("Add Clip"), state, [&](auto& clips) {
                        clips.push_back({state, name});
                    });
            });
        adder.names = [hand] { return clipsIn(hand, {}); };
        adder.noName = files.empty() ? Text::tr("Throng's own motion") : Text::tr("Add Another");
        const QString word = toQt(wordFor(state));
        form.addRow(
            files.empty() ? labelOf(state) : " ",
            {named(form.field(adder), "addClip." + word),
             named(iconButton("open", Text::tr("Add a clip from another file"), [=] { addFromFile(state); }),
                   "addClipFile." + word)});
    }
}

void addTintsOf(Form& form, const CharacterInHand& hand) {
    form.addNote(Text::tr("Each person has a material multiplied by one of its colours."));
    const Names materials = form.watch([hand] { return materialsOf(hand); });
    for (const std::string& material : std::span(materials).first(std::min(materials.size(), mostRows))) {
        const std::size_t count = form.watch([=] { return coloursOf(hand.character(), material).size(); });
        for (std::size_t row = 0; row < std::clamp<std::size_t>(count, 1, mostRows); ++row)
            addTintRow(form, hand, material, row, row + 1 == count);
        noteRowsLeftOut(form, count);
    }
    noteRowsLeftOut(form, materials.size());
}

void addBonesOf(Form& form, const CharacterInHand& hand) {
    const bool isFound = form.watch([hand] { return hand.reading().loaded != nullptr; });
    for (int number = 0; number < animation::BoneCount; ++number) {
        const auto bone = static_cast<animation::Bone>(number);
        Binding binding = bindingOf(
            {nameOf(bone), nameOf(bone), QT_TRANSLATE_NOOP("Properties", "The joint that plays this bone."),
             PropertyType::Text},
            [=] { return jointFor(hand, bone); },
            [=](const PropertyValue& joint) { correctBone(hand, bone, std::get<std::string>(joint)); });
        binding.names = [=] { return withName(hand.reading().joints, jointFor(hand, bone)); };
        const bool isCorrected = form.watch([=] { return correctionOf(hand.character(), bone).has_value(); });
        binding.noName = isFound || isCorrected ? Text::tr("None") : Text::tr("Auto");
        std::vector widgets{form.field(binding)};
        if (isCorrected)
            widgets.push_back(named(stepButton(hand, "reset", Text::tr("Let Throng find it"),
                                               [=] { correctBone(hand, bone, {}); }),
                                    "reset." + toQt(nameOf(bone))));
        form.addRow(toQt(nameOf(bone)), widgets);
    }
}

} // namespace throng::ui
