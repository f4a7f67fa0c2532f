#pragma once

// Ties a property's description to a field of the scene. For the tables in properties.cpp.

#include "core/scene/actor_parts.h"
#include "core/scene/property.h"

#include <algorithm>

namespace throng::binding {

/// The struct within `owner` that holds a field.
template <class Part, class Owner>
auto& partOf(Owner& owner) {
    if constexpr (std::is_same_v<Part, std::remove_const_t<Owner>>)
        return owner;
    else if constexpr (std::is_same_v<Part, Intent>)
        return *intentOf(owner);
    else if constexpr (std::is_same_v<Part, Behaviour>)
        return owner.behaviour;
    else if constexpr (std::is_same_v<Part, Circle>)
        return std::get<Circle>(partOf<Goal>(owner).shape);
    else if constexpr (std::is_same_v<Part, Wall>)
        return std::get<Wall>(partOf<Obstacle>(owner).shape);
    else
        return std::get<Part>(owner.body);
}

template <class Field>
constexpr bool isNumber = std::is_arithmetic_v<Field> && !std::is_same_v<Field, bool>;

/// An enumerator is the choice at its own position.
using Choices = std::vector<std::string_view>;

template <class Field>
PropertyValue valueOf(const Field& field, const Choices& choices) {
    if constexpr (std::is_enum_v<Field>)
        return std::string(choices[static_cast<std::size_t>(field)]);
    else if constexpr (isNumber<Field>)
        return static_cast<double>(field);
    else
        return field;
}

template <class Field>
PropertyValue valueOf(const std::optional<Field>& field, const Choices& choices) {
    return field ? valueOf(*field, choices) : PropertyValue();
}

template <class Field>
void assign(Field& field, const PropertyValue& value, const Choices& choices) {
    if constexpr (std::is_enum_v<Field>)
        field = static_cast<Field>(std::find(choices.begin(), choices.end(), std::get<std::string>(value)) -
                                   choices.begin());
    else if constexpr (isNumber<Field>)
        field = static_cast<Field>(std::get<double>(value));
    else
        field = std::get<Field>(value);
}

template <class Field>
void assign(std::optional<Field>& field, const PropertyValue& value, const Choices& choices) {
    if (std::holds_alternative<std::monostate>(value))
        field.reset();
    else
        assign(field.emplace(), value, choices);
}

/// The property whose value is that member, of the owner or of a part of it.
template <class Owner = Actor, class Part, class Field>
Property<Owner> field(Field Part::*member, const PropertyInfo& info) {
    return {info,
            [member, choices = info.choices](const Owner& owner) {
                return valueOf(partOf<Part>(owner).*member, choices);
            },
            [member, choices = info.choices](Owner& owner, const PropertyValue& value) {
                assign(partOf<Part>(owner).*member, value, choices);
            }};
}

} // namespace throng::binding
