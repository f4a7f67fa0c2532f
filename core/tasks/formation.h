#pragma once

// How friends walk while their ways agree: at one pace, abreast or in file, and to one goal by one route.

#include "core/state/access.h"

namespace throng {

/// Whether the next few metres of someone's way are at least so wide.
bool hasRoomAbreast(TaskReader world, BodyIndex body, double width);

/// Takes those of one group who are on their way.
void walkTogether(TaskWriter world, std::vector<BodyIndex> walking);

} // namespace throng
