#include "core/formats/assignment.h"

#include "core/formats/json.h"
#include "core/formats/property_text.h"
#include "core/formats/scene/limits.h"
#include "core/formats/scene/references.h"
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

void refuseIf(const std::optional<std::string>& fault) {
    if (fault)
        throw InputError(*fault);
}

/// Agents take the body and the pace of their kind, unless they have their own.
void followKind(Agent& agent, const Profile& before, const Profile& after) {
    if (agent.radius == before.radius)
        agent.radius = after.radius;
    if (agent.maxSpeed == before.maxSpeed)
        agent.maxSpeed = after.maxSpeed;
}

class Assigner {
public:
    Assigner(Scene& scene, const Assignment& assignment)
        : _scene(scene), _owner(assignment.owner), _key(assignment.key), _text(assignment.value) {}

    void apply() {
        if (!setSetting() && !setActors() && !setProfile())
            fail();
    }

private:
    /// False if there is no such property.
    template <class Owner>
    bool set(Owner& owner, std::span<const Property<Owner>> properties) {
        const Property<Owner>* property = findProperty(properties, _key);
        if (!property) {
            for (const Property<Owner>& other : properties)
                _otherKeys.push_back(other.key);
            return false;
        }
        const PropertyValue value = valueFromText(*property, _text);
        if (const auto fault = faultIn(*property, value))
            throw InputError(fmt::format("{} {}", inQuotes(_key), *fault));
        property->set(owner, value);
        return true;
    }

    bool setSetting() {
        if (_owner != "settings")
            return false;
        if (_key == "layout")
            refuseIf(faultInLayout(_text, _scene.actors));
        return set(_scene.settings, settingsProperties());
    }

    bool setActors() {
        bool found = false;
        for (Actor& actor : _scene.actors) {
            if (actor.name != _owner)
                continue;
            if (_key == "name" && needsUniqueName(actor))
                checkNameIsFree(actor);
            if (auto* agent = actor.as<Agent>(); agent && _key == "kind") {
                refuseIf(faultInKind(_key, _text, _scene.profiles));
                followKind(*agent, profileNamed(agent->kind, _scene.profiles),
                           profileNamed(_text, _scene.profiles));
            }
            found = set(actor, propertiesOf(actor)) || found;
        }
        if (found && _key == "count")
            refuseIf(excessIn(_scene));
        return found;
    }

    bool setProfile() {
        constexpr std::string_view prefix = "profiles.";
        const Profile* before = findProfile(_owner, _scene.profiles);
        if (!before && _owner.starts_with(prefix))
            before = findProfile(_owner.substr(prefix.size()), _scene.profiles);
        if (!before)
            return false;
        if (_key == "name")
            throw InputError("a profile keeps its name, by which agents and crowds know it");
        if ((_key == "chases" || _key == "flees") && !_text.empty())
            refuseIf(faultInKind(_key, _text, _scene.profiles));
        Profile after = *before;
        if (!set(after, profileProperties()))
            return false;

        for (Actor& actor : _scene.actors)
            if (auto* agent = actor.as<Agent>(); agent && agent->kind == after.name)
                followKind(*agent, *before, after);
        if (const auto own = std::ranges::find(_scene.profiles, after.name, &Profile::name);
            own != _scene.profiles.end())
            *own = std::move(after);
        else
            _scene.profiles.push_back(std::move(after));
        return true;
    }

    void checkNameIsFree(const Actor& renamed) const {
        for (const Actor& actor : _scene.actors)
            if (&actor != &renamed && actor.name == _text && needsUniqueName(actor))
                throw InputError(fmt::format("the name {} is taken", inQuotes(_text)));
    }

    [[noreturn]] void fail() const {
        if (!_otherKeys.empty())
            throw InputError(fmt::format("{} has no property {}; the nearest is {}", inQuotes(_owner),
                                         inQuotes(_key), inQuotes(nearestWord(_key, _otherKeys))));
        std::vector<std::string_view> names{"settings"};
        for (const Actor& actor : _scene.actors)
            names.push_back(actor.name);
        for (const auto profiles : {std::span<const Profile>(_scene.profiles), builtInProfiles()})
            for (const Profile& profile : profiles)
                names.push_back(profile.name);
        throw InputError(fmt::format("no actor or profile is called {}; the nearest is {}", inQuotes(_owner),
                                     inQuotes(nearestWord(_owner, names))));
    }

    Scene& _scene;
    std::string_view _owner;
    std::string_view _key;
    std::string_view _text;
    std::vector<std::string_view> _otherKeys; ///< Of the owners that lack the key.
};

} // namespace

void applyAssignment(Scene& scene, std::string_view assignment) {
    Assigner(scene, split(assignment)).apply();
}

} // namespace throng
