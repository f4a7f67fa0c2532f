#include "ui/document/obstacle_edits.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"
#include "ui/properties/sections.h"
#include "ui/properties/selection_binding.h"

namespace throng::ui {
namespace {

Binding settingBinding(Document& document, const Property<Settings>& property) {
    return {property, [&] { return property.get(document.scene().settings); },
            [&](const PropertyValue& value) {
                Settings settings = document.scene().settings;
                property.set(settings, value);
                document.preview(stepFor(property), {.settings = settings});
                return QString();
            }};
}

} // namespace

void addSettings(Form& form, SettingsPart part) {
    Document& document = form.document();
    for (const Property<Settings>& property : settingsProperties()) {
        const std::string_view key = property.key;
        if (isAmong(key, {"kp", "kv", "epsilon", "repulsion"}) != (part == SettingsPart::Constants))
            continue;
        Binding binding = settingBinding(document, property);
        if (key == "collisions")
            form.addHeading(Text::tr("Impacts"),
                            Text::tr("How bodies bounce, and what that does to people."));
        if (key == "layout") {
            binding.names = [&document] { return layoutsOf(document.scene()); };
            binding.noName = Text::tr("None");
            if (form.watch(binding.names).empty())
                continue;
        }
        if (key == "seed")
            form.addRow(translated(property.label),
                        {form.field(binding), commandButton(form, "newTake", Text::tr("New Take"))});
        else
            form.add(binding);
    }
}

} // namespace throng::ui
