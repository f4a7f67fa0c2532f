#include "core/direction/sightings.h"

namespace throng {

void Sightings::add(const Frame& frame) {
    constexpr double armsReach = 0.3;
    const Viewpoint view = _operator.viewpointIn(_camera, frame);
    for (const Pose& pose : frame.poses)
        if (const CastMember& member = (*frame.cast)[pose.member];
            isInFrame(view, _camera.aspect, {pose.position, pose.z}, member.radius + armsReach + _margin))
            _seen.insert(member.original());
}

} // namespace throng
