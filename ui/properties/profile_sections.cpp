#include "ui/properties/sections.h"

#include "ui/document/document.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"
#include "ui/properties/selection_binding.h"

#include <QPushButton>

namespace throng::ui {
namespace {

Binding profileBinding(Document& document, const Property<Profile>& property, std::size_t index) {
    return {property,
            [&document, &property, index] {
                const std::vector<Profile>& profiles = document.scene().profiles;
                return index < profiles.size() ? std::optional(property.get(profiles[index])) : std::nullopt;
            },
            [&document, &property, index](const PropertyValue& value) {
                const Scene& scene = document.scene();
                Profile profile = scene.profiles.at(index);
                property.set(profile, value);
                const std::vector<std::string> names = profileNames(scene);
                if (profile.name.empty())
                    return Text::tr("A name is needed.");
                if (profile.name != scene.profiles[index].name &&
                    std::count(names.begin(), names.end(), profile.name) > 0)
                    return Text::tr("Another profile is called “%1”.").arg(toQt(profile.name));
                document.preview(stepFor(property), profileChanged(scene, index, profile));
                return QString();
            }};
}

} // namespace

void addMix(Form& form) {
    Document& document = form.document();
    for (const ActorId id : document.selection())
        if (!document.find(id)->as<Crowd>())
            return;
    form.addHeading(Text::tr("Mix of profiles"),
                    Text::tr("Deselect everything to make profiles of your own."));
    for (const std::string& name : profileNames(document.scene())) {
        const auto get = [name](const Actor& actor) -> std::optional<PropertyValue> {
            return actor.as<Crowd>() ? std::optional(weightOf(*actor.as<Crowd>(), name)) : std::nullopt;
        };
        const auto set = [name](Actor& actor, const PropertyValue& weight) {
            if (auto* crowd = actor.as<Crowd>())
                setWeight(*crowd, name, std::get<double>(weight));
        };
        QWidget* field = form.field(selectionBinding(document, weightProperty(), get, set));
        field->setObjectName("weight." + toQt(name));
        form.addRow(toQt(name), {field});
    }
}

void addProfiles(Form& form) {
    Document& document = form.document();
    form.addHeading(Text::tr("Profiles"));
    form.addNote(Text::tr(
        "Crowds are a mix of adults, children, the elderly, the hurried, and profiles of your own."));
    for (std::size_t i = 0; i < document.scene().profiles.size(); ++i) {
        for (const Property<Profile>& property : profileProperties()) {
            std::vector<QWidget*> row{form.field(profileBinding(document, property, i))};
            if (property.key == "name")
                row.push_back(iconButton("remove", Text::tr("Remove this profile"), [&document, i] {
                    document.apply(Text::tr("Remove Profile"), profileChanged(document.scene(), i, {}));
                }));
            form.addRow(translated(property.label), row);
        }
    }
    auto* button = new QPushButton(Text::tr("New Profile"));
    button->setObjectName("newProfile");
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, button, [&document] {
        document.apply(Text::tr("New Profile"), profileAdded(document.scene()));
    });
    form.addRow({}, {button});
}

} // namespace throng::ui
