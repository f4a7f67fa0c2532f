#include "ui/properties/sections.h"

#include "ui/document/characters.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"
#include "ui/properties/selection_binding.h"

namespace throng::ui {
namespace {

/// The scene's, and then those that the selection casts though the scene lacks them.
std::vector<std::string> charactersToWeigh(const Document& document) {
    std::vector<std::string> names = characterNames(document.scene());
    for (const ActorId id : document.selection())
        for (const CharacterShare& share : *charactersOf(*document.find(id)))
            if (!share.character.empty() && std::ranges::count(names, share.character) == 0)
                names.push_back(share.character);
    return names;
}

void addWeightOfCharacter(Form& form, const std::string& name, const QString& label) {
    const auto get = [name](const Actor& actor) -> std::optional<PropertyValue> {
        return charactersOf(actor) ? std::optional(weightOf(*charactersOf(actor), name)) : std::nullopt;
    };
    const auto set = [name](Actor& actor, const PropertyValue& weight) {
        if (charactersOf(actor))
            setWeight(*charactersOf(actor), name, std::get<double>(weight));
    };
    PropertyInfo info = weightProperty();
    info.help = QT_TRANSLATE_NOOP("Properties", "How many of the members it plays, against the others.");
    QWidget* field = form.field(selectionBinding(form.document(), info, get, set));
    field->setObjectName("cast." + toQt(name));
    form.addRow(label, {field});
}

} // namespace

void addCasting(Form& form) {
    Document& document = form.document();
    if (!watchAll(form, [](const Actor& actor) { return charactersOf(actor) != nullptr; }))
        return;
    const std::vector<std::string> names = form.watch([&document] { return charactersToWeigh(document); });
    if (names.empty())
        return;
    form.addHeading(Text::tr("Mix of characters"), Text::tr("Who plays the members in 3-D."));
    for (const std::string& name : std::span(names).first(std::min(names.size(), mostRows)))
        addWeightOfCharacter(form, name, toQt(name));
    noteRowsLeftOut(form, names.size());
    addWeightOfCharacter(form, {}, Text::tr("As their kind"));
}

} // namespace throng::ui
