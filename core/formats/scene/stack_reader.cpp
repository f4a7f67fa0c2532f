#include "core/formats/scene/ranges.h"
#include "core/formats/scene/readers.h"
#include "core/scene/limits.h"

namespace throng {
namespace {

using Type = JsonValue::Type;

ActorId targetIn(const Fields& fields, const JsonValue& name, std::string_view key, ActorDraft& draft) {
    return draft.mention({fields.textIn(name, key), name.offset, "goals", Reference::Target});
}

/// Reads a stack entry that is an object.
class EntryReader {
public:
    EntryReader(const Fields& owner, const JsonValue& object, ActorDraft& draft)
        : _fields(owner, object), _draft(draft) {}

    StackEntry read(std::size_t index) {
        if (_fields.hasRatherThan("any", "goal"))
            readChoices(_fields.require("any"));
        else
            _entry.anyOf = {targetIn(_fields, _fields.require("goal"), "goal", _draft)};

        for (const Property<StackEntry>& property : stackEntryProperties())
            if (const JsonValue* value = _fields.find(property.key))
                readProperty(property, *value);
        if (_entry.longestWait && *_entry.longestWait < _entry.wait)
            _fields.fail(_fields.require("wait"), "the least wait, " + jsonNumber(_entry.wait) +
                                                      " s, is above the longest, " +
                                                      jsonNumber(*_entry.longestWait) + " s");

        if (const JsonValue* name = _fields.find("face_toward"))
            _entry.faceToward = _draft.mention(_fields, *name, "face_toward", Reference::Target);
        if (const JsonValue* name = _fields.find("until"))
            _entry.until = _draft.mention(_fields, *name, "until", Reference::Signal);
        if (const JsonValue* frame = _fields.find("arrive_at_frame")) {
            _fields.allowOneOf("arrive_at", "arrive_at_frame");
            _entry.arriveAt = _fields.numberIn(*frame, frameRange("arrive_at_frame"));
            _draft.timedInFrames.push_back(index);
        }
        _fields.finish();
        return std::move(_entry);
    }

private:
    void readChoices(const JsonValue& any) {
        if (any.type == Type::Object) {
            for (const JsonValue& choice : any.items) {
                _entry.anyOf.push_back(
                    _draft.mention({choice.key, choice.offset, "goals", Reference::Target}));
                _entry.weights.push_back(_fields.numberIn(choice, weightProperty()));
            }
        } else {
            for (const JsonValue& name : _fields.listIn(any, "any"))
                _entry.anyOf.push_back(targetIn(_fields, name, "any", _draft));
        }
        if (_entry.anyOf.empty())
            _fields.fail(any, "\"any\" needs at least one name");
        if (!_entry.weights.empty() && std::ranges::max(_entry.weights) == 0)
            _fields.fail(any, "\"any\" needs at least one weight above 0");
    }

    void readProperty(const Property<StackEntry>& property, const JsonValue& value) {
        if (property.key == "wait" && value.type == Type::List) {
            if (value.items.size() != 2)
                _fields.fail(value, "\"wait\" must be a number or [least, most], not " + describe(value));
            if (const JsonValue* longest = _fields.find("longest_wait"))
                _fields.fail(*longest, "give either a range for \"wait\" or \"longest_wait\", not both");
            _entry.wait = _fields.numberIn(value.items[0], property);
            _entry.longestWait = _fields.numberIn(value.items[1], property);
        } else if (property.key == "face" && value.type == Type::Text) {
            _fields.allowOneOf("face", "face_toward");
            _entry.faceToward = _draft.mention(_fields, value, "face", Reference::Target);
        } else {
            property.set(_entry, _fields.valueIn(value, property));
        }
    }

    Fields _fields;
    ActorDraft& _draft;
    StackEntry _entry;
};

} // namespace

std::vector<StackEntry> readGoalStack(Fields& owner, ActorDraft& draft) {
    const JsonValue* goals = owner.find("goals");
    if (!goals)
        return {};
    if (goals->items.size() > mostStackEntries)
        owner.fail(*goals, beyondLimit(mostStackEntries, "entries in one goal stack"));
    std::vector<StackEntry> stack;
    stack.reserve(goals->items.size());
    draft.mentions.reserve(draft.mentions.size() + goals->items.size()); // what they outgrow is not reused
    for (const JsonValue& item : goals->type == Type::List ? std::span(goals->items) : std::span(goals, 1))
        stack.push_back(item.type == Type::Object ? EntryReader(owner, item, draft).read(stack.size())
                                                  : StackEntry{{targetIn(owner, item, "goals", draft)}});
    return stack;
}

} // namespace throng
