#include "core/formats/assignment.h"

#include "core/formats/json.h"
#include "core/formats/property_text.h"
#include "core/formats/scene/sections.h"
#include "core/formats/spelling.h"

#include <fmt/format.h>

namespace throng {
namespace {

struct Assignment {
    std::string_view owner;
    std::string_view key;
    std::string_view value;
};

/// Names may hold dots and equals signs, and keys neither.
Assignment split(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const std::size_t dot = text.rfind('.', equals);
    if (equals == text.npos || dot == text.npos)
        throw InputError("it must look like settings.NAME=VALUE or ACTOR.PROPERTY=VALUE");
    return {text.substr(0, dot), text.substr(dot + 1, equals - dot - 1), text.substr(equals + 1)};
}

template <class Owner>
void assign(Owner& owner, std::span<const Property<Owner>> properties, const Assignment& assignment) {
    std::vector<std::string_view> keys;
    for (const Property<Owner>& property : properties) {
        keys.push_back(property.key);
        if (property.key != assignment.key)
            continue;
        const PropertyValue value = valueFromText(property, assignment.value);
        if (const auto fault = faultIn(property, value))
            throw InputError(fmt::format("{} {}", inQuotes(property.key), *fault));
        property.set(owner, value);
        return;
    }
    throw InputError(fmt::format("{} has no property {}; the nearest is {}", inQuotes(assignment.owner),
                                 inQuotes(assignment.key), inQuotes(nearestWord(assignment.key, keys))));
}

void checkNameIsFree(const Scene& scene, const Actor& renamed, std::string_view name) {
    for (const Actor& actor : scene.actors)
        if (&actor != &renamed && actor.name == name && needsUniqueName(actor))
            throw InputError(fmt::format("the name {} is taken", inQuotes(name)));
}

} // namespace

void applyAssignment(Scene& scene, std::string_view assignment) {
    const Assignment parts = split(assignment);
    if (parts.owner == "settings")
        return assign(scene.settings, settingsProperties(), parts);

    bool found = false;
    for (Actor& actor : scene.actors) {
        if (actor.name != parts.owner)
            continue;
        if (parts.key == "name" && needsUniqueName(actor))
            checkNameIsFree(scene, actor, parts.value);
        assign(actor, propertiesOf(actor), parts);
        found = true;
    }
    if (found)
        return;
    std::vector<std::string_view> names{"settings"};
    for (const Actor& actor : scene.actors)
        names.push_back(actor.name);
    throw InputError(
        fmt::format("no actor is called {}{}", inQuotes(parts.owner), suggestionFor(parts.owner, names)));
}

} // namespace throng
