#include "core/formats/property_text.h"
#include "core/formats/scene/readers.h"
#include "core/formats/spelling.h"
#include "core/formats/unique_names.h"
#include "core/levels/building.h"
#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"

#include <fmt/format.h>

#include <charconv>
#include <set>
#include <unordered_map>
#include <utility>

namespace throng {
namespace {

void giveIds(Drafts& drafts) {
    // A copied line brings its id along. The first holder keeps it.
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_set<ActorId> taken(&memory);
    std::vector<std::vector<Actor*>> lacking(sections().size());
    for (ActorDraft& draft : drafts)
        if (draft.actor.id == 0 || !taken.insert(draft.actor.id).second)
            lacking[draft.section.number()].push_back(&draft.actor);

    // Ids key random streams. People get theirs first, so that more scenery leaves them alone.
    ActorId next = 1;
    for (; !lacking.empty(); lacking.pop_back())
        for (Actor* actor : lacking.back()) {
            while (taken.contains(next))
                ++next;
            actor->id = next++;
        }
}

void giveNames(Drafts& drafts) {
    std::set<std::string> stems;
    for (const ActorDraft& draft : drafts)
        if (!draft.named)
            stems.insert(nameStemOf(draft.actor));
    if (stems.empty())
        return;
    // Only a name such as "Wall 3" can be in the way.
    UniqueNames names;
    for (const ActorDraft& draft : drafts)
        if (const std::string& name = draft.actor.name; stems.contains(name.substr(0, name.rfind(' '))))
            names.take(name);
    for (ActorDraft& draft : drafts)
        if (!draft.named)
            draft.actor.name = names.takeNumbered(nameStemOf(draft.actor));
}

/// "Tour #3" is the crowd "Tour" and the number 2.
std::optional<std::pair<std::string_view, std::uint32_t>> crowdAndNumberIn(std::string_view name) {
    const std::size_t mark = name.rfind(" #");
    if (mark == name.npos)
        return {};
    std::uint32_t number = 0;
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data() + mark + 2, end, number).ptr != end || number == 0)
        return {};
    return std::pair{name.substr(0, mark), number - 1};
}

class Linker {
public:
    Linker(Drafts& drafts, const Scene& scene, SourceText& source)
        : _drafts(drafts), _scene(scene), _source(source), _named(drafts.get_allocator()) {
        _named.reserve(drafts.size());
        for (const ActorDraft& draft : drafts)
            if (needsUniqueName(draft.actor))
                if (const auto entry = _named.emplace(draft.actor.name, &draft); !entry.second)
                    failAsTaken(*entry.first->second, draft);
        for (const ActorDraft& draft : drafts)
            if (draft.actor.as<Level>())
                if (const auto entry = _levels.emplace(draft.actor.name, &draft); !entry.second)
                    failAsTaken(*entry.first->second, draft);
    }

    void link() {
        bool sharesQueues = false;
        for (ActorDraft& draft : _drafts) {
            resolveMentions(draft);
            fillInFromKind(draft);
            turnFramesIntoTimes(draft);
            warnOfBallWithGoals(draft);
            sharesQueues = sharesQueues ||
                           std::ranges::count(draft.mentions, Reference::QueueOwner, &Mention::reference) > 0;
        }
        if (sharesQueues)
            findQueueOwners();
        if (!_levels.empty())
            placeOnLevels();
    }

private:
    void placeOnLevels() {
        const ActorId first = firstLevelOf(_scene);
        bool firstHasArea = false;
        for (const ActorDraft& draft : _drafts) {
            if (draft.within)
                draft.actor.level = draft.within->id;
            if (draft.actor.as<Area>() && isOn(draft.actor, first, first) &&
                std::exchange(firstHasArea, true))
                _source.fail(draft.offset, "\"area\" is the first level's, which has one already");
        }
        std::optional<Building> building;
        for (const ActorDraft& draft : _drafts) {
            if (!draft.z)
                continue;
            if (!building)
                building.emplace(_scene);
            const Vec2 position =
                std::get<Vec2>(findProperty(propertiesOf(draft.actor), "position")->get(draft.actor));
            const PatchIndex patch = building->patchNearest(position, *draft.z);
            PatchIndex level = building->levelOf(patch, *draft.z);
            if (const Linkway* link = building->linkOf(patch);
                link && building->patchAt(level, position) != patch)
                level =
                    link->levels[link->levels[0] == level ? 1 : 0]; // the nearer has ground of its own there
            draft.actor.level = building->storeys()[level].id;
        }
    }

    void resolveMentions(ActorDraft& draft) {
        _ids.assign(1, 0);
        for (const Mention& mention : draft.mentions)
            _ids.push_back(idOf(mention, draft.actor));
        mapReferences(draft.actor, [this](ActorId mention) { return _ids[mention]; });
        if (auto* agent = draft.actor.as<Agent>())
            agent->standsFor = _ids[agent->standsFor];
    }

    void fillInFromKind(ActorDraft& draft) const {
        if (auto* agent = draft.actor.as<Agent>()) {
            const Profile& profile = profileNamed(agent->kind, _scene.profiles);
            agent->radius = draft.ownRadius ? agent->radius : profile.radius;
            agent->maxSpeed = draft.ownSpeed ? agent->maxSpeed : profile.maxSpeed;
        }
    }

    void turnFramesIntoTimes(ActorDraft& draft) const {
        for (const std::size_t index : draft.timedInFrames) {
            std::optional<double>& arrival = stackOf(draft.actor)->at(index).arriveAt;
            const double time = arrival.value_or(0) / _scene.settings.frameRate;
            if (const auto fault = faultIn(*findProperty(stackEntryProperties(), "arrive_at"), time))
                fail(draft.actor, draft.offset, "the time of \"arrive_at_frame\" " + *fault);
            arrival = time;
        }
    }

