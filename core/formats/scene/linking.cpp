#include "core/formats/scene/linking.h"

#include "core/formats/spelling.h"
#include "core/formats/unique_names.h"
#include "core/scene/crowd_members.h"

#include <fmt/format.h>

#include <unordered_map>

namespace throng {
namespace {

using Drafts = std::deque<ActorDraft>;

void giveIds(Drafts& drafts) {
    // A copied line brings its id along. The first holder keeps it.
    std::unordered_set<ActorId> taken;
    for (ActorDraft& draft : drafts)
        if (draft.actor.id != 0 && !taken.insert(draft.actor.id).second)
            draft.actor.id = 0;

    // Ids key random streams. Crowds and agents get theirs first, so that more scenery leaves them alone.
    ActorId next = 1;
    for (std::size_t section = sections().size(); section-- > 0;)
        for (ActorDraft& draft : drafts)
            for (; draft.actor.id == 0 && &sectionOf(draft.actor) == &sections()[section]; ++next)
                if (!taken.contains(next))
                    draft.actor.id = next;
}

void giveNames(Drafts& drafts) {
    if (std::all_of(drafts.begin(), drafts.end(), [](const ActorDraft& draft) { return draft.named; }))
        return;
    UniqueNames names;
    for (const ActorDraft& draft : drafts)
        if (draft.named)
            names.take(draft.actor.name);
    for (ActorDraft& draft : drafts)
        if (!draft.named)
            draft.actor.name = names.takeNumbered(nameStemOf(draft.actor));
}

class Linker {
public:
    Linker(const Drafts& drafts, std::span<const Mention> mentions, std::span<const Profile> ownProfiles,
           const SourceText& source)
        : _drafts(drafts), _mentions(mentions), _source(source) {
        for (const auto profiles : {ownProfiles, builtInProfiles()})
            for (const Profile& profile : profiles)
                _profileNames.push_back(profile.name);
        _named.reserve(drafts.size());
        for (const ActorDraft& draft : drafts)
            if (needsUniqueName(draft.actor))
                if (const auto entry = _named.emplace(draft.actor.name, &draft); !entry.second)
                    failAsTaken(*entry.first->second, draft);
    }

    void link(ActorDraft& draft) const {
        if (auto* agent = draft.actor.as<Agent>()) {
            link(agent->intent, draft.actor);
            for (Acquaintance& known : agent->knows)
                known.person = idOf(_mentions[known.person], draft.actor, "knows");
        } else if (auto* crowd = draft.actor.as<Crowd>()) {
            link(crowd->intent, draft.actor);
            for (const ProfileShare& share : crowd->mix)
                if (std::count(_profileNames.begin(), _profileNames.end(), share.profile) == 0)
                    fail(draft.actor, draft.offset,
                         fmt::format("\"mix\" names {}, but the profiles are \"{}\"", inQuotes(share.profile),
                                     fmt::join(_profileNames, "\", \"")));
        }
    }

private:
    void link(Intent& intent, const Actor& owner) const {
        for (StackEntry& entry : intent.goals)
            for (ActorId& target : entry.anyOf)
                target = idOf(_mentions[target], owner, "goals");
    }

    ActorId idOf(const Mention& mention, const Actor& owner, std::string_view key) const {
        const bool takesGoals = key == "goals";
        const auto fits = [&](const Actor& actor) {
            return actor.as<Agent>() || (takesGoals && actor.as<Goal>());
        };
        const auto found = _named.find(mention.name);
        const Actor* target = found == _named.end() ? nullptr : &found->second->actor;
        if (target && target != &owner && fits(*target))
            return target->id;

        const std::string claim = fmt::format("\"{}\" names {}", key, inQuotes(mention.name));
        const std::string_view wanted = takesGoals ? "goal or person" : "person";
        if (target == &owner)
            fail(owner, mention.offset, claim + ", which is its own name");
        if (target)
            fail(owner, mention.offset,
                 fmt::format("{}, which is a {} and no {}", claim, sectionOf(*target).noun, wanted));
        std::vector<std::string_view> names;
        for (const ActorDraft& draft : _drafts)
            if (fits(draft.actor))
                names.push_back(draft.actor.name);
        fail(owner, mention.offset,
             fmt::format("{}, but no {} has that name{}", claim, wanted, suggestionFor(mention.name, names)));
    }

    [[noreturn]] void failAsTaken(const ActorDraft& first, const ActorDraft& second) const {
        fail(second.actor, second.offset,
             fmt::format("the {} on line {} has the same name; goals, agents and crowds each need their own",
                         sectionOf(first.actor).noun, _source.lineOf(first.offset)));
    }

    [[noreturn]] void fail(const Actor& actor, std::size_t offset, const std::string& cause) const {
        _source.fail(offset, fmt::format("{} {}: {}", sectionOf(actor).noun, inQuotes(actor.name), cause));
    }

    const Drafts& _drafts;
    std::span<const Mention> _mentions;
    const SourceText& _source;
    std::unordered_map<std::string_view, const ActorDraft*> _named;
    std::vector<std::string_view> _profileNames;
};

} // namespace

void linkActors(Drafts& drafts, std::span<const Mention> mentions, std::span<const Profile> ownProfiles,
                const SourceText& source) {
    giveIds(drafts);
    giveNames(drafts);
    const Linker linker(drafts, mentions, ownProfiles, source);
    for (ActorDraft& draft : drafts)
        linker.link(draft);
}

} // namespace throng
