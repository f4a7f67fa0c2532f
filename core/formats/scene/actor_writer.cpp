#include "core/formats/scene/actor_writer.h"

#include "core/formats/pose_words.h"
#include "core/formats/scene/camera_file.h"
#include "core/formats/scene/ranges.h"
#include "core/formats/scene/sections.h"
#include "core/formats/unique_names.h"
#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "core/scene/references.h"
#include "core/scene/visiting.h"

namespace throng {
namespace {

using namespace json_parts;

std::string corners(const std::vector<Vec2>& points) {
    return list(spelt(points, [](Vec2 point) { return jsonOf(point); }));
}

/// The reader drops a last corner that repeats the first, so one that is meant is written twice.
std::string ring(Ring points) {
    if (!points.empty() && points.front() == points.back())
        points.push_back(points.front());
    return corners(points);
}

std::string ends(const Segment& segment) {
    return corners({segment.from, segment.to});
}

std::string place(const Place& place) {
    return place.face
               ? object({member("position", jsonOf(place.position)), member("face", jsonNumber(*place.face))})
               : jsonOf(place.position);
}

std::string spotHeight(const SpotHeight& spot) {
    return list({jsonNumber(spot.position.x), jsonNumber(spot.position.y), jsonNumber(spot.height)});
}

/// Without spaces, since pinned paths are most of a file that has them.
std::string path(const Path& path) {
    std::string text;
    for (const PathKey& key : path.keys()) {
        text += (text.empty() ? "[[" : ",[") + jsonNumber(key.time) + ',' + jsonNumber(key.position.x) + ',' +
                jsonNumber(key.position.y);
        if (key.heading || key.velocity || key.z)
            text += ',' + (key.heading ? jsonNumber(*key.heading) : "null");
        if (key.velocity)
            text += ',' + jsonNumber(key.velocity->x) + ',' + jsonNumber(key.velocity->y);
        if (key.z)
            text += (key.velocity ? "," : ",null,null,") + jsonNumber(*key.z);
        text += ']';
    }
    return text + ']';
}

std::string glances(const Path& path) {
    std::string text;
    for (const Glance& glance : path.glances())
        text += fmt::format("{}[{},{},{}]", text.empty() ? '[' : ',', jsonNumber(glance.time),
                            glance.gaze ? jsonNumber(*glance.gaze) : "null",
                            glance.speaks ? 2 : static_cast<int>(glance.hasCompany));
    return text + ']';
}

std::string characterShares(const std::vector<CharacterShare>& shares) {
    if (shares.size() == 1 && shares[0].weight == 1)
        return inQuotes(shares[0].character);
    return object(spelt(shares, [](const CharacterShare& share) {
        return member(share.character, jsonNumber(share.weight));
    }));
}

void addShapes(Parts& members, const Actor& actor) {
    if (const Polygon* polygon = polygonOf(actor)) {
        members.push_back(member("polygon", ring(polygon->outline)));
        if (!polygon->holes.empty())
            members.push_back(member("holes", list(spelt(polygon->holes, ring))));
    }
    byKind(
        actor,
        [&](const Obstacle& obstacle) {
            if (const auto* wall = std::get_if<Wall>(&obstacle.shape))
                members.push_back(member("wall", corners(wall->line)));
        },
        [&](const Gauge& gauge) {
            if (const auto* line = std::get_if<Segment>(&gauge.shape))
                members.push_back(member("line", ends(*line)));
        },
        [&](const Door& door) {
            members.push_back(member("door", ends(door.span)));
            std::vector<double> switches = door.switches;
            std::ranges::sort(switches);
            if (!switches.empty())
                members.push_back(member("switches", list(spelt(switches, jsonNumber))));
        },
        [&](const Underlay& underlay) {
            if (underlay.file.empty() || !underlay.lines.empty())
                members.push_back(member("lines", list(spelt(underlay.lines, corners))));
        },
        [&](const Agent& agent) {
            if (!agent.path.empty())
                members.push_back(member("path", path(agent.path)));
            if (!agent.path.glances().empty())
                members.push_back(member("glances", glances(agent.path)));
        },
        [&](const Goal& goal) {
            if (!goal.places.empty())
                members.push_back(member("places", list(spelt(goal.places, place))));
        },
        [&](const Area& area) {
            if (!area.heights.empty())
                members.push_back(member("heights", list(spelt(area.heights, spotHeight))));
        },
        [&](const Link& link) {
            if (link.spiral)
                members.push_back(
                    member("spiral", object({member("centre", jsonOf(link.spiral->centre)),
                                             member("sweep", jsonNumber(link.spiral->sweep))})));
            else if (!link.landings.empty())
                members.push_back(member("landings", corners(link.landings)));
        },
        [&](const Zone& zone) {
            if (zone.way.size() > 1)
                members.push_back(member("way", corners(zone.way)));
        },
        [&](const Camera& camera) { addViewpoints(members, camera); },
        [&](const Lift& lift) { members.push_back(member("door", ends(lift.door))); },
        [](const OneOf<Crowd, Source, Cue, Level> auto&) {});
}

/// Spells each actor of a scene as one line of JSON, which the reader accepts.
class ActorWriter {
public:
    explicit ActorWriter(const Scene& scene) : _scene(scene), _firstLevel(firstLevelOf(scene)) {
        giveNames(needsUniqueName);
        giveNames([](const Actor& actor) { return actor.as<Level>() != nullptr; });
        for (const Actor& actor : scene.actors)
            if (actor.as<Area>())
                _areas.emplace(isWithinLevel(actor) ? actor.level : _firstLevel, &actor);
    }

