#pragma once

// Reading and changing all selected actors as one.

#include "ui/document/document.h"
#include "ui/properties/field.h"

namespace throng::ui {

class Form;

/// A longer list would make Properties slow to follow the selection.
inline constexpr std::size_t mostRows = 60;

inline bool isAmong(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

using ActorTest = std::function<bool(const Actor&)>;

bool anySelected(const Document& document, const ActorTest& test);

template <class Body>
std::size_t countSelected(const Document& document) {
    return std::ranges::count_if(document.selection(),
                                 [&](ActorId id) { return document.find(id)->as<Body>(); });
}

/// Whether all selected actors pass, which the form is to watch.
bool watchAll(Form& form, const ActorTest& test);

/// The name of the actor that all selected actors refer to: `none` for id 0, and "Mixed" if they differ.
QString commonName(const Document& document, const QString& none,
                   const std::function<ActorId(const Actor&)>& reference);

/// Null if the actor has no such property.
const Property<Actor>* propertyOf(const Actor& actor, std::string_view key);

/// Nothing for an actor that has no such value.
using ActorGetter = std::function<std::optional<PropertyValue>(const Actor&)>;
using ActorSetter = std::function<void(Actor&, const PropertyValue&)>;

/// Its value is mixed unless all selected actors have the same. `exempt` is one that has no say.
Binding selectionBinding(Document& document, const PropertyInfo& info, const ActorGetter& get,
                         const ActorSetter& set, ActorId exempt = 0);

ActorGetter getterOf(std::string_view key);
ActorSetter setterOf(std::string_view key);

/// For a property of the table that all selected actors have, within the range that they all allow.
Binding tableBinding(Document& document, std::string_view key);

/// Changes each selected actor, as one undo step.
void changeSelection(Document& document, const QString& step, const std::function<void(Actor&)>& change);

/// The name of the undo step that changes a property.
QString stepFor(const PropertyInfo& info);

} // namespace throng::ui
