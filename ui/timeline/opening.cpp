#include "ui/timeline/opening.h"

#include "core/scene/crowd_members.h"
#include "core/scene/door_times.h"
#include "geometry/portable_math.h"

#include <unordered_map>

namespace throng::ui {

Frame openingFrame(const Scene& scene, const Frame& simulated) {
    if (scene.settings.preRoll > 0 || scene.settings.loop)
        return simulated;
    std::unordered_map<ActorId, const Pose*> singles;
    Frame frame{0, simulated.cast, {}};
    frame.cars = simulated.cars;
    frame.poses.reserve(simulated.poses.size());
    // A large cast is dear to copy, and most edits leave it as it is.
    std::shared_ptr<Cast> changedCast;
    const auto cast = [&]() -> Cast& {
        if (!changedCast)
            frame.cast = changedCast = std::make_shared<Cast>(*simulated.cast);
        return *changedCast;
    };
    for (const Pose& pose : simulated.poses) {
        const ActorId id = (*frame.cast)[pose.member].id;
        if (crowdOf(id) != 0)
            frame.poses.push_back(pose);
        else
            singles.emplace(id, &pose);
    }
    for (const Actor& actor : scene.actors) {
        if (const auto* door = actor.as<Door>(); door && isMeantShut(*door, 0))
            frame.shutDoors.push_back(actor.id);
        const auto* agent = actor.as<Agent>();
        // The members of sources have no start to show.
        if (!agent || (agent->standsFor != 0 && !agent->path.empty() && agent->path.keys().front().time > 0))
            continue;
        const CastMember member = castMemberOf(actor, scene);
        Pose pose;
        if (const auto found = singles.find(actor.id); found != singles.end()) {
            pose = *found->second;
            if ((*frame.cast)[pose.member] != member)
                cast().replace(pose.member, member);
        } else {
            pose.member = cast().add(member);
            pose.level = actor.level;
        }
        pose.position = agent->path.empty() ? agent->position : agent->path.at(0).position;
        pose.velocity = agent->path.empty() ? agent->velocity : Vec2{};
        if (pose.velocity != Vec2{})
            pose.heading = toDegrees(angleOf(pose.velocity));
        frame.poses.push_back(pose);
    }
    const auto byMember = [](const Pose& a, const Pose& b) { return a.member < b.member; };
    if (!std::is_sorted(frame.poses.begin(), frame.poses.end(), byMember))
        std::sort(frame.poses.begin(), frame.poses.end(), byMember);
    return frame;
}

} // namespace throng::ui
