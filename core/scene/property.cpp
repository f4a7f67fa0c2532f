#include "core/scene/property.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

std::optional<std::string> faultInNumber(const PropertyInfo& property, double value) {
    if (!(value >= property.least && value <= property.most))
        return fmt::format("must be from {} to {}{}{}, not {}", property.least, property.most,
                           property.unit.empty() ? "" : " ", property.unit, value);
    if (property.type != PropertyType::Number && property.type != PropertyType::Point &&
        value != std::floor(value))
        return fmt::format("must be a whole number, not {}", value);
    return {};
}

} // namespace

std::optional<std::string> faultIn(const PropertyInfo& property, const PropertyValue& value) {
    if (property.optional && std::holds_alternative<std::monostate>(value))
        return {};
    const auto* word = std::get_if<std::string>(&value);
    switch (property.type) {
    case PropertyType::Number:
    case PropertyType::Integer:
        if (const auto* amount = std::get_if<double>(&value))
            return faultInNumber(property, *amount);
        return "must be a number";
    case PropertyType::Colour:
        if (const auto* colour = std::get_if<double>(&value); colour && !faultInNumber(property, *colour))
            return {};
        return "must be a colour such as \"#e69f00\"";
    case PropertyType::Point:
        if (const auto* place = std::get_if<Vec2>(&value)) {
            const auto fault = faultInNumber(property, place->x);
            return fault ? fault : faultInNumber(property, place->y);
        }
        return "must be two numbers, x and y";
    case PropertyType::Flag:
        if (std::holds_alternative<bool>(value))
            return {};
        return "must be true or false";
    case PropertyType::Choice:
        if (word && std::count(property.choices.begin(), property.choices.end(), *word) > 0)
            return {};
        return fmt::format("must be \"{}\"", fmt::join(property.choices, "\" or \""));
    case PropertyType::Text:
        if (word)
            return {};
        return "must be text";
    }
    return {};
}

} // namespace throng
