#include "ui/properties/selection_binding.h"

#include "ui/document/document.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

Edit changed(const Document& document, const std::function<void(Actor&)>& change) {
    std::vector<Actor> actors = document.selectedActors();
    std::for_each(actors.begin(), actors.end(), change);
    return putting(std::move(actors));
}

} // namespace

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
    return {info, common, [&document, step = stepFor(info), set](const PropertyValue& value) {
                document.preview(step, changed(document, [&](Actor& actor) { set(actor, value); }));
                return QString();
            }};
}

void changeSelection(Document& document, const QString& step, const std::function<void(Actor&)>& change) {
    document.apply(step, changed(document, change));
}

QString stepFor(const PropertyInfo& info) {
    return Text::tr("Change %1").arg(translated(info.label));
}

} // namespace throng::ui
