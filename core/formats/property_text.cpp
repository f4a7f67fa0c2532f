#include "core/formats/property_text.h"

#include "core/formats/json.h"
#include "core/formats/text_file.h"

#include <fmt/format.h>

#include <charconv>

namespace throng {
namespace {

template <class Number, class... Base>
std::optional<Number> numberFromText(std::string_view text, Base... base) {
    Number number{};
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    if (result.ec != std::errc() || result.ptr != text.data() + text.size())
        return {};
    return number;
}

std::optional<Vec2> pointFromText(std::string_view text) {
    text = withoutMargins(text, " []()");
    const std::size_t comma = text.find(',');
    if (comma == text.npos)
        return {};
    const auto x = numberFromText<double>(withoutMargins(text.substr(0, comma), " "));
    const auto y = numberFromText<double>(withoutMargins(text.substr(comma + 1), " "));
    return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
}

} // namespace

std::optional<Colour> colourFromText(std::string_view text) {
    if (!text.starts_with('#'))
        return {};
    if (text.size() == 4)
        return numberFromText<Colour>(std::string{text[1], text[1], text[2], text[2], text[3], text[3]}, 16);
    return text.size() == 7 ? numberFromText<Colour>(text.substr(1), 16) : std::nullopt;
}

PropertyValue valueFromText(const PropertyInfo& property, std::string_view text) {
    const std::string_view word = withoutMargins(text, " ");
    if (property.optional && word == "none")
        return {};
    if (property.type == PropertyType::Number || property.type == PropertyType::Integer) {
        if (const auto number = numberFromText<double>(word))
            return *number;
    } else if (property.type == PropertyType::Point) {
        if (const auto point = pointFromText(word))
            return *point;
    } else if (property.type == PropertyType::Colour) {
        if (const auto colour = colourFromText(word))
            return static_cast<double>(*colour);
    } else if (property.type == PropertyType::Flag && (word == "true" || word == "false")) {
        return word == "true";
    }
    return std::string(text);
}

std::string jsonOf(const PropertyInfo& property, const PropertyValue& value) {
    if (const auto* number = std::get_if<double>(&value))
        return property.type == PropertyType::Colour
                   ? fmt::format("\"#{:06x}\"", static_cast<Colour>(*number))
                   : jsonNumber(*number);
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag ? "true" : "false";
    if (const auto* text = std::get_if<std::string>(&value))
        return inQuotes(*text);
    if (const auto* point = std::get_if<Vec2>(&value))
        return jsonOf(*point);
    return "null";
}

std::string jsonOf(Vec2 point) {
    return '[' + jsonNumber(point.x) + ", " + jsonNumber(point.y) + ']';
}

} // namespace throng
