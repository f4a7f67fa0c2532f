#include "ui/document/profiles.h"

#include "core/scene/actor_parts.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

using Mix = std::vector<ProfileShare>;

/// An empty mix means adults.
Mix sharesOf(const Mix& mix) {
    if (mix.empty())
        return {{std::string(usualMember)}};
    return mix;
}

/// `now` is null if the profile is gone.
void follow(Actor& actor, const Profile& before, const Profile* now) {
    if (auto* agent = actor.as<Agent>()) {
        agent->kind = now ? now->name : plainKind;
        if (now && agent->radius == before.radius)
            agent->radius = now->radius;
        if (now && agent->maxSpeed == before.maxSpeed)
            agent->maxSpeed = now->maxSpeed;
    } else if (!now || now->name != before.name) {
        Mix& mix = *mixOf(actor);
        for (ProfileShare& share : mix)
            if (now && share.profile == before.name)
                share.profile = now->name;
        std::erase_if(mix, [&](const ProfileShare& share) { return share.profile == before.name; });
    }
}

} // namespace

std::vector<std::string> profileNames(const Scene& scene) {
    std::vector<std::string> names;
    for (const std::span<const Profile> profiles : {builtInProfiles(), std::span(scene.profiles)})
        for (const Profile& profile : profiles)
            if (std::count(names.begin(), names.end(), profile.name) == 0)
                names.push_back(profile.name);
    return names;
}

std::vector<std::string> kindsOf(const Actor& actor) {
    if (const auto* agent = actor.as<Agent>())
        return {agent->kind};
    std::vector<std::string> kinds;
    if (const Mix* mix = mixOf(actor))
        for (const ProfileShare& share : sharesOf(*mix))
            if (share.weight > 0)
                kinds.push_back(share.profile);
    return kinds;
}

bool isWalking(const Actor& actor, const Scene& scene) {
    return std::ranges::any_of(kindsOf(actor), [&](const std::string& kind) {
        return profileNamed(kind, scene.profiles).behaviour.locomotion == Locomotion::Walks;
    });
}

bool isBouncing(const Actor& actor, const Scene& scene) {
    return intentOf(actor) && std::ranges::all_of(kindsOf(actor), [&](const std::string& kind) {
               return profileNamed(kind, scene.profiles).behaviour.locomotion == Locomotion::Bounces;
           });
}

void setKind(Actor& actor, const Profile& profile) {
    if (auto* agent = actor.as<Agent>(); agent && agent->kind != profile.name) {
        agent->kind = profile.name;
        agent->radius = profile.radius;
        agent->maxSpeed = profile.maxSpeed;
    } else if (Mix* mix = mixOf(actor)) {
        *mix = {{profile.name}};
    }
    if (intentOf(actor) && profile.behaviour.locomotion == Locomotion::Bounces)
        intentOf(actor)->goals.clear();
}

double weightOf(const Mix& mix, const std::string& profile) {
    for (const ProfileShare& share : sharesOf(mix))
        if (share.profile == profile)
            return share.weight;
    return 0;
}

void setWeight(Mix& mix, const std::string& profile, double weight) {
    mix = sharesOf(mix);
    if (std::ranges::find(mix, profile, &ProfileShare::profile) == mix.end())
        mix.push_back({profile, 0});
    std::ranges::find(mix, profile, &ProfileShare::profile)->weight = weight;
    std::erase_if(mix, [](const ProfileShare& share) { return share.weight == 0; });
}

Edit profileAdded(const Scene& scene, const std::string& model) {
    const std::vector<std::string> names = profileNames(scene);
    Profile profile = profileNamed(model, scene.profiles);
    for (int number = 1; std::count(names.begin(), names.end(), profile.name) > 0; ++number)
        profile.name = Text::tr("profile %1").arg(number).toStdString();
    Edit edit{.profiles = scene.profiles};
    edit.profiles->push_back(profile);
    return edit;
}

Edit profileChanged(const Scene& scene, const std::string& name, const std::optional<Profile>& profile) {
    const Profile& before = profileNamed(name, scene.profiles);
    const Profile* now = profile ? &*profile : findProfile(name, {});
    std::vector<Profile> profiles = scene.profiles;
    const auto own = std::ranges::find(profiles, name, &Profile::name);
    if (own != profiles.end() && profile)
        *own = *profile;
    else if (own != profiles.end())
        profiles.erase(own);
    else if (profile)
        profiles.push_back(*profile);
    for (Profile& other : profiles)
        for (std::string* kind : {&other.behaviour.chases, &other.behaviour.flees})
            if (*kind == name)
                *kind = now ? now->name : std::string();

    Edit edit{.profiles = std::move(profiles)};
    for (const Actor& actor : scene.actors) {
        if (std::ranges::count(kindsOf(actor), name) == 0 &&
            !(mixOf(actor) && std::ranges::count(*mixOf(actor), name, &ProfileShare::profile) > 0))
            continue;
        Actor changed = actor;
        follow(changed, before, now);
        if (changed != actor)
            edit.put.push_back({std::move(changed)});
    }
    return edit;
}

std::vector<Profile> profilesMissing(std::span<const Actor> actors, const Scene& from, const Scene& to) {
    std::vector<Profile> missing;
    const auto need = [&](const std::string& name) {
        const Profile* profile = findProfile(name, from.profiles);
        if (profile && !findProfile(name, to.profiles) && !findProfile(name, missing))
            missing.push_back(*profile);
    };
    for (const Actor& actor : actors)
        std::ranges::for_each(kindsOf(actor), need);
    for (std::size_t looked = 0; looked < missing.size();) {
        const Behaviour behaviour = missing[looked++].behaviour;
        need(behaviour.chases);
        need(behaviour.flees);
    }
    return missing;
}

} // namespace throng::ui
