#include "ui/properties/selection_binding.h"

#include "ui/document/characters.h"
#include "ui/document/text.h"
#include "ui/properties/form.h"

namespace throng::ui {

void noteRowsLeftOut(Form& form, std::size_t length) {
    if (length > mostRows)
        form.addNote(Text::tr("And %1 more.").arg(length - mostRows));
}

bool watchAll(Form& form, const ActorTest& test) {
    return form.watch([&document = form.document(), test] {
        return !anySelected(document, [&](const Actor& actor) { return !test(actor); });
    });
}

QString commonName(const Document& document, const QString& none,
                   const std::function<ActorId(const Actor&)>& reference) {
    const ActorId first = reference(*document.find(document.selection().front()));
    if (anySelected(document, [&](const Actor& actor) { return reference(actor) != first; }))
        return Text::tr("Mixed");
    return first == 0 ? none : document.nameOf(first);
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

Binding tableBinding(Document& document, std::string_view key) {
    PropertyInfo info = *propertyOf(*document.find(document.selection().front()), key);
    for (const ActorId id : document.selection()) {
        const Property<Actor>& own = *propertyOf(*document.find(id), key);
        info.least = std::max(info.least, own.least);
        info.most = std::min(info.most, own.most);
    }
    return selectionBinding(document, info, getterOf(info.key), setterOf(info.key));
}

Binding selectionBinding(Document& document, const PropertyInfo& info, const ActorGetter& get,
                         const ActorSetter& set, ActorId exempt) {
    const auto common = [&document, get, exempt]() -> std::optional<PropertyValue> {
        std::optional<PropertyValue> first;
        for (const ActorId id : document.selection()) {
            if (id == exempt)
                continue;
            std::optional<PropertyValue> value = get(*document.find(id));
            if (!value || (first && value != first))
                return {};
            first = std::move(value);
        }
        return first;
    };
    Binding binding{info, common, [&document, step = stepFor(info), set](const PropertyValue& value) {
                        document.preview(
                            step, changedSelection(document, [&](Actor& actor) { set(actor, value); }));
                        return QString();
                    }};
    binding.shift = [&document, info, get, set](double more) {
        bool fits = true;
        const Edit edit = changedSelection(document, [&](Actor& actor) {
            const std::optional<PropertyValue> value = get(actor);
            const double* number = value ? std::get_if<double>(&*value) : nullptr;
            fits = fits && (!number || !faultIn(info, *number + more));
            if (number && fits)
                set(actor, *number + more);
        });
        if (fits)
            document.preview(stepFor(info), edit);
        return fits;
    };
    return binding;
}

void offerCharacters(Binding& binding, const Document& document, const QString& noName) {
    binding.noName = noName;
    binding.names = [&document, get = binding.get] {
        std::vector<std::string> names = characterNames(document.scene());
        if (const std::optional<PropertyValue> value = get())
            if (const auto& own = std::get<std::string>(*value);
                !own.empty() && std::ranges::count(names, own) == 0)
                names.push_back(own);
        return names;
    };
}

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

QString stepFor(const PropertyInfo& info) {
    return Text::tr("Change %1").arg(translated(info.label));
}

} // namespace throng::ui