    /// Whether it is the area that the top of the file has. Of two for one level, the first counts.
    bool isTopArea(const Actor& area) const {
        return !isWithinLevel(area) && _areas.at(_firstLevel) == &area;
    }

    std::string operator()(const Actor& actor) const {
        const auto entry = _entries.find(actor.id);
        const std::string& name = entry != _entries.end() ? entry->second.name : actor.name;
        Parts members{member("id", std::to_string(actor.id)), member("name", inQuotes(name))};
        addPlainProperties(members, actor);
        addLevels(members, actor);
        if (const auto* mix = mixOf(actor))
            addMix(members, *mix);
        if (const auto* shares = charactersOf(actor); shares && !shares->empty())
            members.push_back(member("character", characterShares(*shares)));
        if (const auto* omitted = omittedOf(actor); omitted && !omitted->empty())
            members.push_back(member("omit", list(spelt(*omitted, [](std::uint64_t number) {
                                         return std::to_string(number + 1);
                                     }))));
        if (stackOf(actor))
            addGoalStack(members, actor);
        if (actor.as<Agent>()) {
            addRelations(members, actor);
            addStates(members, actor);
        }
        if (actor.as<Goal>())
            addQueue(members, actor);
        if (actor.as<Camera>())
            addSubjects(members, actor);
        addShapes(members, actor);
        return object(members);
    }

private:
    struct Entry {
        const Actor* actor = nullptr;
        std::string name; ///< Unique in the file.
    };

    /// To those that share one set of names.
    void giveNames(const ActorTest& isInSet) {
        UniqueNames names;
        std::vector<const Actor*> toRename;
        for (const Actor& actor : _scene.actors) {
            if (!isInSet(actor))
                continue;
            _entries[actor.id] = {&actor, actor.name};
            if (actor.name.empty() || !names.take(actor.name))
                toRename.push_back(&actor);
        }
        for (const Actor* actor : toRename)
            _entries[actor->id].name =
                actor->name.empty() ? names.takeNumbered(nameStemOf(*actor)) : names.takeLike(actor->name);
    }

