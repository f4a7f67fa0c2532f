#pragma once

// The values of properties as people type them and as the scene file spells them.

#include "core/scene/properties.h"

namespace throng {

/// The one with this key, or null.
template <class Owner>
const Property<Owner>* findProperty(std::span<const Property<Owner>> properties, std::string_view key) {
    for (const Property<Owner>& property : properties)
        if (property.key == key)
            return &property;
    return nullptr;
}

/// "#rrggbb" or "#rgb".
std::optional<Colour> colourFromText(std::string_view text);

/// The value that `text` stands for: 1.5, true, 2,3 for a point, none for unset, and so on.
/// What cannot be read as the property's type stays text, for `faultIn` to refuse.
PropertyValue valueFromText(const PropertyInfo& property, std::string_view text);

/// The value in JSON.
std::string jsonOf(const PropertyInfo& property, const PropertyValue& value);
std::string jsonOf(Vec2 point);

} // namespace throng
