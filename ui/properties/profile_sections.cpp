#include "ui/properties/sections.h"

#include "core/scene/actor_parts.h"
#include "ui/document/document.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"
#include "ui/properties/selection_binding.h"
#include "ui/widgets/widgets.h"

namespace throng::ui {
namespace {

/// A profile is known by its place among the names, which renaming it does not change.
const Profile* profileAt(const Scene& scene, std::size_t index) {
    const std::vector<std::string> names = profileNames(scene);
    return index < names.size() ? findProfile(names[index], scene.profiles) : nullptr;
}

std::size_t indexOf(const Scene& scene, std::string_view name) {
    const std::vector<std::string> names = profileNames(scene);
    return std::ranges::find(names, name) - names.begin();
}

bool applies(std::string_view key, const Profile& profile) {
    const Behaviour& behaviour = profile.behaviour;
    if (key == "name")
        return !findProfile(profile.name, {});
    if (isAmong(key, {"thrust", "drag", "flock_range", "avoid_obstacles", "avoid_neighbours", "cohesion",
                      "alignment", "reach_goal"}))
        return behaviour.locomotion == Locomotion::Glides;
    if (isAmong(key, {"sight", "run_speed"}) && behaviour.chases.empty() && behaviour.flees.empty())
        return false;
    return behaviour.locomotion != Locomotion::Bounces ||
           !isAmong(key, {"chases", "flees", "sight", "run_speed", "wander"});
}

Binding profileBinding(Document& document, const Property<Profile>& property, std::size_t index) {
    Binding binding{property,
                    [&document, &property, index] {
                        const Profile* profile = profileAt(document.scene(), index);
                        return profile ? std::optional(property.get(*profile)) : std::nullopt;
                    },
                    [&document, &property, index](const PropertyValue& value) {
                        const Scene& scene = document.scene();
                        const Profile* before = profileAt(scene, index);
                        if (!before)
                            return QString();
                        Profile profile = *before;
                        property.set(profile, value);
                        if (profile.name.empty())
                            return Text::tr("A name is needed.");
                        if (profile.name != before->name && findProfile(profile.name, scene.profiles))
                            return Text::tr("Another profile is called “%1”.").arg(toQt(profile.name));
                        if (profile != *before)
                            document.preview(stepFor(property), profileChanged(scene, before->name, profile));
                        return QString();
                    }};
    if (isAmong(property.key, {"chases", "flees"})) {
        binding.names = [&document] { return profileNames(document.scene()); };
        binding.noName = Text::tr("Nobody");
    }
    if (property.key == "character")
        offerCharacters(binding, document, Text::tr("Built-in figure"));
    return binding;
}

/// Those rows that apply to it, but for the keys in `omitted`.
void addProfileRows(Form& form, std::size_t index, std::initializer_list<std::string_view> omitted) {
    Document& document = form.document();
    for (const Property<Profile>& property : profileProperties()) {
        const auto isShown = [&document, index, key = property.key] {
            const Profile* profile = profileAt(document.scene(), index);
            if (profile && key == "character" && profile->character.empty())
                return profile->likeness == Likeness::Person && !document.scene().characters.empty();
            return profile && applies(key, *profile);
        };
        if (isAmong(property.key, omitted) || !form.watch(isShown))
            continue;
        if (property.key == "avoid_obstacles")
            form.addNote(Text::tr("Priorities: the higher are served first, and 0 is off."));
        form.add(profileBinding(document, property, index));
    }
}

/// The one kind that all selected actors are of, or an empty name.
std::string commonKind(const Document& document) {
    const std::vector<std::string> kinds = kindsOf(*document.find(document.selection().front()));
    const bool differ = anySelected(document, [&](const Actor& actor) { return kindsOf(actor) != kinds; });
    return differ || kinds.size() != 1 ? std::string() : kinds.front();
}

bool isOrdinary(const Profile& profile) {
    return findProfile(profile.name, {}) && profile.likeness == Likeness::Person &&
           profile.behaviour.locomotion == Locomotion::Walks && profile.behaviour.wander == 0;
}

/// Those that the selection uses, and the user's own.
std::vector<std::string> kindsToWeigh(const Document& document) {
    std::vector<std::string> names = profileNames(document.scene());
    std::erase_if(names, [&](const std::string& name) {
        return findProfile(name, {}) &&
               !anySelected(document, [&](const Actor& actor) { return weightOf(*mixOf(actor), name) > 0; });
    });
    return names;
}

} // namespace

void addMix(Form& form) {
    Document& document = form.document();
    if (!watchAll(form, [](const Actor& actor) { return mixOf(actor) != nullptr; }))
        return;
    form.addHeading(Text::tr("Mix of profiles"),
                    Text::tr("Deselect everything to make profiles of your own."));
    const std::vector<std::string> listed = form.watch([&document] { return kindsToWeigh(document); });
    for (const std::string& name : listed) {
        const auto get = [name](const Actor& actor) -> std::optional<PropertyValue> {
            return mixOf(actor) ? std::optional(weightOf(*mixOf(actor), name)) : std::nullopt;
        };
        const auto set = [name](Actor& actor, const PropertyValue& weight) {
            if (mixOf(actor))
                setWeight(*mixOf(actor), name, std::get<double>(weight));
        };
        QWidget* field = form.field(selectionBinding(document, weightProperty(), get, set));
        field->setObjectName("weight." + toQt(name));
        form.addRow(toQt(name), {field});
    }
    Binding adder = selectionBinding(
        document,
        {"mix", QT_TRANSLATE_NOOP("Properties", "Mix"),
         QT_TRANSLATE_NOOP("Properties", "Adds a profile to the mix."), PropertyType::Text},
        [](const Actor& /*actor*/) { return std::string(); },
        [](Actor& actor, const PropertyValue& name) {
            if (mixOf(actor) && !std::get<std::string>(name).empty())
                setWeight(*mixOf(actor), std::get<std::string>(name), 1);
        });
    adder.noName = Text::tr("Add to the Mix");
    adder.names = [&document, listed] {
        std::vector<std::string> names = profileNames(document.scene());
        std::erase_if(names, [&](const std::string& name) { return std::ranges::count(listed, name) > 0; });
        return names;
    };
    form.addRow({}, {form.field(adder)});
}

void addBehaviour(Form& form) {
    Document& document = form.document();
    const std::string kind = form.watch([&document] { return commonKind(document); });
    const Profile* profile = findProfile(kind, document.scene().profiles);
    if (!profile || isOrdinary(*profile))
        return;
    form.addHeading(Text::tr("Every %1").arg(toQt(kind)),
                    Text::tr("Their profile, which holds for all of this kind in the scene."));
    const std::size_t index = indexOf(document.scene(), kind);
    if (anySelected(document, [](const Actor& actor) { return actor.as<Agent>() != nullptr; }))
        addProfileRows(form, index, {"name", "max_speed", "speed_spread", "radius", "radius_spread", "mass"});
    else
        addProfileRows(form, index, {"name"});
}

void addProfiles(Form& form, FormState& state) {
    Document& document = form.document();
    const std::size_t index = form.watch([&document, &state] {
        const Scene& scene = document.scene();
        return state.profile && profileAt(scene, *state.profile)
                   ? *state.profile
                   : indexOf(scene, scene.profiles.empty() ? usualMember : scene.profiles.front().name);
    });
    const auto nameOf = [&document, index] {
        const Profile* profile = profileAt(document.scene(), index);
        return profile ? profile->name : std::string(usualMember);
    };
    const auto show = [&document, &state](const std::string& name) {
        state.profile = indexOf(document.scene(), name);
        state.changed();
    };
    if (!form.addFold("profiles", Text::tr("Profiles"), Text::tr("The kinds of people and other creatures."),
                      state, false))
        return;
    std::vector<QWidget*> row{form.field(
        {.info = {"profile", QT_TRANSLATE_NOOP("Properties", "Profile"),
                  QT_TRANSLATE_NOOP("Properties", "The one that is shown below."), PropertyType::Text},
         .get = nameOf,
         .set =
             [show](const PropertyValue& name) {
                 show(std::get<std::string>(name));
                 return QString();
             },
         .names = [&document] { return profileNames(document.scene()); }})};
    row.push_back(textButton("newProfile", Text::tr("New Profile"), [&document, nameOf, show] {
        document.apply(Text::tr("New Profile"), profileAdded(document.scene(), nameOf()));
        show(document.scene().profiles.back().name);
    }));
    row.back()->setToolTip(Text::tr("Starts as a copy of this one."));
    const auto isOwn = [&document, nameOf] {
        return std::ranges::count(document.scene().profiles, nameOf(), &Profile::name) > 0;
    };
    if (const bool isBuiltIn = findProfile(nameOf(), {}) != nullptr; form.watch(isOwn))
        row.push_back(iconButton(
            isBuiltIn ? "reset" : "remove",
            isBuiltIn ? Text::tr("Restore the built-in profile") : Text::tr("Remove this profile"),
            [&document, nameOf] {
                document.apply(Text::tr("Remove Profile"), profileChanged(document.scene(), nameOf(), {}));
            }));
    form.addRow({}, row);
    addProfileRows(form, index, {});
}

} // namespace throng::ui
