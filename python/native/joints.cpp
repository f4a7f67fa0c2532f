#include "python/native/joints.h"

#include "core/formats/export.h"
#include "core/formats/json.h"
#include "core/formats/spatial/bodies.h"
#include "core/recording/frame_sampler.h"

namespace throng::python {

JointPaths jointPathsOf(Simulation simulation, const std::string& name, double fps,
                        const std::filesystem::path& workFolder, const std::function<void()>& poll) {
    const AtomicFile neverWritten(workFolder / "joints");
    Spool spool(workFolder / "joints", neverWritten);
    spatial::Bodies bodies(spool, {.fps = fps,
                                   .only = [&](const CastMember& member) { return member.name == name; },
                                   .figures = Figures::Bodies});
    std::int64_t frames = 0;
    FrameSampler sampler(0, infinity, fps, [&](Frame frame) {
        std::erase_if(frame.poses, [&](const Pose& pose) { return (*frame.cast)[pose.member].name != name; });
        bodies.add(frames++, frame);
        return true;
    });
    simulation.runToEnd([&](const Simulation& now) {
        poll();
        bodies.follow(now.frame());
        return sampler.sample(now);
    });
    for (const double end = lastStepTimeToForesee(simulation.time()); simulation.time() < end - sameMoment;
         poll()) {
        simulation.step();
        bodies.foresee(simulation.frame());
    }

    const std::vector<std::uint32_t> numbers = bodies.numbers();
    const auto appearance = numbers.empty() ? std::nullopt : bodies.appearanceOf(numbers.front());
    if (!appearance)
        throw InputError("nobody with a body is called " + inQuotes(name));
    const std::vector<animation::Joint>& joints = appearance->role.figure->joints;
    JointPaths paths{.names = {}, .parents = {}, .firstFrame = appearance->firstFrame, .places = {}};
    for (const animation::Joint& joint : joints) {
        paths.names.push_back(joint.name);
        paths.parents.push_back(joint.parent);
    }
    bodies.pose(*appearance, [&](std::int64_t, const animation::BodyPose& pose) {
        poll();
        const animation::Transform root = spatial::placeOf(pose, pose.position);
        for (const animation::Transform& joint : inFigureSpace(joints, pose.joints)) {
            const animation::Vec3 place =
                root * (joint.translation * appearance->role.scale); // y is up, and z south
            paths.places.insert(paths.places.end(),
                                {pose.position.x + place.x, pose.position.y - place.z, place.y});
        }
    });
    return paths;
}

} // namespace throng::python
