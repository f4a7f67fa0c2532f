#include "core/recording/camera_operator.h"

#include <algorithm>
#include <utility>

namespace throng {

Viewpoint CameraOperator::viewpointIn(const Camera& camera, const Frame& frame) {
    if (std::exchange(_followed, camera.follows) != camera.follows || frame.time < _seenAt)
        _feet.reset();
    const auto isFollowed = [&](const Pose& pose) { return (*frame.cast)[pose.member].id == _followed; };
    if (const auto pose = _followed != 0 ? std::ranges::find_if(frame.poses, isFollowed) : frame.poses.end();
        pose != frame.poses.end()) {
        _feet = {pose->position, pose->z};
        _seenAt = frame.time;
    }
    return viewpointAt(camera, frame.time, _feet);
}

} // namespace throng