    void addLevels(Parts& members, const Actor& actor) const {
        const auto addLevel = [&](Parts& parts, ActorId level) {
            if (const std::string* name = level != 0 ? nameOf(level, actor, Reference::Level) : nullptr)
                parts.push_back(member("level", inQuotes(*name)));
        };
        if (isOnOneLevel(actor) && !actor.as<Area>())
            addLevel(members, actor.level);
        if (const auto area = _areas.find(actor.id); area != _areas.end() && isWithinLevel(*area->second))
            members.push_back(member("area", (*this)(*area->second)));
        if (const auto* link = actor.as<Link>())
            for (const auto& [key, end] : {std::pair("from", link->from), std::pair("to", link->to)}) {
                Parts parts;
                addLevel(parts, end.level);
                parts.push_back(member("edge", ends(end.edge)));
                members.push_back(member(key, object(parts)));
            }
        if (const auto* lift = actor.as<Lift>(); lift && !lift->levels.empty()) {
            Parts names;
            for (const ActorId level : lift->levels)
                if (const std::string* name = nameOf(level, actor, Reference::Level))
                    names.push_back(inQuotes(*name));
            members.push_back(member("levels", list(names)));
        }
    }

    /// Null if `owner` cannot refer to it.
    const std::string* nameOf(ActorId id, const Actor& owner, Reference reference) const {
        const auto found = _entries.find(id);
        return found != _entries.end() && mayName(owner, *found->second.actor, reference)
                   ? &found->second.name
                   : nullptr;
    }

    void addPlainProperties(Parts& members, const Actor& actor) const {
        // The values that the reader assumes.
        Actor usual = sectionOf(actor).blank;
        if (actor.as<Obstacle>() && !polygonOf(actor))
            usual.body = Obstacle{Wall{}};
        if (const auto* zone = actor.as<Zone>(); zone && zone->way.size() > 1)
            usual.as<Zone>()->rule = Zone::Rule::Lane;
        if (const auto* agent = actor.as<Agent>()) {
            const Profile* profile = findProfile(agent->kind, _scene.profiles);
            usual.body = agentOfKind(profile ? *profile : profileNamed(plainKind, _scene.profiles), {});
            usual.as<Agent>()->kind = profile ? plainKind : agent->kind; // an unknown one is left out
        }
        for (const Property<Actor>& property : propertiesOf(actor).subspan(1))
            if (!actor.as<Camera>() || !findProperty(viewpointProperties(), property.key))
                addProperties(members, std::span<const Property<Actor>>(&property, 1), actor, &usual);
    }

    void addMix(Parts& members, std::span<const ProfileShare> mix) const {
        Parts shares;
        for (const ProfileShare& share : mix)
            if (findProfile(share.profile, _scene.profiles))
                shares.push_back(member(share.profile, jsonNumber(share.weight)));
        if (!shares.empty())
            members.push_back(member("mix", object(shares)));
    }

    void addSubjects(Parts& members, const Actor& camera) const {
        if (const std::string* person = nameOf(camera.as<Camera>()->follows, camera, Reference::Acquaintance))
            members.push_back(member("follows", inQuotes(*person)));
        Parts heroes;
        for (const ActorId hero : camera.as<Camera>()->keepClear)
            if (const std::string* name = nameOf(hero, camera, Reference::Acquaintance))
                heroes.push_back(inQuotes(*name));
        if (!heroes.empty())
            members.push_back(member("keep_clear", list(heroes)));
    }

    void addQueue(Parts& members, const Actor& goal) const {
        const Actor* owner = queueOwnerOf(goal, [&](ActorId id) {
            const auto found = _entries.find(id);
            return found == _entries.end() ? nullptr : found->second.actor;
        });
        if (owner && owner != &goal)
            members.push_back(member("queue", inQuotes(_entries.at(owner->id).name)));
        else if (!goal.as<Goal>()->queue.empty())
            members.push_back(member("queue", corners(goal.as<Goal>()->queue)));
    }

    void addRelations(Parts& members, const Actor& agent) const {
        Parts known;
        for (const Acquaintance& acquaintance : agent.as<Agent>()->knows)
            if (const std::string* name = nameOf(acquaintance.person, agent, Reference::Acquaintance))
                known.push_back(member(*name, jsonNumber(acquaintance.attraction)));
        if (!known.empty())
            members.push_back(member("knows", object(known)));

        const ActorId original = agent.as<Agent>()->standsFor;
        if (const std::string* crowd =
                original == 0 ? nullptr : nameOf(crowdOf(original), agent, Reference::Member))
            members.push_back(member(
                "stands_for", inQuotes(fmt::format("{} #{}", *crowd, ActorId{numberOf(original)} + 1))));
    }

