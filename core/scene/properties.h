#pragma once

// Each plain property is described once. This table drives Properties, validation, the scene file
// and --set. Shapes, goal stacks, acquaintances and mixes have structure, and code of their own.

#include "core/scene/scene.h"

#include <functional>
#include <string_view>

namespace throng {

enum class PropertyType { Number, Integer, Flag, Choice, Text, Colour, Point };

/// Unset; a number, an integer or a colour; a flag; a text or one of the choices; a point.
using PropertyValue = std::variant<std::monostate, double, bool, std::string, Vec2>;

struct PropertyInfo {
    std::string_view key; ///< As in the scene file.
    std::string_view label;
    std::string_view help;
    PropertyType type = PropertyType::Number;
    std::string_view unit = {};
    double least = 0; ///< The range of a number, or of each coordinate of a point.
    double most = 0;
    bool optional = false; ///< Whether it may be unset.
    std::vector<std::string_view> choices = {};
};

template <class Owner>
struct Property : PropertyInfo {
    std::function<PropertyValue(const Owner&)> get;
    std::function<void(Owner&, const PropertyValue&)> set; ///< Takes values that `faultIn` accepts.
};

std::span<const Property<Settings>> settingsProperties();
std::span<const Property<Profile>> profileProperties();

/// Those of this kind and shape of actor, name and colour first.
std::span<const Property<Actor>> propertiesOf(const Actor& actor);

/// Why the property cannot take the value, in plain words; nothing if it can.
std::optional<std::string> faultIn(const PropertyInfo& property, const PropertyValue& value);

} // namespace throng
