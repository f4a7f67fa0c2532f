#pragma once

#include "core/state/access.h"

namespace throng {

/// The stage that gives people a place to stand in a region, where it is least crowded and not far. Friends
/// get theirs in a ring, and so do friends who have nowhere to go.
void allotPlaces(TaskWriter world);

/// Whether someone who has nowhere to go is about to be given a place with their friends.
inline bool awaitsKnot(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return task.isAimless() && !task.stay.claim && world.identityOf(body).group != 0 && !world.glides(body);
}

} // namespace throng
