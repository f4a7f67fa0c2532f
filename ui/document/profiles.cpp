#include "ui/document/profiles.h"

#include "core/scene/crowd_members.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

/// An empty mix means adults.
std::vector<ProfileShare> sharesOf(const Crowd& crowd) {
    return crowd.mix.empty() ? std::vector<ProfileShare>{{std::string(usualMember)}} : crowd.mix;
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

double weightOf(const Crowd& crowd, const std::string& profile) {
    for (const ProfileShare& share : sharesOf(crowd))
        if (share.profile == profile)
            return share.weight;
    return 0;
}

void setWeight(Crowd& crowd, const std::string& profile, double weight) {
    crowd.mix = sharesOf(crowd);
    if (weightOf(crowd, profile) == 0)
        crowd.mix.push_back({profile, 0});
    for (ProfileShare& share : crowd.mix)
        if (share.profile == profile)
            share.weight = weight;
    std::erase_if(crowd.mix, [](const ProfileShare& share) { return share.weight == 0; });
}

Edit profileAdded(const Scene& scene) {
    const std::vector<std::string> names = profileNames(scene);
    Profile profile = *findProfile(usualMember, {});
    for (int number = 1; std::count(names.begin(), names.end(), profile.name) > 0; ++number)
        profile.name = Text::tr("profile %1").arg(number).toStdString();
    Edit edit{.profiles = scene.profiles};
    edit.profiles->push_back(profile);
    return edit;
}

Edit profileChanged(const Scene& scene, std::size_t index, const std::optional<Profile>& profile) {
    Edit edit{.profiles = scene.profiles};
    const std::string& oldName = scene.profiles.at(index).name;
    if (profile)
        (*edit.profiles)[index] = *profile;
    else
        edit.profiles->erase(edit.profiles->begin() + static_cast<std::ptrdiff_t>(index));
    if (profile && profile->name == oldName)
        return edit;
    for (const Actor& actor : scene.actors) {
        const auto* crowd = actor.as<Crowd>();
        if (!crowd || weightOf(*crowd, oldName) == 0)
            continue;
        edit.put.push_back({actor});
        std::vector<ProfileShare>& mix = edit.put.back().actor.as<Crowd>()->mix = sharesOf(*crowd);
        for (ProfileShare& share : mix)
            if (profile && share.profile == oldName)
                share.profile = profile->name;
        std::erase_if(mix, [&](const ProfileShare& share) { return share.profile == oldName; });
    }
    return edit;
}

} // namespace throng::ui
