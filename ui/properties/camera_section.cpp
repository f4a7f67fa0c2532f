#include "ui/document/markers.h"
#include "ui/document/text.h"
#include "ui/properties/actor_picker.h"
#include "ui/properties/form.h"
#include "ui/properties/sections.h"
#include "ui/properties/selection_binding.h"
#include "ui/widgets/widgets.h"

namespace throng::ui {
namespace {

void addFollowed(Form& form) {
    Document& document = form.document();
    const QString followed = form.watch([&document] {
        return commonName(document, Text::tr("Nobody"),
                          [](const Actor& actor) { return actor.as<Camera>()->follows; });
    });
    auto* picker = new ActorPicker(
        document, followed, [](const Actor& actor) { return actor.as<Agent>() != nullptr; },
        [&document](ActorId person) {
            changeSelection(document, Text::tr("Follow"), [person](Actor& actor) {
                if (auto* camera = actor.as<Camera>())
                    camera->follows = person;
            });
        });
    picker->setObjectName("follows");
    picker->setAccessibleName(Text::tr("Follows"));
    picker->offerNone(Text::tr("Nobody"));
    form.addRow(Text::tr("Follows"), {picker});
    if (watchAll(form, [](const Actor& actor) { return actor.as<Camera>()->follows != 0; }))
        form.add(tableBinding(document, "travels"));
}

void addHeroes(Form& form, ActorId id) {
    Document& document = form.document();
    const std::vector<ActorId> heroes =
        form.watch([&document, id] { return document.find(id)->as<Camera>()->keepClear; });
    QStringList names;
    for (const ActorId hero : heroes)
        names.append(document.nameOf(hero));
    auto* picker = new ActorPicker(
        document, heroes.empty() ? Text::tr("Nobody") : names.join(", "),
        [](const Actor& actor) { return actor.as<Agent>() != nullptr; },
        [&document](ActorId person) {
            changeSelection(document, Text::tr("Keep Clear"), [person](Actor& actor) {
                if (auto* camera = actor.as<Camera>(); camera && std::erase(camera->keepClear, person) == 0)
                    camera->keepClear.push_back(person);
            });
        });
    picker->setObjectName("keep_clear");
    picker->setAccessibleName(Text::tr("Keeps clear"));
    picker->setToolTip(Text::tr("Heroes. Others pass behind them, or time their crossing."));
    picker->setTicked(heroes);
    form.addRow(Text::tr("Keeps clear"), {picker});
    for (const std::string_view key : {"clear_from", "clear_until"})
        if (!heroes.empty())
            form.addTime(tableBinding(document, key));
}

bool hasKey(const Actor& actor, std::size_t index) {
    return actor.as<Camera>() && index < actor.as<Camera>()->keys.size();
}

void addKeyedView(Form& form, std::size_t index) {
    for (const Property<Viewpoint>& property : viewpointProperties()) {
        const ActorGetter get = [&property, index](const Actor& actor) {
            return hasKey(actor, index) ? std::optional(property.get(actor.as<Camera>()->keys[index].view))
                                        : std::nullopt;
        };
        const ActorSetter set = [&property, index](Actor& actor, const PropertyValue& value) {
            if (hasKey(actor, index))
                property.set(actor.as<Camera>()->keys[index].view, value);
        };
        if (property.type == PropertyType::Point)
            addPoint(form, property, get, set);
        else
            form.add(selectionBinding(form.document(), property, get, set));
    }
}

void addKey(Form& form, FormState& state, const Marker& marker) {
    Document& document = form.document();
    const std::size_t index = marker.index;
    const Binding time = selectionBinding(
        document,
        {"key", QT_TRANSLATE_NOOP("Properties", "Time"),
         QT_TRANSLATE_NOOP("Properties", "Of this key, between those before and after it."),
         PropertyType::Number, "s", 0, latestTime},
        [index](const Actor& actor) {
            return hasKey(actor, index) ? std::optional<PropertyValue>(actor.as<Camera>()->keys[index].time)
                                        : std::nullopt;
        },
        [marker](Actor& actor, const PropertyValue& value) {
            if (hasKey(actor, marker.index))
                retime(actor, marker, std::get<double>(value));
        });
    const bool isUnfolded = form.watch([&state, index] { return state.unfolded.contains(index); });
    QWidget* more =
        iconButton(isUnfolded ? "less" : "more", Text::tr("Its place, aim and lens"), [&state, index] {
            if (state.unfolded.erase(index) == 0)
                state.unfolded.insert(index);
            state.changed();
        });
    more->setObjectName(QString("more.%1").arg(index + 1));
    QWidget* remove = iconButton("remove", Text::tr("Remove this key"), [&document, marker] {
        if (const Actor* camera = document.find(marker.actor); camera && hasKey(*camera, marker.index))
            document.apply(Text::tr("Delete"), markerRemoved(document, marker));
    });
    form.addRow(Text::tr("Key %1").arg(index + 1), {form.field(time), more, remove});
    if (isUnfolded)
        addKeyedView(form, index);
}

} // namespace

void addCamera(Form& form, FormState& state) {
    Document& document = form.document();
    if (!watchAll(form, [](const Actor& actor) { return actor.as<Camera>() != nullptr; }))
        return;
    addFollowed(form);
    if (document.selection().size() != 1)
        return;
    const ActorId id = document.selection().front();
    addHeroes(form, id);
    const std::size_t keys =
        form.watch([&document, id] { return document.find(id)->as<Camera>()->keys.size(); });
    form.addHeading(Text::tr("Keys"), Text::tr("Once it has a key, moving it sets another at the playhead."));
    for (const Marker& marker : markersOf(*document.find(id)))
        addKey(form, state, marker);
    form.addRow({}, {commandButton(form, "keyCamera", Text::tr("Key at the Playhead"))});
    if (keys > 1)
        form.addRow({}, {textButton("clearKeys", Text::tr("Remove All Keys"), [&document] {
                        changeSelection(document, Text::tr("Remove Keys"), [](Actor& actor) {
                            if (auto* camera = actor.as<Camera>(); camera && !camera->keys.empty())
                                camera->view = std::exchange(camera->keys, {}).front().view;
                        });
                    })});
}

} // namespace throng::ui
