#pragma once

// Fields that read and change all selected actors as one.

#include "ui/document/actor_kinds.h"
#include "ui/document/document.h"
#include "ui/properties/field.h"

namespace throng::ui {

class Form;

/// A longer list would make Properties slow to follow the selection.
inline constexpr std::size_t mostRows = 60;

/// Says how many of a list of this length are not shown, if any.
void noteRowsLeftOut(Form& form, std::size_t length);

inline bool isAmong(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

/// Whether all selected actors pass, which the form is to watch.
bool watchAll(Form& form, const ActorTest& test);

/// The name of the actor that all selected actors refer to: `none` for id 0, and "Mixed" if they differ.
QString commonName(const Document& document, const QString& none,
                   const std::function<ActorId(const Actor&)>& reference);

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

/// Has the name of a character picked from a list, where `noName` stands for none.
void offerCharacters(Binding& binding, const Document& document, const QString& noName);

/// Two fields, so that x can be mixed while y is not.
void addPoint(Form& form, PropertyInfo info, const ActorGetter& get, const ActorSetter& set);

/// The name of the undo step that changes a property.
QString stepFor(const PropertyInfo& info);

} // namespace throng::ui
