#pragma once

// Each plain property is described once. This table drives Properties, validation, the scene file
// and --set. Shapes, goal stacks, acquaintances and mixes have structure, and code of their own.

#include "core/scene/scene.h"

#include <functional>
#include <string_view>

namespace throng {

/// No coordinate is larger than this, which is more than any on Earth.
inline constexpr double largestCoordinate = 1e8;

// GCC takes the enumerator Colour to shadow the type, though it is scoped.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
enum class PropertyType : std::uint8_t { Number, Integer, Flag, Choice, Text, Colour, Point };
#pragma GCC diagnostic pop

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

/// The numbers within goal stacks, acquaintances and mixes.
std::span<const Property<StackEntry>> stackEntryProperties();
const PropertyInfo& attractionProperty();
const PropertyInfo& weightProperty();

/// Why the property cannot take the value, to follow its key or label: "must be from 0 to 1, not 2".
/// Nothing if it can.
std::optional<std::string> faultIn(const PropertyInfo& property, const PropertyValue& value);

} // namespace throng
