#pragma once

// Reading and changing all selected actors as one.

#include "ui/properties/field.h"

namespace throng::ui {

/// Nothing for an actor that has no such value.
using ActorGetter = std::function<std::optional<PropertyValue>(const Actor&)>;
using ActorSetter = std::function<void(Actor&, const PropertyValue&)>;

/// Its value is mixed unless all selected actors have the same. `exempt` is one that has no say.
Binding selectionBinding(Document& document, const PropertyInfo& info, const ActorGetter& get,
                         const ActorSetter& set, ActorId exempt = 0);

/// Changes each selected actor, as one undo step.
void changeSelection(Document& document, const QString& step, const std::function<void(Actor&)>& change);

/// The name of the undo step that changes a property.
QString stepFor(const PropertyInfo& info);

} // namespace throng::ui
