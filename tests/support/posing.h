#pragma once

#include "core/animation/attention.h"
#include "core/animation/building_ground.h"
#include "core/simulation/simulation.h"

#include <map>

namespace throng {

/// The bodies of a run, as an export poses them.
class PosedRun {
public:
    PosedRun(Scene scene, double seconds)
        : _simulation(std::move(scene)), _ground(animation::groundOf(_simulation.frame().building.get())) {
        for (; _simulation.time() < seconds + animation::foresight; _simulation.step()) {
            const Frame frame = _simulation.frame();
            const std::vector<animation::PathSample> samples = animation::samplesOf(frame);
            for (std::size_t i = 0; i < samples.size(); ++i) {
                const CastMember& member = (*frame.cast)[frame.poses[i].member];
                Body& body = bodies[member.name];
                if (!body.animator) {
                    body.role = animation::builtInRole(member, 0);
                    body.animator = makeAnimator(body.role, *_ground, _simulation.steps());
                    body.from = frame.time;
                }
                body.to = frame.time;
                body.animator->add(samples[i]);
            }
        }
    }

    struct Body {
        animation::Role role;
        std::unique_ptr<animation::Animator> animator;
        double from = 0;
        double to = 0;

        bool isThereAt(double time) const { return time >= from && time <= to; }

        /// Where it is, and each joint's turn and place.
        std::vector<double> numbersAt(double time) const {
            const animation::BodyPose& pose = animator->poseAt(time);
            std::vector numbers{pose.position.x, pose.position.y, pose.z};
            for (const auto& [shift, turn] : pose.joints)
                numbers.insert(numbers.end(), {shift.x, shift.y, shift.z, turn.x * turn.w, turn.y * turn.w,
                                               turn.z * turn.w});
            return numbers;
        }
    };

private:
    Simulation _simulation;
    std::unique_ptr<animation::Ground> _ground;

public:
    std::map<std::string, Body> bodies; ///< By name.
};

} // namespace throng