    void warnOfBallWithGoals(const ActorDraft& draft) const {
        const Intent* intent = intentOf(draft.actor);
        if (!intent || intent->goals.empty())
            return;
        const auto bounces = [](const Profile* profile) {
            return profile->behaviour.locomotion == Locomotion::Bounces;
        };
        const auto* agent = draft.actor.as<Agent>();
        if (agent ? bounces(&profileNamed(agent->kind, _scene.profiles))
                  : std::ranges::all_of(profilesIn(*mixOf(draft.actor), _scene), bounces))
            warn(draft.actor, draft.offset, "\"goals\" is ignored, since a ball only flies and bounces");
    }

    /// The engine follows no chains of goals that share queues.
    void findQueueOwners() {
        std::pmr::unordered_map<ActorId, Actor*> goals(_drafts.get_allocator());
        for (ActorDraft& draft : _drafts)
            if (draft.actor.as<Goal>())
                goals[draft.actor.id] = &draft.actor;
        for (ActorDraft& draft : _drafts) {
            auto* goal = draft.actor.as<Goal>();
            if (!goal || goal->sharesQueueOf == 0)
                continue;
            const Actor* owner = queueOwnerOf(draft.actor, [&](ActorId id) { return goals.at(id); });
            if (!owner)
                fail(draft.actor, draft.mentions.front().offset,
                     "\"queue\" leads to goals that only name each other; one of them needs a line");
            while (goal->sharesQueueOf != owner->id) // all along the chain, so that it is walked once
                goal = goals.at(std::exchange(goal->sharesQueueOf, owner->id))->as<Goal>();
        }
    }

    const Actor* actorNamed(std::string_view name) const {
        const auto found = findByName(_named, name);
        return found == _named.end() ? nullptr : &found->second->actor;
    }

    ActorId idOf(const Mention& mention, const Actor& owner) const {
        if (mention.reference == Reference::Member)
            return memberIdOf(mention, owner);
        if (mention.reference == Reference::Kind) {
            if (const auto fault = faultInKind(mention.key, mention.name, _scene.profiles))
                fail(owner, mention.offset, *fault);
            return 0;
        }
        if (mention.reference == Reference::Level) {
            const auto level = findByName(_levels, mention.name);
            if (level == _levels.end())
                failAsUnfit(mention, owner, nullptr);
            return level->second->actor.id;
        }
        const Actor* target = actorNamed(mention.name);
        if (!target || !mayName(owner, *target, mention.reference))
            failAsUnfit(mention, owner, target);
        return target->id;
    }

    /// Deleting a crowd by hand leaves its pinned members as single agents.
    ActorId memberIdOf(const Mention& mention, const Actor& owner) const {
        const auto member = crowdAndNumberIn(mention.name);
        if (!member)
            fail(owner, mention.offset,
                 "\"stands_for\" must name a member such as \"Tour #3\", not " + inQuotes(mention.name));
        if (const Actor* crowd = actorNamed(member->first);
            crowd && mayName(owner, *crowd, Reference::Member))
            return memberId(crowd->id, member->second);
        warn(owner, mention.offset,
             "\"stands_for\" is ignored, since no crowd or source is called " + inQuotes(member->first));
        return 0;
    }

    [[noreturn]] void failAsUnfit(const Mention& mention, const Actor& owner, const Actor* target) const {
        const std::string claim = fmt::format("\"{}\" names {}", mention.key, inQuotes(mention.name));
        const std::string_view wanted = wantedFor(mention.reference);
        if (target == &owner)
            fail(owner, mention.offset, claim + ", which is its own name");
        if (target)
            fail(owner, mention.offset,
                 fmt::format("{}, which is {} {} and no {}", claim, target->as<Agent>() ? "an" : "a",
                             sectionOf(*target).noun, wanted));
        std::vector<std::string_view> names;
        for (const ActorDraft& draft : _drafts)
            if (mayName(owner, draft.actor, mention.reference))
                names.push_back(draft.actor.name);
        fail(owner, mention.offset,
             fmt::format("{}, but no {} has that name{}", claim, wanted, suggestionFor(mention.name, names)));
    }

    [[noreturn]] void failAsTaken(const ActorDraft& first, const ActorDraft& second) const {
        fail(second.actor, second.offset,
             (_source.isFile()
                  ? fmt::format("the {} on line {}", first.section.noun, _source.lineOf(first.offset))
                  : fmt::format("an earlier {}", first.section.noun)) +
                 " has the same name, and each needs its own");
    }

    static std::string about(const Actor& actor, const std::string& cause) {
        return fmt::format("{} {}: {}", sectionOf(actor).noun, inQuotes(actor.name), cause);
    }

    [[noreturn]] void fail(const Actor& actor, std::size_t offset, const std::string& cause) const {
        _source.fail(offset, about(actor, cause));
    }

    void warn(const Actor& actor, std::size_t offset, const std::string& cause) const {
        _source.warn(cause, offset, [&] { return about(actor, cause); });
    }

    Drafts& _drafts;
    const Scene& _scene;
    SourceText& _source;
    std::pmr::unordered_map<std::string_view, const ActorDraft*> _named;
    std::unordered_map<std::string_view, const ActorDraft*> _levels;
    std::vector<ActorId> _ids; ///< What the references of one draft stand for.
};

} // namespace

void linkActors(Drafts& drafts, const Scene& scene, SourceText& source) {
    giveIds(drafts);
    giveNames(drafts);
    Linker(drafts, scene, source).link();
}

} // namespace throng
