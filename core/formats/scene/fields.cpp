#include "core/formats/scene/fields.h"

#include "core/formats/errors.h"
#include "core/formats/property_text.h"
#include "core/formats/scene/ranges.h"
#include "core/formats/spelling.h"
#include "core/formats/text_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace throng {
namespace {

using Type = JsonValue::Type;

constexpr std::size_t mostWarnings = 100;

/// Unset where the JSON has no such value.
PropertyValue plainValueOf(const JsonValue& value, const PropertyInfo& property) {
    if (property.type == PropertyType::Colour) {
        const auto colour = colourFromText(value.text);
        return colour ? PropertyValue(static_cast<double>(*colour)) : PropertyValue();
    }
    if (value.type == Type::Number)
        return value.number;
    if (value.type == Type::Flag)
        return value.flag;
    if (value.type == Type::Text)
        return value.text;
    const auto isNumber = [](const JsonValue& item) { return item.type == Type::Number; };
    if (value.type == Type::List && std::ranges::all_of(value.items, isNumber) &&
        (value.items.size() == 2 || (value.items.size() == 3 && mayHaveHeight(property))))
        return Vec2{value.items[0].number, value.items[1].number};
    return {};
}

/// What to show of a wrong value: of a pair, the half that is no number.
std::string culpritIn(const JsonValue& value, const PropertyInfo& property) {
    if (property.type != PropertyType::Point || value.type != Type::List || value.items.size() != 2)
        return describe(value);
    return describe(value.items[value.items[0].type == Type::Number ? 1 : 0]);
}

} // namespace

std::size_t SourceText::lineOf(std::size_t offset) const {
    return lineAt(_text, offset);
}

std::string SourceText::placeOf(std::size_t offset) const {
    return isFile() ? fmt::format("{}, line {}: ", _name, lineOf(offset)) : "";
}

void SourceText::fail(std::size_t offset, const std::string& cause) const {
    throw InputError(placeOf(offset) + cause);
}

void SourceText::warn(const std::string& topic, std::size_t offset,
                      const std::function<std::string()>& message) {
    if (const auto earlier = _warningOnTopic.find(topic); earlier != _warningOnTopic.end()) {
        ++_warnings[earlier->second].repeats;
    } else if (_warnings.size() < mostWarnings) {
        _warningOnTopic[topic] = _warnings.size();
        _warnings.push_back({placeOf(offset) + message()});
    } else if (_warnings.size() == mostWarnings) {
        _warnings.push_back({placeOf(offset) + "further warnings about this file are left out"});
    }
}

std::vector<Problem> SourceText::warnings() const {
    std::vector<Problem> problems;
    problems.reserve(_warnings.size());
    for (const Warning& warning : _warnings)
        problems.push_back({Problem::Kind::UnknownKey,
                            warning.repeats == 0
                                ? warning.message
                                : fmt::format("{} (and {} more like it)", warning.message, warning.repeats)});
    return problems;
}

Fields::Fields(SourceText& source, const JsonValue& object, std::string_view noun, std::size_t number)
    : _source(source), _object(object), _named(object), _noun(noun), _number(number) {
    _known.reserve(32);
    if (object.type != Type::Object)
        fail(object, "must be an object in { }, not " + describe(object));
}

Fields::Fields(const Fields& owner, const JsonValue& object)
    : _source(owner._source), _object(object), _named(owner._named), _noun(owner._noun),
      _number(owner._number) {}

const JsonValue* Fields::findEvenNull(std::string_view key) {
    _known.push_back(key);
    const JsonValue* found = nullptr;
    for (const JsonValue& member : _object.items) {
        if (member.key != key)
            continue;
        if (found)
            fail(member, fmt::format("{} is given twice; the first is on line {}", inQuotes(key),
                                     _source.lineOf(found->offset)));
        found = &member;
    }
    return found;
}

const JsonValue* Fields::find(std::string_view key) {
    const JsonValue* found = findEvenNull(key);
    return found && found->type != Type::Null ? found : nullptr;
}

const JsonValue& Fields::require(std::string_view key) {
    const JsonValue* value = find(key);
    if (!value)
        failAsMissing({&key, 1});
    return *value;
}

