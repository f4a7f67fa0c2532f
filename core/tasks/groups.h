#pragma once

// Friends: they take the same way at a shared pace, abreast where there is room, and wait for each other.

#include "core/state/access.h"

#include <functional>

namespace throng {

using Group = std::span<const std::pair<std::uint64_t, BodyIndex>>;

/// Empty for someone who is alone.
Group groupOf(TaskReader world, BodyIndex body);

/// Visits the members of each who are free to keep together.
void forEachGroup(TaskReader world, const std::function<void(const std::vector<BodyIndex>&)>& visit);

/// Leaves each member's `Pacing`, and brings their goals, routes, places and waits into line.
void keepGroupsTogether(TaskWriter world);

} // namespace throng
