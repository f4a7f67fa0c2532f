#include "core/animation/attention.h"

#include "core/simulation/glances.h"

namespace throng::animation {

std::vector<PathSample> samplesOf(const Frame& frame) {
    std::vector<PathSample> samples;
    samples.reserve(frame.poses.size());
    for (const Glance& glance : glancesIn(frame)) {
        const Pose& pose = frame.poses[samples.size()];
        samples.push_back({pose.position, pose.z, pose.heading, pose.activity, glance.speaks,
                           glance.hasCompany, glance.gaze});
    }
    return samples;
}

} // namespace throng::animation