void Fields::expect(const JsonValue& value, Type type, std::string_view key, std::string_view kind) const {
    if (value.type != type)
        fail(value, fmt::format("{} needs {}, not {}", inQuotes(key), kind, describe(value)));
}

const std::string& Fields::textIn(const JsonValue& value, std::string_view key) const {
    expect(value, Type::Text, key, "text in quotes");
    return value.text;
}

std::span<const JsonValue> Fields::listIn(const JsonValue& value, std::string_view key) const {
    expect(value, Type::List, key, "a list in [ ]");
    return value.items;
}

std::span<const JsonValue> Fields::membersIn(const JsonValue& value, std::string_view key) const {
    expect(value, Type::Object, key, "names and numbers in { }");
    return value.items;
}

Fields Fields::objectIn(const JsonValue& value, std::string_view key) const {
    expect(value, Type::Object, key, "an object in { }");
    return {*this, value};
}

PropertyValue Fields::valueIn(const JsonValue& value, const PropertyInfo& property) const {
    PropertyValue plain = plainValueOf(value, property);
    // What has no plain value must not pass for unset.
    if (std::holds_alternative<std::monostate>(plain) && property.optional)
        plain = false;
    const auto fault = faultIn(property, plain);
    if (!fault)
        return plain;
    const bool showsValue = fault->find(", not ") != std::string::npos;
    fail(value, fmt::format("{} {}{}", inQuotes(property.key), *fault,
                            showsValue ? "" : ", not " + culpritIn(value, property)));
}

double Fields::numberIn(const JsonValue& value, const PropertyInfo& property) const {
    valueIn(value, property); // fails unless it is a number in range
    return value.number;
}

bool Fields::hasRatherThan(std::string_view key, std::string_view otherKey) {
    const bool has = find(key) != nullptr;
    if (has)
        allowOneOf(otherKey, key);
    else if (!find(otherKey))
        failAsMissing(std::array{otherKey, key});
    return has;
}

void Fields::allowOneOf(std::string_view key, std::string_view otherKey) {
    const JsonValue* other = find(otherKey);
    if (find(key) && other)
        fail(*other, fmt::format("give either {} or {}, not both", inQuotes(key), inQuotes(otherKey)));
}

void Fields::warn(const JsonValue& place, const std::string& cause) {
    _source.warn(cause, place.offset, [&] { return subject() + cause; });
}

void Fields::finish() {
    for (const JsonValue& member : _object.items) {
        if (std::find(_known.begin(), _known.end(), member.key) != _known.end())
            continue;
        if (!_source.isFile())
            fail(member, fmt::format("unknown key {}; the nearest known one is {}", inQuotes(member.key),
                                     inQuotes(nearestWord(member.key, _known))));
        _source.keep(member);
        _source.warn(fmt::format("{}/{}", _noun, member.key), member.offset, [&] {
            return fmt::format("{}unknown key {} is ignored; the nearest known one is {}", subject(),
                               inQuotes(member.key), inQuotes(nearestWord(member.key, _known)));
        });
    }
}

void Fields::fail(const JsonValue& place, const std::string& cause) const {
    _source.fail(place.offset, subject() + cause);
}

void Fields::failAsMissing(std::span<const std::string_view> keys) const {
    const std::string cause = fmt::format("\"{}\" is missing", fmt::join(keys, "\" or \""));
    for (const JsonValue& member : _object.items)
        if (member.type != Type::Null && looksLike(member.key, nearestWord(member.key, keys)))
            fail(member, fmt::format("{}; is {} misspelt?", cause, inQuotes(member.key)));
    fail(_object, cause);
}

std::string Fields::subject() const {
    for (const JsonValue& member : _named.items)
        if (member.key == "name" && !member.text.empty() && !_noun.empty())
            return fmt::format("{} {}: ", _noun, inQuotes(member.text));
    if (_number > 0)
        return fmt::format("{} {}: ", _noun, _number);
    return _noun.empty() ? "" : fmt::format("{}: ", _noun);
}

} // namespace throng
