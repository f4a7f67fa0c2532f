#include "ui/properties/sections.h"

#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"
#include "ui/properties/selection_binding.h"

namespace throng::ui {
namespace {

bool isEssential(std::string_view key) {
    return key == "colour" || key == "max_speed" || key == "count";
}

const Property<Actor>* propertyOf(const Actor& actor, std::string_view key) {
    for (const Property<Actor>& property : propertiesOf(actor))
        if (property.key == key)
            return &property;
    return nullptr;
}

/// The property as all selected actors have it, with the range that they all allow.
std::optional<PropertyInfo> sharedProperty(const Document& document, PropertyInfo info) {
    for (const ActorId id : document.selection()) {
        const Property<Actor>* own = propertyOf(*document.find(id), info.key);
        if (!own)
            return {};
        info.least = std::max(info.least, own->least);
        info.most = std::min(info.most, own->most);
    }
    return info;
}

ActorGetter getterOf(std::string_view key) {
    return [key](const Actor& actor) {
        const Property<Actor>* property = propertyOf(actor, key);
        return property ? std::optional(property->get(actor)) : std::nullopt;
    };
}

ActorSetter setterOf(std::string_view key) {
    return [key](Actor& actor, const PropertyValue& value) {
        if (const Property<Actor>* property = propertyOf(actor, key))
            property->set(actor, value);
    };
}

Binding bindingOf(Document& document, const PropertyInfo& info) {
    return selectionBinding(document, info, getterOf(info.key), setterOf(info.key));
}

/// Two fields, so that x can be mixed while y is not.
void addPoint(Form& form, PropertyInfo info, const ActorGetter& get, const ActorSetter& set) {
    info.type = PropertyType::Number;
    std::vector<QWidget*> fields;
    for (double Vec2::*part : {&Vec2::x, &Vec2::y}) {
        const auto getPart = [=](const Actor& actor) -> std::optional<PropertyValue> {
            const auto point = get(actor);
            return point ? std::optional(std::round(std::get<Vec2>(*point).*part * 1e5) / 1e5) : std::nullopt;
        };
        const auto setPart = [=](Actor& actor, const PropertyValue& value) {
            if (auto point = get(actor)) {
                std::get<Vec2>(*point).*part = std::get<double>(value);
                set(actor, *point);
            }
        };
        fields.push_back(form.field(selectionBinding(form.document(), info, getPart, setPart)));
        fields.back()->setObjectName(toQt(info.key) + (part == &Vec2::x ? ".x" : ".y"));
    }
    form.addRow(translated(info.label), fields);
}

void addShape(Form& form) {
    const auto centreOf = [](const Actor& actor) { return boundsOf(actor).centre(); };
    addPoint(form,
             {"centre", QT_TRANSLATE_NOOP("Properties", "Centre"),
              QT_TRANSLATE_NOOP("Properties", "The middle of the shape: x, then y."), PropertyType::Point,
              "m", -largestCoordinate, largestCoordinate},
             centreOf, [=](Actor& actor, const PropertyValue& to) {
                 move(actor, std::get<Vec2>(to) - centreOf(actor));
             });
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

} // namespace

void addEssentials(Form& form) {
    Document& document = form.document();
    const Actor& first = *document.find(document.selection().front());
    if (document.selection().size() == 1) {
        Binding name = bindingOf(document, *propertyOf(first, "name"));
        name.set = [&document, id = first.id, set = name.set](const PropertyValue& value) {
            const QString fault =
                faultInName(document.scene(), *document.find(id), std::get<std::string>(value));
            return fault.isEmpty() ? set(value) : fault;
        };
        form.add(name);
    }
    for (const Property<Actor>& property : propertiesOf(first))
        if (isEssential(property.key) && sharedProperty(document, property))
            form.add(bindingOf(document, property));
}

void addPlainProperties(Form& form) {
    Document& document = form.document();
    const std::vector<ActorId>& selection = document.selection();
    form.addHeading(Text::tr("Details"));
    if (std::none_of(selection.begin(), selection.end(),
                     [&](ActorId id) { return ringsOf(*document.find(id)).empty(); }))
        addShape(form);
    std::vector<QWidget*> editorFlags;
    for (const Property<Actor>& property : propertiesOf(*document.find(selection.front()))) {
        const std::optional<PropertyInfo> info = sharedProperty(document, property);
        if (!info || info->key == "name" || isEssential(info->key))
            continue;
        if (info->type == PropertyType::Point)
            addPoint(form, *info, getterOf(info->key), setterOf(info->key));
        else if (info->key == "hidden" || info->key == "locked")
            editorFlags.push_back(form.field(bindingOf(document, *info)));
        else
            form.add(bindingOf(document, *info));
    }
    form.addRow(" ", editorFlags);
}

void addSettings(Form& form, SettingsPart part) {
    Document& document = form.document();
    for (const Property<Settings>& property : settingsProperties()) {
        const std::string_view key = property.key;
        if ((key == "kp" || key == "kv" || key == "epsilon" || key == "repulsion") !=
            (part == SettingsPart::Constants))
            continue;
        form.add({property, [&] { return property.get(document.scene().settings); },
                  [&](const PropertyValue& value) {
                      Settings settings = document.scene().settings;
                      property.set(settings, value);
                      document.preview(stepFor(property), {.settings = settings});
                      return QString();
                  }});
    }
}

} // namespace throng::ui
