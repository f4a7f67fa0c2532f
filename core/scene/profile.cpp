#include "core/scene/profile.h"

#include <vector>

namespace throng {
namespace {

/// Everyone runs from a bull, so that one can be dropped into any scene.
Profile human(const char* name, double speed, double speedSpread, double radius, double radiusSpread,
              double runSpeed) {
    return {name,         speed, speedSpread,      radius,
            radiusSpread, {},    Likeness::Person, {.flees = "bull", .sight = 8, .runSpeed = runSpeed}};
}

} // namespace

std::span<const Profile> builtInProfiles() {
    static const std::vector<Profile> profiles{
        human("person", 1.34, 0, 0.2, 0, 4),
        human("adult", 1.34, 0.26, 0.2, 0.01, 4),
        human("child", 1.15, 0.2, 0.15, 0.01, 3.2),
        human("elderly", 1.07, 0.2, 0.2, 0.01, 2.2),
        human("hurried", 1.8, 0.15, 0.2, 0.01, 4.5),
        {"runner",
         1.2,
         0.2,
         0.24,
         0.01,
         75,
         Likeness::Person,
         {.flees = "bull", .sight = 8, .runSpeed = 4.2, .wander = 0.6}},
        {"bull",
         1.5,
         0.1,
         0.4,
         0.01,
         600,
         Likeness::Beast,
         {.chases = "person", .sight = 40, .runSpeed = 7, .wander = 0.6}},
        {"bird",
         5,
         0.3,
         0.12,
         0.01,
         0.5,
         Likeness::Bird,
         {.locomotion = Locomotion::Glides, .wander = 0.3, .thrust = 12, .cohesion = 2, .alignment = 2}},
        {"chaser",
         8,
         1,
         0.08,
         0.005,
         0.05,
         Likeness::Bird,
         {.locomotion = Locomotion::Glides, .wander = 0.4, .thrust = 9}},
        {"ball", 1.5, 0.5, 0.2, 0, {}, Likeness::Ball, {.locomotion = Locomotion::Bounces}},
    };
    return profiles;
}

const Profile* findProfile(std::string_view name, std::span<const Profile> own) {
    for (const auto profiles : {own, builtInProfiles()})
        for (const Profile& profile : profiles)
            if (profile.name == name)
                return &profile;
    return nullptr;
}

const Profile& profileNamed(std::string_view name, std::span<const Profile> own) {
    const Profile* profile = findProfile(name, own);
    return profile != nullptr ? *profile : builtInProfiles().front();
}

} // namespace throng
