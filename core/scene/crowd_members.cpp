#include "core/scene/crowd_members.h"

#include "core/scene/actor_parts.h"
#include "core/scene/casting.h"
#include "core/scene/placement.h"
#include "core/scene/random_stream.h"
#include "geometry/portable_math.h"
#include "geometry/search_grid.h"

#include <numeric>

namespace throng {
namespace {

/// No trait is drawn further than this share from its mean, so that everyone has a body and a pace.
constexpr double widestDraw = 0.6;

/// Bell-shaped with this standard deviation.
double drawAround(double mean, double spread, RandomStream& random) {
    double deviation = 0;
    for (int term = 0; term < 3; ++term)
        deviation += random.uniform(-spread, spread);
    return mean + std::clamp(deviation, -widestDraw * mean, widestDraw * mean);
}

/// Draws the members of a crowd or a source. Each has a stream of their own, so nobody's traits depend on
/// the count.
class Lottery {
public:
    Lottery(const Actor& owner, std::uint32_t ownSeed, const Scene& scene)
        : _owner(owner), _seed(RandomStream(scene.settings.seed, ownSeed, owner.id).bits()) {
        // The mix is a JSON object, whose keys other programs reorder as they please.
        std::vector<ProfileShare> mix = *mixOf(owner);
        std::ranges::stable_sort(mix, {}, &ProfileShare::profile);
        double total = 0;
        for (const ProfileShare& share : mix)
            if (share.weight > 0)
                _shares.push_back({&profileNamed(share.profile, scene.profiles), total += share.weight});
        if (_shares.empty())
            _shares.push_back({&profileNamed(usualMember, scene.profiles), 1});
    }

    std::uint64_t seed() const { return _seed; }

    Actor member(std::size_t number) const {
        RandomStream random(_seed, number);
        const Profile& profile = drawProfile(random);
        Agent agent = agentOfKind(profile, {});
        agent.radius = drawAround(profile.radius, profile.radiusSpread, random);
        agent.maxSpeed = drawAround(profile.maxSpeed, profile.speedSpread, random);
        agent.intent = *intentOf(_owner);
        if (profile.behaviour.locomotion == Locomotion::Bounces)
            agent.velocity = directionAt(random.uniform(0, 2 * pi)) * agent.maxSpeed;
        return {.id = memberId(_owner.id, number),
                .name = _owner.name + " #" + std::to_string(number + 1),
                .body = std::move(agent),
                .colour = _owner.colour,
                .hidden = _owner.hidden,
                .locked = _owner.locked,
                .level = _owner.level};
    }

    std::string groupLabel(std::size_t number) const {
        return _owner.name + " group " + std::to_string(number + 1);
    }

private:
    struct Share {
        const Profile* profile;
        double weightUpToHere;
    };

    const Profile& drawProfile(RandomStream& random) const {
        const double lot = random.uniform(0, _shares.back().weightUpToHere);
        for (const Share& share : _shares)
            if (lot < share.weightUpToHere)
                return *share.profile;
        return *_shares.back().profile;
    }

