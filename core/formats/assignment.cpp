#include "core/formats/assignment.h"

#include "core/formats/json.h"
#include "core/formats/property_text.h"
#include "core/formats/scene/sections.h"
#include "core/formats/spelling.h"
#include "core/formats/text_file.h"
#include "core/scene/actor_parts.h"
#include "core/scene/limits.h"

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
        if (!setSetting() && !setActors() && !setProfile() && !setStackEntry() && !setShare())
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
        property->set(owner, valueFor(*property));
        return true;
    }

    PropertyValue valueFor(const PropertyInfo& property) const {
        PropertyValue value = valueFromText(property, _text);
        if (const auto fault = faultIn(property, value))
            throw InputError(fmt::format("{} {}", inQuotes(property.key), *fault));
        return value;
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
            found = (actor.as<Camera>() && setCameraPart(actor)) || set(actor, propertiesOf(actor)) || found;
        }
        if (found && _key == "count")
            refuseIf(excessIn(_scene));
        return found;
    }

    /// Whom it follows, or a point with its height.
    bool setCameraPart(Actor& camera) const {
        if (_key == "follows") {
            const Actor* person = uniqueActorNamed(_text);
            if (person ? !person->as<Agent>() : _text != "none")
                throw InputError("no person is called " + inQuotes(_text));
            camera.as<Camera>()->follows = person ? person->id : 0;
            return true;
        }
        if ((_key != "position" && _key != "look_at") || std::ranges::count(_text, ',') != 2)
            return false;
        const std::string_view numbers = withoutMargins(_text, " []()");
        const std::size_t comma = numbers.rfind(',');
        const std::string_view heightKey = _key == "position" ? "height" : "look_at_height";
        return Assigner(_scene, {_owner, _key, numbers.substr(0, comma)}).set(camera, propertiesOf(camera)) &&
               Assigner(_scene, {_owner, heightKey, numbers.substr(comma + 1)})
                   .set(camera, propertiesOf(camera));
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

    /// The owner is "ACTOR.goals.N", counting from 1.
    bool setStackEntry() {
        constexpr std::string_view infix = ".goals.";
        const std::size_t end = _owner.rfind(infix);
        Actor* actor = end == _owner.npos ? nullptr : uniqueActorNamed(_owner.substr(0, end));
        auto* stack = actor ? stackOf(*actor) : nullptr;
        if (!stack)
            return false;
        const std::string_view number = _owner.substr(end + infix.size());
        for (std::size_t i = 0; i < stack->size(); ++i)
            if (number == std::to_string(i + 1))
                return set((*stack)[i], stackEntryProperties());
        throw InputError(fmt::format("the goal stack of {} has no entry {}; it has {}, counted from 1",
                                     inQuotes(actor->name), number, stack->size()));
    }

    /// The owner is "ACTOR.mix", and the key a profile.
    bool setShare() {
        constexpr std::string_view suffix = ".mix";
        Actor* actor = _owner.ends_with(suffix)
                           ? uniqueActorNamed(_owner.substr(0, _owner.size() - suffix.size()))
                           : nullptr;
        auto* mix = actor ? mixOf(*actor) : nullptr;
        if (!mix)
            return false;
        refuseIf(faultInKind("mix", _key, _scene.profiles));
        const double weight = std::get<double>(valueFor(weightProperty()));
        if (mix->empty())
            mix->push_back({std::string(usualMember)});
        if (const auto share = std::ranges::find(*mix, _key, &ProfileShare::profile); share != mix->end())
            share->weight = weight;
        else
            mix->push_back({std::string(_key), weight});
        return true;
    }

    Actor* uniqueActorNamed(std::string_view name) const {
        for (Actor& actor : _scene.actors)
            if (actor.name == name && needsUniqueName(actor))
                return &actor;
        return nullptr;
    }

    void checkNameIsFree(const Actor& renamed) const {
        if (const Actor* holder = uniqueActorNamed(_text); holder && holder != &renamed)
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
