#include "core/weaving/track.h"

namespace throng {

Track::Track(const Actor& pinned, const Building& building, std::int64_t earliest)
    : _id(pinned.id), _path(pinned.as<Agent>()->path),
      _stays(!pinned.as<Agent>()->leavesAtEnd && !pinned.as<Agent>()->walksOn) {
    const std::int64_t last = stepsIn(_path.end() + sameMoment) - 1;
    _first = std::min(std::max(stepsIn(_path.start() - sameMoment), earliest), last);
    PatchIndex patch = building.patchAt(building.patchOf(pinned.level), _path.at(secondsIn(_first)).position);
    for (std::int64_t step = _first; step <= last; ++step) {
        const PathKey key = _path.at(secondsIn(step));
        const Activity activity = _path.stateAt(key.time).activity.value_or(Activity::Walking);
        patch = building.patchAlong(patch, key.position, key.z);
        _points.push_back({key.position,
                           isInLift(key, building) ? *key.z : building.heightAt(patch, key.position),
                           leastRadiusOf(pinned.as<Agent>()->radius, activity), patch, activity});
    }
}

} // namespace throng
