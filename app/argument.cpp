#include "app/argument.h"

#include "core/formats/errors.h"
#include "core/formats/property_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng {
namespace {

PropertyValue valueOf(std::string_view text) {
    return valueFromText({}, text);
}

double checked(const Argument& argument, const PropertyValue& value, double least, double most) {
    if (const auto fault = faultIn({{}, {}, {}, PropertyType::Number, {}, least, most}, value))
        argument.refuse("it " + *fault);
    return std::get<double>(value);
}

} // namespace

void Argument::refuse(std::string_view cause) const {
    throw InputError(fmt::format("{} {}: {}", _flag, _text, cause));
}

void Argument::blame(const std::function<void()>& work) const {
    try {
        work();
    } catch (const InputError& error) {
        refuse(error.what());
    }
}

double Argument::number(double least, double most) const {
    return checked(*this, valueOf(_text), least, most);
}

double Argument::fraction(double least, double most) const {
    if (_text.find('/') == std::string_view::npos)
        return number(least, most);
    const auto parts = numbers("/", 2, "24 or 30000/1001", -1e9, 1e9);
    return checked(*this, parts[0] / parts[1], least, most);
}

std::vector<double> Argument::numbers(std::string_view separators, std::size_t count,
                                      std::string_view example, double least, double most) const {
    std::vector<double> found;
    for (std::size_t start = 0; start <= _text.size();) {
        const std::size_t end = std::min(_text.find_first_of(separators, start), _text.size());
        const PropertyValue value = valueOf(_text.substr(start, end - start));
        if (!std::holds_alternative<double>(value))
            refuse(fmt::format("it must look like {}", example));
        found.push_back(std::get<double>(value));
        start = end + 1;
    }
    if (found.size() != count)
        refuse(fmt::format("it must look like {}", example));
    for (const double each : found)
        checked(*this, each, least, most);
    return found;
}

std::size_t Argument::choice(const std::vector<std::string_view>& words) const {
    const auto sameLetter = [](char a, char b) { return std::tolower(static_cast<unsigned char>(a)) == b; };
    for (std::size_t i = 0; i < words.size(); ++i)
        if (std::ranges::equal(_text, words[i], sameLetter))
            return i;
    refuse(fmt::format("it must be one of {}", fmt::join(words, ", ")));
}

std::optional<double> numberIn(std::string_view text) {
    const PropertyValue value = valueOf(text);
    const auto* number = std::get_if<double>(&value);
    return number && std::isfinite(*number) ? std::optional(*number) : std::nullopt;
}

} // namespace throng
