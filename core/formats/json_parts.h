#pragma once

// Puts JSON text together from parts that are already spelt.

#include "core/formats/json.h"
#include "core/formats/property_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace throng::json_parts {

using Parts = std::vector<std::string>;

inline std::string member(std::string_view key, const std::string& value) {
    return inQuotes(key) + ": " + value;
}

inline std::string list(const Parts& items) {
    return fmt::format("[{}]", fmt::join(items, ", "));
}

inline std::string object(const Parts& members) {
    return fmt::format("{{{}}}", fmt::join(members, ", "));
}

template <class Items, class Spell>
Parts spelt(const Items& items, const Spell& spell) {
    Parts parts(items.size());
    std::transform(items.begin(), items.end(), parts.begin(), spell);
    return parts;
}

/// Spells plain properties as members: those that differ from `usual`. With none, all that are set.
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
