#include "core/formats/atomic_file.h"
#include "core/formats/json.h"
#include "core/formats/property_text.h"
#include "core/formats/scene/sections.h"
#include "core/formats/scene_file.h"
#include "core/formats/unique_names.h"

#include <fmt/format.h>

#include <unordered_map>

namespace throng {
namespace {

using Parts = std::vector<std::string>;

std::string member(std::string_view key, const std::string& value) {
    return inQuotes(key) + ": " + value;
}

std::string list(const Parts& items) {
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string object(const Parts& members) {
    return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string listOfLines(const Parts& items) {
    return fmt::format("[\n    {}\n  ]", fmt::join(items, ",\n    "));
}

template <class Item, class Spell>
Parts spelt(const std::vector<Item>& items, const Spell& spell) {
    Parts parts(items.size());
    std::transform(items.begin(), items.end(), parts.begin(), spell);
    return parts;
}

std::string corners(const std::vector<Vec2>& points) {
    return list(spelt(points, [](Vec2 point) { return jsonOf(point); }));
}

/// The reader drops a last corner that repeats the first, so one that is meant is written twice.
std::string ring(Ring points) {
    if (!points.empty() && points.front() == points.back())
        points.push_back(points.front());
    return corners(points);
}

void addPolygon(Parts& members, const Polygon& polygon) {
    members.push_back(member("polygon", ring(polygon.outline)));
    if (!polygon.holes.empty())
        members.push_back(member("holes", list(spelt(polygon.holes, ring))));
}

/// Those that are set, and differ from `usual` if there is one.
template <class Owner>
void addProperties(Parts& members, std::span<const Property<Owner>> properties, const Owner& owner,
                   const Owner* usual = nullptr) {
    for (const Property<Owner>& property : properties) {
        const PropertyValue value = property.get(owner);
        const bool required = property.key == "position" || property.key == "file" || property.key == "count";
        if (!std::holds_alternative<std::monostate>(value) &&
            (required || !usual || value != property.get(*usual)))
            members.push_back(member(property.key, jsonOf(property, value)));
    }
}

template <class Owner>
std::string objectOf(std::span<const Property<Owner>> properties, const Owner& owner) {
    Parts members;
    addProperties(members, properties, owner);
    return object(members);
}

/// An actor of the same kind and shape, with the values that the reader assumes.
Actor usualLike(const Actor& actor) {
    Actor usual = sectionOf(actor).blank;
    if (const auto* obstacle = actor.as<Obstacle>();
        obstacle && std::holds_alternative<Wall>(obstacle->shape))
        usual.body = Obstacle{Wall{}};
    return usual;
}

class ActorWriter {
public:
    explicit ActorWriter(const Scene& scene) {
        UniqueNames names;
        std::vector<const Actor*> toRename;
        for (const Actor& actor : scene.actors) {
            if (!needsUniqueName(actor))
                continue;
            _entries[actor.id] = {&actor, actor.name};
            if (actor.name.empty() || !names.take(actor.name))
                toRename.push_back(&actor);
        }
        for (const Actor* actor : toRename)
            _entries[actor->id].name =
                actor->name.empty() ? names.takeNumbered(nameStemOf(*actor)) : names.takeLike(actor->name);
    }

    std::string operator()(const Actor& actor) const {
        const std::string& name = needsUniqueName(actor) ? _entries.at(actor.id).name : actor.name;
        Parts members{member("id", std::to_string(actor.id)), member("name", inQuotes(name))};
        const Actor usual = usualLike(actor);
        addProperties(members, propertiesOf(actor).subspan(1), actor, &usual);

        if (const auto* agent = actor.as<Agent>()) {
            addGoalStack(members, agent->intent, actor.id);
            addAcquaintances(members, *agent, actor.id);
        } else if (const auto* crowd = actor.as<Crowd>()) {
            const auto spell = [](const ProfileShare& share) {
                return member(share.profile, jsonNumber(share.weight));
            };
            if (!crowd->mix.empty())
                members.push_back(member("mix", object(spelt(crowd->mix, spell))));
            addGoalStack(members, crowd->intent, actor.id);
            addPolygon(members, crowd->region);
        } else if (const auto* goal = actor.as<Goal>()) {
            if (const auto* region = std::get_if<Polygon>(&goal->shape))
                addPolygon(members, *region);
        } else if (const auto* obstacle = actor.as<Obstacle>()) {
            if (const auto* wall = std::get_if<Wall>(&obstacle->shape))
                members.push_back(member("wall", corners(wall->line)));
            else
                addPolygon(members, std::get<Polygon>(obstacle->shape));
        } else if (const auto* area = actor.as<Area>()) {
            addPolygon(members, area->shape);
        }
        return object(members);
    }

private:
    struct Entry {
        const Actor* actor = nullptr;
        std::string name;
    };

    /// Null if `owner` cannot refer to it.
    const Entry* targetOf(ActorId id, ActorId owner) const {
        const auto found = _entries.find(id);
        return found == _entries.end() || id == owner || found->second.actor->as<Crowd>() ? nullptr
                                                                                          : &found->second;
    }

    void addGoalStack(Parts& members, const Intent& intent, ActorId owner) const {
        const StackEntry usual;
        Parts stack;
        for (const StackEntry& entry : intent.goals) {
            Parts names;
            for (const ActorId id : entry.anyOf)
                if (const Entry* target = targetOf(id, owner))
                    names.push_back(inQuotes(target->name));
            if (names.empty())
                continue;
            Parts details{names.size() == 1 ? member("goal", names[0]) : member("any", list(names))};
            addProperties(details, stackEntryProperties(), entry, &usual);
            stack.push_back(names.size() == 1 && details.size() == 1 ? names[0] : object(details));
        }
        if (!stack.empty())
            members.push_back(member("goals", list(stack)));
    }

    void addAcquaintances(Parts& members, const Agent& agent, ActorId owner) const {
        Parts known;
        for (const Acquaintance& acquaintance : agent.knows)
            if (const Entry* target = targetOf(acquaintance.person, owner);
                target && target->actor->as<Agent>())
                known.push_back(member(target->name, jsonNumber(acquaintance.attraction)));
        if (!known.empty())
            members.push_back(member("knows", object(known)));
    }

    std::unordered_map<ActorId, Entry> _entries;
};

} // namespace

std::string sceneText(const Scene& scene) {
    Parts members{member("format", inQuotes(sceneFormatName)),
                  member("version", std::to_string(sceneFormatVersion)),
                  member("settings", objectOf(settingsProperties(), scene.settings))};
    const auto spellProfile = [](const Profile& profile) { return objectOf(profileProperties(), profile); };
    if (!scene.profiles.empty())
        members.push_back(member("profiles", listOfLines(spelt(scene.profiles, spellProfile))));

    const ActorWriter spellActor(scene);
    for (const Section& section : sections()) {
        Parts lines;
        for (const Actor& actor : scene.actors)
            if (&sectionOf(actor) == &section)
                lines.push_back(spellActor(actor));
        if (!lines.empty())
            members.push_back(member(section.key, section.blank.as<Area>() ? lines[0] : listOfLines(lines)));
    }

    const auto bySection = [](const Actor& a, const Actor& b) { return &sectionOf(a) < &sectionOf(b); };
    const auto spellId = [](const Actor& actor) { return std::to_string(actor.id); };
    if (!std::is_sorted(scene.actors.begin(), scene.actors.end(), bySection))
        members.push_back(member("order", list(spelt(scene.actors, spellId))));
    return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

void saveScene(const Scene& scene, const std::filesystem::path& path) {
    AtomicFile file(path);
    file.write(sceneText(scene));
    file.commit();
}

} // namespace throng
