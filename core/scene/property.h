#pragma once

// How a plain property is described, and which values it takes. properties.h has the tables of them.

#include "geometry/vec2.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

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

/// Why the property cannot take the value, to follow its key or label: "must be from 0 to 1, not 2".
/// Nothing if it can.
std::optional<std::string> faultIn(const PropertyInfo& property, const PropertyValue& value);

} // namespace throng
