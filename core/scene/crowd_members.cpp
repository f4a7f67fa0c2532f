#include "core/scene/crowd_members.h"

#include "core/scene/placement.h"
#include "core/scene/random_stream.h"

namespace throng {
namespace {

struct Share {
    const Profile* profile;
    double weightUpToHere;
};

const Profile& profileNamed(const std::string& name, const Scene& scene) {
    for (const auto profiles : {std::span<const Profile>(scene.profiles), builtInProfiles()})
        for (const Profile& profile : profiles)
            if (profile.name == name)
                return profile;
    return builtInProfiles().front();
}

std::vector<Share> sharesOf(const Crowd& crowd, const Scene& scene) {
    // The mix is a JSON object, whose keys other programs reorder as they please.
    std::vector<ProfileShare> mix = crowd.mix;
    std::stable_sort(mix.begin(), mix.end(),
                     [](const auto& a, const auto& b) { return a.profile < b.profile; });
    std::vector<Share> shares;
    double total = 0;
    for (const ProfileShare& share : mix)
        if (share.weight > 0)
            shares.push_back({&profileNamed(share.profile, scene), total += share.weight});
    if (shares.empty())
        shares.push_back({&profileNamed(builtInProfiles().front().name, scene), 1});
    return shares;
}

const Profile& drawProfile(std::span<const Share> shares, RandomStream& random) {
    const double lot = random.uniform(0, shares.back().weightUpToHere);
    for (const Share& share : shares)
        if (lot < share.weightUpToHere)
            return *share.profile;
    return *shares.back().profile;
}

/// Bell-shaped with this standard deviation, and bounded so that everyone has a body and a pace.
double drawAround(double mean, double spread, RandomStream& random) {
    double deviation = 0;
    for (int term = 0; term < 3; ++term)
        deviation += random.uniform(-spread, spread);
    return mean + std::clamp(deviation, -0.6 * mean, 0.6 * mean);
}

} // namespace

std::span<const Profile> builtInProfiles() {
    static const std::vector<Profile> profiles{
        {"adult", 1.34, 0.26, 0.2, 0.01},
        {"child", 1.15, 0.2, 0.15, 0.01},
        {"elderly", 1.07, 0.2, 0.2, 0.01},
        {"hurried", 1.8, 0.15, 0.2, 0.01},
    };
    return profiles;
}

std::vector<Actor> membersOf(const Actor& crowd, const Scene& scene, const RoomTest& hasRoom) {
    const auto& plan = std::get<Crowd>(crowd.body);
    const std::vector<Share> shares = sharesOf(plan, scene);
    const std::uint64_t seed = RandomStream(scene.settings.seed, plan.seed, crowd.id).bits();

    // Each member has a stream of their own, so nobody's traits depend on the count.
    std::vector<double> radii;
    std::vector<double> speeds;
    for (int number = 0; number < plan.count; ++number) {
        RandomStream random(seed, number);
        const Profile& profile = drawProfile(shares, random);
        radii.push_back(drawAround(profile.radius, profile.radiusSpread, random));
        speeds.push_back(drawAround(profile.maxSpeed, profile.speedSpread, random));
    }

    const std::vector<Vec2> places = placesFor(radii, plan.region, hasRoom, RandomStream(~seed).bits());
    std::vector<Actor> members;
    members.reserve(places.size());
    for (std::size_t i = 0; i < places.size(); ++i)
        members.push_back({.id = memberId(crowd.id, i),
                           .name = crowd.name + " #" + std::to_string(i + 1),
                           .body = Agent{.position = places[i],
                                         .radius = radii[i],
                                         .maxSpeed = speeds[i],
                                         .intent = plan.intent},
                           .colour = crowd.colour,
                           .hidden = crowd.hidden,
                           .locked = crowd.locked});
    return members;
}

} // namespace throng
