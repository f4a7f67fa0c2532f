#include "core/scene/validation.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "core/scene/limits.h"
#include "core/scene/properties.h"
#include "core/scene/visiting.h"

#include <fmt/format.h>

#include <array>
#include <stdexcept>
#include <utility>

namespace throng {
namespace {

/// Checks the values of one actor, of one profile or of the settings.
class ValueCheck {
public:
    ValueCheck(std::string_view noun, std::string_view name) : _noun(noun), _name(name) {}

    [[noreturn]] void refuse(const std::string& cause) const {
        throw std::invalid_argument(_name.empty() ? fmt::format("{}: {}", _noun, cause)
                                                  : fmt::format("{} \"{}\": {}", _noun, _name, cause));
    }

    template <class Owner>
    void properties(std::span<const Property<Owner>> table, const Owner& owner) const {
        for (const Property<Owner>& property : table)
            if (property.type != PropertyType::Text && property.type != PropertyType::Flag)
                value(property, property.get(owner));
    }

    void parts(const Actor& actor) const {
        if (const Polygon* polygon = polygonOf(actor)) {
            corners("polygon", polygon->outline, 3);
            for (const Ring& hole : polygon->holes)
                corners("holes", hole, 3);
        }
        if (const auto* goals = stackOf(actor))
            stack(*goals);
        if (const auto* mix = mixOf(actor))
            for (const ProfileShare& share : *mix)
                value(weightProperty(), share.weight);
        if (const auto* characters = charactersOf(actor))
            for (const CharacterShare& share : *characters)
                value(weightProperty(), share.weight);
        byKind(
            actor, [&](const Agent& agent) { pathAndAcquaintances(agent); },
            [&](const Goal& goal) {
                corners("queue", goal.queue, 0);
                for (const Place& place : goal.places) {
                    corners("places", {&place.position, 1}, 0);
                    number("places", place.face.value_or(0));
                }
            },
            [&](const Obstacle& obstacle) {
                if (const auto* wall = std::get_if<Wall>(&obstacle.shape))
                    corners("wall", wall->line, 2);
            },
            [&](const Door& door) {
                corners("door", std::array{door.span.from, door.span.to}, 0);
                for (const double time : door.switches)
                    number("switches", time);
            },
            [&](const Area& area) {
                for (const SpotHeight& spot : area.heights) {
                    corners("heights", {&spot.position, 1}, 0);
                    value(spotHeightProperty(), spot.height);
                }
            },
            [&](const Link& link) { course(link); },
            [&](const Lift& lift) {
                corners("door", std::array{lift.door.from, lift.door.to}, 0);
            },
            [&](const Camera& camera) { cameraKeys(camera); },
            [&](const Zone& zone) { corners("way", zone.way, 0); },
            [](const OneOf<Crowd, Source, Cue, Level> auto&) {},
            [](const OneOf<Underlay, Gauge> auto&) {}); // they take no part in the motion
    }

private:
    void value(const PropertyInfo& property, const PropertyValue& given) const {
        if (const auto fault = faultIn(property, given))
            refuse(fmt::format("\"{}\" {}", property.key, *fault));
    }

    void number(std::string_view key, double given) const {
        if (!std::isfinite(given))
            refuse(fmt::format("\"{}\" needs numbers, not {}", key, given));
    }

    void corners(std::string_view key, std::span<const Vec2> points, std::size_t least) const {
        if (points.size() < least)
            refuse(fmt::format("\"{}\" needs at least {} corners, not {}", key, least, points.size()));
        const PropertyInfo range{
            key, {}, {}, PropertyType::Point, "m", -largestCoordinate, largestCoordinate};
        for (const Vec2 point : points)
            value(range, point);
    }

    void course(const Link& link) const {
        corners("edge",
                std::array{link.from.edge.from, link.from.edge.to, link.to.edge.from, link.to.edge.to}, 0);
        corners("landings", link.landings, 0);
        if (link.landings.size() > mostLandings)
            refuse(beyondLimit(mostLandings, "landings in one link"));
        if (link.spiral) {
            corners("centre", {&link.spiral->centre, 1}, 0);
            value(sweepProperty(), link.spiral->sweep);
        }
    }

    void cameraKeys(const Camera& camera) const {
        double before = -infinity;
        for (const CameraKey& key : camera.keys) {
            number("keys", key.time);
            properties(viewpointProperties(), key.view);
            if (key.time <= std::exchange(before, key.time))
                refuse(fmt::format("the times of \"keys\" must rise, and do not at {}", key.time));
        }
    }

