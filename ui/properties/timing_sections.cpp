#include "core/formats/property_text.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/markers.h"
#include "ui/document/paths.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"
#include "ui/properties/sections.h"
#include "ui/properties/selection_binding.h"
#include "ui/widgets/widgets.h"

namespace throng::ui {
namespace {

/// A switch that is added with the button comes this many seconds after the last.
constexpr double usualSwitchGap = 10;

PropertyInfo timeInfo(std::string_view key, std::string_view label, std::string_view help,
                      double earliest = 0) {
    return {key, label, help, PropertyType::Number, "s", earliest, latestTime};
}

Binding markerBinding(Document& document, const PropertyInfo& info, std::size_t index) {
    return selectionBinding(
        document, info,
        [index](const Actor& actor) {
            const std::vector<Marker> markers = markersOf(actor);
            return index < markers.size() ? std::optional<PropertyValue>(markers[index].time) : std::nullopt;
        },
        [index](Actor& actor, const PropertyValue& time) {
            if (const std::vector<Marker> markers = markersOf(actor); index < markers.size())
                retime(actor, markers[index], std::get<double>(time));
        });
}

Binding paceBinding(Document& document) {
    const auto get = [](const Actor& actor) -> std::optional<PropertyValue> {
        const Path* path = pathOf(actor);
        if (!path || path->keys().size() < 2)
            return 0.0;
        const double speed = lengthOf(lineOf(*path)) / (path->keys().back().time - path->keys().front().time);
        return std::round(speed * 100) / 100;
    };
    const auto set = [](Actor& actor, const PropertyValue& speed) {
        if (const Path* path = pathOf(actor))
            retime(actor, markersOf(actor).back(),
                   path->keys().front().time + lengthOf(lineOf(*path)) / std::get<double>(speed));
    };
    return selectionBinding(
        document,
        {"path_speed", QT_TRANSLATE_NOOP("Properties", "Mean speed"),
         QT_TRANSLATE_NOOP("Properties", "Along the whole path. Changing it moves the end."),
         PropertyType::Number, "m/s", 0.01, 100},
        get, set);
}

void addPath(Form& form) {
    Document& document = form.document();
    if (watchAll(form, isApproved))
        form.addHeading(Text::tr("Approved path"),
                        Text::tr("Type +1 to start each a second later, or +-1 for earlier."));
    else
        form.addHeading(Text::tr("Pinned path"),
                        Text::tr("They follow it whatever happens, and others avoid them."));
    // A path may begin, and even end, in the pre-roll.
    const double earliest = -findProperty(settingsProperties(), "pre_roll")->most;
    const auto start =
        timeInfo("path_start", QT_TRANSLATE_NOOP("Properties", "Starts"),
                 QT_TRANSLATE_NOOP("Properties", "Changing it shifts the whole path in time."), earliest);
    const auto end =
        timeInfo("path_end", QT_TRANSLATE_NOOP("Properties", "Ends"),
                 QT_TRANSLATE_NOOP("Properties", "Changing it makes the walk slower or faster."), earliest);
    form.addTime(markerBinding(document, start, 0));
    form.addTime(markerBinding(document, end, 1));
    form.add(paceBinding(document));
    form.add(tableBinding(document, "leaves_at_end"));
    if (watchAll(form, [](const Actor& actor) {
            return !actor.as<Agent>()->leavesAtEnd && !intentOf(actor)->goals.empty();
        }))
        form.add(tableBinding(document, "walks_on"));
    form.addRow({}, {commandButton(form, "unpin", Text::tr("Unpin"))});
}

void addOmitted(Form& form) {
    Document& document = form.document();
    const std::size_t count = form.watch([&document] {
        std::size_t sum = 0;
        for (const ActorId id : document.selection())
            if (const auto* omitted = omittedOf(*document.find(id)))
                sum += omitted->size();
        return sum;
    });
    if (count == 0)
        return;
    form.addNote(count == 1 ? Text::tr("One member has been deleted.")
                            : Text::tr("%1 members have been deleted.").arg(count));
    form.addRow({}, {textButton("restoreMembers", Text::tr("Bring Them Back"), [&document] {
                    changeSelection(document, Text::tr("Bring Back Members"), [](Actor& actor) {
                        if (auto* omitted = omittedOf(actor))
                            omitted->clear();
                    });
                })});
}

} // namespace

void addSwitches(Form& form) {
    Document& document = form.document();
    if (document.selection().size() != 1 || !document.find(document.selection()[0])->as<Door>())
        return;
    const ActorId id = document.selection()[0];
    const auto plan = form.watch([&document, id] {
        const Door& door = *document.find(id)->as<Door>();
        return std::pair(door.open, door.switches.size());
    });
    form.addHeading(Text::tr("Opens and shuts"), Text::tr("It waits to shut until nobody is in the way."));
    const std::vector<Marker> markers = markersOf(*document.find(id));
    const auto info =
        timeInfo("switch", QT_TRANSLATE_NOOP("Properties", "Time"),
                 QT_TRANSLATE_NOOP("Properties", "When it changes over, between its other times."));
    for (const Marker& marker : std::span(markers).first(std::min(plan.second, mostRows))) {
        QWidget* remove = iconButton("remove", Text::tr("Remove this time"), [&document, marker] {
            document.apply(Text::tr("Delete"), markerRemoved(document, marker));
        });
        form.addTime(markerBinding(document, info, marker.index),
                     marker.role == Marker::Role::Opens ? Text::tr("Opens") : Text::tr("Shuts"), remove);
    }
    noteRowsLeftOut(form, plan.second);
    form.addRow({}, {textButton("addSwitch", Text::tr("Add a Time"),
                                [&document, id] {
                                    const std::vector<double>& times =
                                        document.find(id)->as<Door>()->switches;
                                    document.apply(
                                        Text::tr("Open or Shut"),
                                        doorsSwitched(document.selectedActors(),
                                                      (times.empty() ? 0 : times.back()) + usualSwitchGap));
                                }),
                     commandButton(form, "switchDoors", Text::tr("Open or Shut Now"))});
}

void addPinning(Form& form) {
    Document& document = form.document();
    if (const std::size_t count = form.watch([&document] { return document.singledOut().size(); });
        count > 0) {
        form.addNote(
            count == 1
                ? Text::tr("One member is singled out. Delete them, or pin them to change them alone.")
                : Text::tr("%1 members are singled out. Delete them, or pin them to change them alone.")
                      .arg(count));
        form.addRow({}, {commandButton(form, "pin", Text::tr("Pin"))});
    } else if (watchAll(form, [](const Actor& actor) { return pathOf(actor) != nullptr; })) {
        addPath(form);
    }
    addOmitted(form);
}

} // namespace throng::ui
