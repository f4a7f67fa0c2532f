#pragma once

// Reads the objects of a scene file, and says where and why when one is wrong.

#include "core/formats/json.h"
#include "core/scene/problem.h"
#include "core/scene/properties.h"

#include <map>

namespace throng {

/// The text being read, and what there is to say about it.
class SourceText {
public:
    SourceText(std::string name, std::string_view text) : _name(std::move(name)), _text(text) {}

    /// If not, a program has made the text. Its lines then mean nothing, and an unknown key is a mistake.
    bool isFile() const { return !_name.empty(); }

    std::size_t lineOf(std::size_t offset) const;

    /// Throws InputError.
    [[noreturn]] void fail(std::size_t offset, const std::string& cause) const;

    /// Further warnings on one topic are only counted, and their `message` is not called.
    void warn(const std::string& topic, std::size_t offset, const std::function<std::string()>& message);
    std::vector<Problem> warnings() const;

    /// Notes a member that the scene has no place for, so that it is saved again.
    void keep(const JsonValue& member) { _kept.push_back(member.offset); }
    const std::vector<std::size_t>& kept() const { return _kept; }

private:
    struct Warning {
        std::string message;
        std::size_t repeats = 0;
    };

    std::string placeOf(std::size_t offset) const;

    std::string _name;
    std::string_view _text;
    std::vector<Warning> _warnings;
    std::map<std::string, std::size_t> _warningOnTopic;
    std::vector<std::size_t> _kept;
};

/// The members of one object. The keys that are asked for are the known ones.
class Fields {
public:
    /// Messages call the object by `noun` and its name, or else its `number` if that is not 0.
    Fields(SourceText& source, const JsonValue& object, std::string_view noun, std::size_t number = 0);

    /// An object within `owner`, by which messages call it.
    Fields(const Fields& owner, const JsonValue& object);

    std::size_t offset() const { return _object.offset; }

    /// The member with this key, unless it is missing or null.
    const JsonValue* find(std::string_view key);
    const JsonValue& require(std::string_view key);

    /// Each of these fails unless `value` is of that type. `key` is the member that holds it.
    const std::string& textIn(const JsonValue& value, std::string_view key) const;
    std::span<const JsonValue> listIn(const JsonValue& value, std::string_view key) const;
    std::span<const JsonValue> membersIn(const JsonValue& value, std::string_view key) const;
    Fields objectIn(const JsonValue& value, std::string_view key) const;
    PropertyValue valueIn(const JsonValue& value, const PropertyInfo& property) const;
    double numberIn(const JsonValue& value, const PropertyInfo& property) const;

    /// Whether the object has `key` and not `otherKey`. Fails if it has both or neither.
    bool hasRatherThan(std::string_view key, std::string_view otherKey);

    /// Fails if the object has both.
    void allowOneOf(std::string_view key, std::string_view otherKey);

    /// Null unsets a property that may be unset, and leaves any other as it is.
    template <class Owner>
    void readProperties(std::span<const Property<Owner>> properties, Owner& owner) {
        for (const Property<Owner>& property : properties) {
            const JsonValue* value = findEvenNull(property.key);
            if (value && value->type != JsonValue::Type::Null)
                property.set(owner, valueIn(*value, property));
            else if (value && property.optional)
                property.set(owner, {});
        }
    }

    void warn(const JsonValue& place, const std::string& cause);

    /// Keeps the keys that nobody asked for, and warns of them.
    void finish();

    [[noreturn]] void fail(const JsonValue& place, const std::string& cause) const;

private:
    const JsonValue* findEvenNull(std::string_view key);
    [[noreturn]] void failAsMissing(std::span<const std::string_view> keys) const;
    std::string subject() const;
    void expect(const JsonValue& value, JsonValue::Type type, std::string_view key,
                std::string_view kind) const;

    SourceText& _source;
    const JsonValue& _object;
    const JsonValue& _named;
    std::string_view _noun;
    std::size_t _number;
    std::vector<std::string_view> _known;
};

} // namespace throng
