#pragma once

// Spells plain properties as the members of a scene file's objects.

#include "core/formats/json_parts.h"
#include "core/formats/property_text.h"

namespace throng::json_parts {

/// Those that differ from `usual`. With none, all that are set.
template <class Owner>
void addProperties(Parts& members, std::span<const Property<Owner>> properties, const Owner& owner,
                   const Owner* usual = nullptr) {
    for (const Property<Owner>& property : properties) {
        const PropertyValue value = property.get(owner);
        const bool always = property.key == "position" || property.key == "count" || property.key == "rate" ||
                            property.key == "time";
        if (always || value != (usual ? property.get(*usual) : PropertyValue()))
            members.push_back(member(property.key, jsonOf(property, value)));
    }
}

} // namespace throng::json_parts
