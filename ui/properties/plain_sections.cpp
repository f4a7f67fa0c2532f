#include "ui/properties/sections.h"

#include "core/formats/property_text.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/document.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"
#include "ui/properties/selection_binding.h"
#include "ui/widgets/widgets.h"

#include <QLabel>

namespace throng::ui {
namespace {

bool isEssential(std::string_view key) {
    return isAmong(key, {"colour", "max_speed", "count", "rate", "burst", "capacity", "time", "every", "open",
                         "steps", "speed", "lens", "aspect", "rule"});
}

/// These have their rows in other sections.
bool isElsewhere(std::string_view key) {
    return isAmong(key, {"name", "kind", "repeat", "rounds", "seats", "leaves_at_end", "travels", "walks_on",
                         "approved", "main", "clear_from", "clear_until"});
}

/// Whether the property makes any difference to this actor.
bool applies(std::string_view key, const Actor& actor, const Scene& scene) {
    if (!propertyOf(actor, key))
        return false;
    if (const auto* underlay = actor.as<Underlay>())
        return underlay->lines.empty() || !isAmong(key, {"file", "width"});
    if (const auto* link = actor.as<Link>())
        return key == "steps" ? link->kind == LinkKind::Stair : key != "speed" || link->moves();
    if (const auto* camera = actor.as<Camera>())
        return camera->keys.empty() || !findProperty(viewpointProperties(), key);
    if (const auto* area = actor.as<Area>())
        return key != "riser" || !area->heights.empty();
    if (key == "waits_for_shot")
        return scene.settings.preRoll > 0 && !pathOf(actor) && !actor.as<Source>();
    if (key == "character")
        return !scene.characters.empty() || !actor.as<Agent>()->character.empty();
    if (pathOf(actor))
        return isAmong(key, {"colour", "radius", "group", "hidden", "locked"});
    if (isAmong(key, {"navigation", "edge_choice", "friendliness", "group", "group_size"}))
        return isWalking(actor, scene);
    return key != "max_speed" || !isBouncing(actor, scene);
}

bool appliesToAll(Form& form, std::string_view key) {
    return watchAll(form, [&document = form.document(), key](const Actor& actor) {
        return applies(key, actor, document.scene());
    });
}

bool isTime(std::string_view key) {
    return isAmong(key, {"time", "start_time", "end_time"});
}

void addKind(Form& form) {
    Document& document = form.document();
    Binding binding = selectionBinding(
        document, *propertyOf({0, {}, Agent{}}, "kind"),
        [](const Actor& actor) {
            const std::vector<std::string> kinds = kindsOf(actor);
            return kinds.size() == 1 ? std::optional<PropertyValue>(kinds.front()) : std::nullopt;
        },
        [&document](Actor& actor, const PropertyValue& kind) {
            setKind(actor, profileNamed(std::get<std::string>(kind), document.scene().profiles));
        });
    binding.names = [&document] { return profileNames(document.scene()); };
    form.add(binding);
}

void addEnds(Form& form) {
    const auto add = [&](std::string_view key, std::string_view label, Vec2 Segment::*end) {
        addPoint(
            form,
            {key, label, QT_TRANSLATE_NOOP("Properties", "One end: x, then y."), PropertyType::Point, "m",
             -largestCoordinate, largestCoordinate},
            [end](const Actor& actor) {
                return spanOf(actor) ? std::optional<PropertyValue>(spanOf(actor)->*end) : std::nullopt;
            },
            [end](Actor& actor, const PropertyValue& to) {
                Segment span = *spanOf(actor);
                span.*end = std::get<Vec2>(to);
                if (distance(span.from, span.to) >= leastSize)
                    *spanOf(actor) = span;
            });
    };
    add("from", QT_TRANSLATE_NOOP("Properties", "From"), &Segment::from);
    add("to", QT_TRANSLATE_NOOP("Properties", "To"), &Segment::to);
}

/// The place of the whole actor, under this name.
void addCentre(Form& form, const PropertyInfo& info) {
    const auto centreOf = [](const Actor& actor) { return boundsOf(actor).centre(); };
    addPoint(form, info, centreOf, [=](Actor& actor, const PropertyValue& to) {
        move(actor, std::get<Vec2>(to) - centreOf(actor));
    });
}

PropertyInfo centreProperty() {
    return {"centre",
            QT_TRANSLATE_NOOP("Properties", "Centre"),
            QT_TRANSLATE_NOOP("Properties", "The middle of the shape: x, then y."),
            PropertyType::Point,
            "m",
            -largestCoordinate,
            largestCoordinate};
}

void addShape(Form& form) {
    addCentre(form, centreProperty());
    addPoint(
        form,
        {"size", QT_TRANSLATE_NOOP("Properties", "Size"),
         QT_TRANSLATE_NOOP("Properties", "Width, then depth. A rectangle is measured along its own sides."),
         PropertyType::Point, "m", leastSize, 1e5},
        [](const Actor& actor) {
            return frameOf({&actor, 1}).box.size();
        },
        [](Actor& actor, const PropertyValue& size) {
            const OrientedBox frame = frameOf({&actor, 1});
            const Vec2 before = frame.box.size();
            // A straight wall has no extent across its line to stretch.
            const Vec2 half = Vec2{before.x > 1e-9 ? std::get<Vec2>(size).x : 0,
                                   before.y > 1e-9 ? std::get<Vec2>(size).y : 0} /
                              2;
            stretch(actor, frame, {frame.box.centre() - half, frame.box.centre() + half});
        });
}

void addFromTable(Form& form, std::string_view key) {
    Binding binding = tableBinding(form.document(), key);
    if (key == "character")
        offerCharacters(binding, form.document(), Text::tr("As their kind"));
    if (binding.info.type == PropertyType::Point)
        addPoint(form, binding.info, getterOf(key), setterOf(key));
    else if (isTime(key))
        form.addTime(binding);
    else
        form.add(binding);
}

} // namespace

void addEssentials(Form& form) {
    Document& document = form.document();
    const Actor& first = *document.find(document.selection().front());
    if (document.selection().size() == 1) {
        Binding name = tableBinding(document, "name");
        name.set = [&document, id = first.id, set = name.set](const PropertyValue& value) {
            const QString fault =
                faultInName(document.scene(), *document.find(id), std::get<std::string>(value));
            return fault.isEmpty() ? set(value) : fault;
        };
        form.add(name);
    }
    if (watchAll(form, [](const Actor& actor) { return intentOf(actor) != nullptr; }))
        addKind(form);
    if (watchAll(form, [](const Actor& actor) { return actor.as<Link>() != nullptr; }))
        addFromTable(form, "kind");
    for (const Property<Actor>& property : propertiesOf(first))
        if (isEssential(property.key) && appliesToAll(form, property.key))
            addFromTable(form, property.key);
}

void addPlainProperties(Form& form) {
    Document& document = form.document();
    const Actor& first = *document.find(document.selection().front());
    form.addHeading(Text::tr("Details"));
    if (watchAll(form, [](const Actor& actor) { return !ringsOf(actor).empty(); }))
        addShape(form);
    else if (watchAll(form, [](const Actor& actor) { return spanOf(actor) != nullptr; }))
        addEnds(form);
    else if (watchAll(form, [](const Actor& actor) { return actor.as<Link>() != nullptr; }))
        addCentre(form, centreProperty());
    else if (watchAll(form, [](const Actor& actor) { return pathOf(actor) != nullptr; }))
        addCentre(form, *propertyOf(first, "position"));
    std::vector<QWidget*> editorFlags;
    for (const Property<Actor>& property : propertiesOf(first)) {
        const std::string_view key = property.key;
        if (isEssential(key) || isElsewhere(key) || !appliesToAll(form, key))
            continue;
        if (key == "position" && first.as<Goal>())
            addCentre(form, property);
        else if (key == "hidden" || key == "locked")
            editorFlags.push_back(form.field(tableBinding(document, key)));
        else
            addFromTable(form, key);
    }
    form.addRow(" ", editorFlags);
}

} // namespace throng::ui