    const Actor& _owner;
    std::uint64_t _seed;
    std::vector<Share> _shares;
};

/// Each who has no group yet founds one with the nearest others who have none.
void formGroups(std::span<Actor> members, std::span<const Vec2> places, std::size_t size,
                const Lottery& lottery) {
    constexpr double furthestFriend = 32;
    std::vector<std::uint32_t> all(places.size());
    std::iota(all.begin(), all.end(), 0);
    SearchGrid grid;
    grid.sort(places, all);
    const auto groupOf = [&](std::uint32_t member) -> std::string& {
        return members[member].as<Agent>()->group;
    };
    std::size_t groups = 0;
    std::vector<std::pair<double, std::uint32_t>> near;
    for (const std::uint32_t founder : all) {
        if (!groupOf(founder).empty())
            continue;
        near.clear();
        for (int reach = 2; near.size() < size && reach <= furthestFriend; reach *= 2) {
            near.clear();
            grid.forEachRun(boxAround(places[founder], reach), [&](std::uint32_t first, std::uint32_t end) {
                for (const std::uint32_t other : std::span(grid.order()).subspan(first, end - first))
                    if (const double apart = distance(places[founder], places[other]);
                        apart <= reach && groupOf(other).empty())
                        near.emplace_back(apart, other);
            });
        }
        std::ranges::sort(near);
        const std::string label = lottery.groupLabel(groups++);
        for (std::size_t i = 0; i < std::min(size, near.size()); ++i)
            groupOf(near[i].second) = label;
    }
}

} // namespace

bool isOmitted(ActorId member, const Actor& owner) {
    const auto* omitted = omittedOf(owner);
    return omitted != nullptr && std::ranges::binary_search(*omitted, numberOf(member));
}

void omit(Actor& owner, std::span<const std::uint32_t> numbers) {
    std::vector<std::uint32_t>& omitted = *omittedOf(owner);
    omitted.insert(omitted.end(), numbers.begin(), numbers.end());
    std::ranges::sort(omitted);
    omitted.erase(std::unique(omitted.begin(), omitted.end()), omitted.end());
}

std::vector<const Profile*> profilesIn(std::span<const ProfileShare> mix, const Scene& scene) {
    std::vector<const Profile*> profiles;
    for (const ProfileShare& share : mix)
        if (share.weight > 0)
            profiles.push_back(&profileNamed(share.profile, scene.profiles));
    if (profiles.empty())
        profiles.push_back(&profileNamed(usualMember, scene.profiles));
    return profiles;
}

double largestOf(double mean, double spread) {
    return mean + std::min(3 * spread, widestDraw * mean);
}

std::vector<Actor> membersOf(const Actor& crowd, const Scene& scene, const RoomTest& hasRoom) {
    const auto& plan = std::get<Crowd>(crowd.body);
    const Lottery lottery(crowd, plan.seed, scene);
    std::vector<Actor> members;
    std::vector<double> radii;
    members.reserve(plan.count);
    radii.reserve(plan.count);
    for (int number = 0; number < plan.count; ++number)
        radii.push_back(members.emplace_back(lottery.member(number)).as<Agent>()->radius);

    const std::vector<Vec2> places =
        placesFor(radii, plan.region, hasRoom, RandomStream(~lottery.seed()).bits());
    members.resize(places.size());
    for (std::size_t i = 0; i < places.size(); ++i)
        members[i].as<Agent>()->position = places[i];
    if (plan.groupSize > 1)
        formGroups(members, places, plan.groupSize, lottery);
    castCrowd(members, places, plan.characters, lottery.seed());
    return members;
}

Actor memberOf(const Actor& owner, const Scene& scene, std::size_t number) {
    return Lottery(owner, owner.as<Crowd>() ? owner.as<Crowd>()->seed : owner.as<Source>()->seed, scene)
        .member(number);
}

std::optional<Actor> entrantOf(const Actor& source, const Scene& scene, std::size_t number) {
    const auto& plan = std::get<Source>(source.body);
    if (plan.rate <= 0 || number > UINT32_MAX)
        return std::nullopt;
    const Lottery lottery(source, plan.seed, scene);
    const std::size_t atOnce = static_cast<std::size_t>(plan.burst) * plan.groupSize;
    const std::size_t round = number / atOnce;
    // A trickle comes unevenly, as people do. Bursts keep to their timetable, as trains do.
    const double late =
        plan.burst == 1 && round > 0 ? RandomStream(~lottery.seed(), round).uniform(-0.5, 0.5) : 0;
    const double start = plan.intent.startTime > 0 ? plan.intent.startTime : -scene.settings.preRoll;
    const double due = start + (static_cast<double>(round) + late) * static_cast<double>(atOnce) / plan.rate;

    Actor entrant = lottery.member(number);
    entrant.as<Agent>()->intent.startTime = due;
    entrant.as<Agent>()->character = characterOfEntrant(number, plan.characters, lottery.seed());
    if (plan.groupSize > 1)
        entrant.as<Agent>()->group = lottery.groupLabel(number / plan.groupSize);
    return entrant;
}

} // namespace throng