    void stack(std::span<const StackEntry> entries) const {
        if (entries.size() > mostStackEntries)
            refuse(beyondLimit(mostStackEntries, "entries in one goal stack"));
        for (const StackEntry& entry : entries) {
            properties(stackEntryProperties(), entry);
            for (const double weight : entry.weights)
                value(weightProperty(), weight);
        }
    }

    void pathAndAcquaintances(const Agent& agent) const {
        for (const Acquaintance& known : agent.knows)
            value(attractionProperty(), known.attraction);
        double before = -infinity;
        for (const PathKey& key : agent.path.keys()) {
            const Vec2 velocity = key.velocity.value_or(Vec2{});
            for (const double given : {key.time, key.position.x, key.position.y, key.heading.value_or(0),
                                       velocity.x, velocity.y, key.z.value_or(0)})
                number("path", given);
            if (key.time <= std::exchange(before, key.time))
                refuse(fmt::format("the times of \"path\" must rise, and do not at {}", key.time));
        }
    }

    std::string_view _noun;
    std::string_view _name;
};

void checkValues(const Settings& settings) {
    ValueCheck("settings", {}).properties(settingsProperties(), settings);
}

void checkValues(std::span<const Profile> profiles) {
    for (const Profile& profile : profiles)
        ValueCheck("profile", profile.name).properties(profileProperties(), profile);
}

void checkValues(std::span<const Character> characters) {
    for (const Character& character : characters)
        if (character.name.empty() || std::ranges::count(characters, character.name, &Character::name) > 1)
            ValueCheck("character", character.name).refuse("it needs a name that no other character has");
}

void checkValues(const Actor& actor) {
    const ValueCheck check("actor", actor.name);
    if (actor.id == 0 || crowdOf(actor.id) != 0)
        check.refuse(fmt::format("the id must be from 1 to {}, not {}", UINT32_MAX, actor.id));
    check.properties(propertiesOf(actor), actor);
    check.parts(actor);
}

void checkIds(std::span<const Actor> actors) {
    std::vector<ActorId> ids;
    ids.reserve(actors.size());
    for (const Actor& actor : actors)
        ids.push_back(actor.id);
    std::ranges::sort(ids);
    const auto twice = std::ranges::adjacent_find(ids);
    for (const Actor& actor : actors) {
        const ValueCheck check("actor", actor.name);
        if (twice != ids.end() && actor.id == *twice)
            check.refuse(fmt::format("another actor has the id {} too", actor.id));
        // A pinned path is a record, which may name a goal that has since been deleted.
        if (const auto* agent = actor.as<Agent>(); agent == nullptr || agent->path.empty())
            forEachReference(actor, [&](ActorId id) {
                if (!std::ranges::binary_search(ids, ownerOf(id)))
                    check.refuse(fmt::format("it refers to the id {}, which no actor has", id));
            });
    }
}

void checkLevels(std::span<const Actor> actors) {
    std::vector<ActorId> levels{0};
    for (const Actor& actor : actors)
        if (actor.as<Level>())
            levels.push_back(actor.id);
    for (const Actor& actor : actors) {
        const auto check = [&](ActorId level) {
            if (std::ranges::find(levels, level) == levels.end())
                ValueCheck("actor", actor.name).refuse(fmt::format("no level has the id {}", level));
        };
        check(actor.level);
        if (actor.as<Link>() || actor.as<Lift>())
            forEachReference(actor, check);
    }
}

} // namespace

void validate(const Scene& scene) {
    checkValues(scene.settings);
    ValueCheck("set", {}).properties(setProperties(), scene.set);
    checkValues(scene.profiles);
    for (const Actor& actor : scene.actors)
        checkValues(actor);
    checkIds(scene.actors);
    if (const auto excess = excessIn(scene))
        throw std::invalid_argument(*excess);
    checkValues(scene.characters);
    checkLevels(scene.actors);
}

void validate(const Edit& edit) {
    if (edit.set)
        ValueCheck("set", {}).properties(setProperties(), *edit.set);
    if (edit.settings)
        checkValues(*edit.settings);
    if (edit.profiles)
        checkValues(*edit.profiles);
    for (const Edit::Put& put : edit.put)
        checkValues(put.actor);
}

} // namespace throng