    void addStates(Parts& members, const Actor& agent) const {
        const auto spell = [&](const PathState& state) {
            Parts details{member("time", jsonNumber(state.time))};
            if (state.activity)
                details.push_back(member("state", inQuotes(wordFor(*state.activity))));
            if (const std::string* name = nameOf(state.goal, agent, Reference::Target))
                details.push_back(member("goal", inQuotes(*name)));
            if (state.injuries != 0)
                details.push_back(member("injuries", std::to_string(state.injuries)));
            if (state.arrived)
                details.push_back(member("arrived", "true"));
            if (state.carried != 0)
                details.push_back(member("carried", jsonNumber(state.carried)));
            return object(details);
        };
        if (const auto states = agent.as<Agent>()->path.states(); !states.empty())
            members.push_back(member("states", list(spelt(states, spell))));
    }

    void addGoalStack(Parts& members, const Actor& owner) const {
        Parts stack;
        for (const StackEntry& entry : *stackOf(owner))
            if (auto text = stackEntry(entry, owner))
                stack.push_back(std::move(*text));
        if (!stack.empty())
            members.push_back(member("goals", list(stack)));
    }

    std::optional<std::string> stackEntry(StackEntry entry, const Actor& owner) const {
        Parts names;
        Parts weights;
        bool drawn = false;
        for (std::size_t i = 0; i < entry.anyOf.size(); ++i)
            if (const std::string* name = nameOf(entry.anyOf[i], owner, Reference::Target)) {
                const double weight = i < entry.weights.size() ? entry.weights[i] : 0;
                names.push_back(inQuotes(*name));
                weights.push_back(member(*name, jsonNumber(weight)));
                drawn = drawn || weight > 0;
            }
        if (names.empty())
            return {};

        const bool single = names.size() == 1 && !drawn;
        Parts details{single ? member("goal", names[0])
                             : member("any", drawn ? object(weights) : list(names))};
        const StackEntry usual;
        if (entry.longestWait) {
            const auto range = std::minmax(entry.wait, *entry.longestWait);
            details.push_back(member("wait", list({jsonNumber(range.first), jsonNumber(range.second)})));
            entry.wait = usual.wait;
            entry.longestWait.reset();
        }
        addProperties(details, stackEntryProperties(), entry, &usual);
        if (const std::string* name = nameOf(entry.faceToward, owner, Reference::Target))
            details.push_back(member(entry.face ? "face_toward" : "face", inQuotes(*name)));
        if (const std::string* name = nameOf(entry.until, owner, Reference::Signal))
            details.push_back(member("until", inQuotes(*name)));
        return single && details.size() == 1 ? names[0] : object(details);
    }

    const Scene& _scene;
    ActorId _firstLevel;
    std::unordered_map<ActorId, Entry> _entries;
    std::unordered_map<ActorId, const Actor*> _areas; ///< By level.
};

/// Whether reading the file gives the actors in the scene's order. Areas come with their levels.
bool isInOrderOfFile(const Scene& scene) {
    std::unordered_map<ActorId, std::size_t> levels;
    for (const Actor& actor : scene.actors)
        if (actor.as<Level>())
            levels.emplace(actor.id, levels.size());
    return std::ranges::is_sorted(scene.actors, {}, [&](const Actor& actor) {
        return std::pair(&sectionOf(actor), isWithinLevel(actor) ? levels[actor.level] : SIZE_MAX);
    });
}

} // namespace

void addActorSections(Parts& members, const Scene& scene) {
    const ActorWriter spellActor(scene);
    for (const Section& section : sections()) {
        Parts lines;
        for (const Actor& actor : scene.actors)
            if (section.holds(actor) && (!actor.as<Area>() || spellActor.isTopArea(actor)))
                lines.push_back(spellActor(actor));
        if (!lines.empty())
            members.push_back(member(section.key, section.blank.as<Area>() ? lines[0] : listOfLines(lines)));
    }

    const auto spellId = [](const Actor& actor) { return std::to_string(actor.id); };
    if (!isInOrderOfFile(scene))
        members.push_back(member("order", list(spelt(scene.actors, spellId))));
}

} // namespace throng
