#include "core/formats/property_text.h"
#include "ui/document/cameras.h"
#include "ui/document/obstacle_edits.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"
#include "ui/properties/actor_picker.h"
#include "ui/properties/form.h"
#include "ui/properties/sections.h"
#include "ui/properties/selection_binding.h"

namespace throng::ui {
namespace {

Binding settingBinding(Document& document, std::string_view key) {
    const Property<Settings>& property = *findProperty(settingsProperties(), key);
    return {property, [&] { return property.get(document.scene().settings); },
            [&](const PropertyValue& value) {
                Settings settings = document.scene().settings;
                property.set(settings, value);
                document.preview(stepFor(property), {.settings = settings});
                return QString();
            }};
}

void addMainCamera(Form& form) {
    Document& document = form.document();
    const QString name = form.watch([&document] {
        const Actor* camera = mainCameraOf(document.scene());
        return camera ? labelOf(*camera) : Text::tr("None");
    });
    auto* picker = new ActorPicker(
        document, name, [](const Actor& actor) { return actor.as<Camera>() != nullptr; },
        [&document](ActorId id) {
            document.apply(Text::tr("Choose Camera"), mainCameraChosen(document.scene(), id));
        });
    picker->setObjectName("mainCamera");
    picker->setAccessibleName(Text::tr("Camera"));
    picker->setToolTip(Text::tr("People appear and vanish out of its view, where they can."));
    picker->offerNone(Text::tr("None"));
    form.addRow(Text::tr("Camera"), {picker});
}

void addShot(Form& form) {
    Document& document = form.document();
    form.addHeading(Text::tr("Shot"));
    form.addTime(settingBinding(document, "duration"), Text::tr("Length"));
    form.add(settingBinding(document, "frame_rate"));
    addMainCamera(form);
    form.add(settingBinding(document, "pre_roll"));
    form.addTime(settingBinding(document, "loop"));
    const Binding seed = settingBinding(document, "seed");
    form.addRow(translated(seed.info.label),
                {form.field(seed), commandButton(form, "newTake", Text::tr("New Take"))});
}

/// Whether anyone bounces, or runs into others.
bool hasImpacts(const Scene& scene) {
    return std::ranges::any_of(scene.actors, [&](const Actor& actor) {
        return std::ranges::any_of(kindsOf(actor), [&](const std::string& kind) {
            const Behaviour& behaviour = profileNamed(kind, scene.profiles).behaviour;
            return behaviour.locomotion != Locomotion::Walks || !behaviour.chases.empty();
        });
    });
}

} // namespace

void addConstants(Form& form) {
    for (const std::string_view key : {"kp", "kv", "epsilon", "repulsion"})
        form.add(settingBinding(form.document(), key));
}

void addSettings(Form& form, FormState& state) {
    Document& document = form.document();
    addShot(form);
    form.addHeading(Text::tr("Place"));
    form.add(settingBinding(document, "keep_to"));
    Binding layout = settingBinding(document, "layout");
    layout.names = [&document] { return layoutsOf(document.scene()); };
    layout.noName = Text::tr("None");
    if (!form.watch(layout.names).empty())
        form.add(layout);
    if (form.addFold("impacts", Text::tr("Impacts"),
                     Text::tr("How bodies bounce, and what that does to people."), state,
                     form.watch([&document] { return hasImpacts(document.scene()); })))
        for (const std::string_view key :
             {"collisions", "restitution", "impact_speed", "runner_injury", "pursuer_injury", "fatal_injury"})
            form.add(settingBinding(document, key));
}

} // namespace throng::ui
