#include "core/scene/profile.h"

#include <vector>

namespace throng {
namespace {

/// Everyone runs from a bull, so that one can be dropped into any scene.
Profile human(const char* name, double speed, double speedSpread, double radius, double radiusSpread,
              double runSpeed, double liveliness = 1) {
    return {.name = name,
            .maxSpeed = speed,
            .speedSpread = speedSpread,
            .radius = radius,
            .radiusSpread = radiusSpread,
            .behaviour = {.flees = "bull", .sight = 8, .runSpeed = runSpeed, .liveliness = liveliness}};
}

} // namespace

std::span<const Profile> builtInProfiles() {
    static const std::vector<Profile> profiles{
        human("person", 1.34, 0, 0.2, 0, 4, 0),
        human("adult", 1.34, 0.26, 0.2, 0.01, 4),
        human("child", 1.15, 0.2, 0.15, 0.01, 3.2),
        human("elderly", 1.07, 0.2, 0.2, 0.01, 2.2),
        human("hurried", 1.8, 0.15, 0.2, 0.01, 4.5),
        {.name = "runner",
         .maxSpeed = 1.2,
         .speedSpread = 0.2,
         .radius = 0.24,
         .radiusSpread = 0.01,
         .mass = 75,
         .likeness = Likeness::Person,
         .behaviour = {.flees = "bull", .sight = 8, .runSpeed = 4.2, .wander = 0.6}},
        {.name = "bull",
         .maxSpeed = 1.5,
         .speedSpread = 0.1,
         .radius = 0.4,
         .radiusSpread = 0.01,
         .mass = 600,
         .likeness = Likeness::Beast,
         .behaviour = {.chases = "person", .sight = 40, .runSpeed = 7, .wander = 0.6}},
        {.name = "bird",
         .maxSpeed = 5,
         .speedSpread = 0.3,
         .radius = 0.12,
         .radiusSpread = 0.01,
         .mass = 0.5,
         .likeness = Likeness::Bird,
         .behaviour =
             {.locomotion = Locomotion::Glides, .wander = 0.3, .thrust = 12, .cohesion = 2, .alignment = 2}},
        {.name = "chaser",
         .maxSpeed = 8,
         .speedSpread = 1,
         .radius = 0.08,
         .radiusSpread = 0.005,
         .mass = 0.05,
         .likeness = Likeness::Bird,
         .behaviour = {.locomotion = Locomotion::Glides, .wander = 0.4, .thrust = 9}},
        {.name = "ball",
         .maxSpeed = 1.5,
         .speedSpread = 0.5,
         .radius = 0.2,
         .likeness = Likeness::Ball,
         .behaviour = {.locomotion = Locomotion::Bounces}},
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
