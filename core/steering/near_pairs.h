#pragma once

// Who could touch whom within one step.

#include "core/steering/crowd_view.h"

namespace throng {

/// Appends the pairs of bodies with a gap under `gap` of which the lower slot is one from `first` to `end`.
/// It may miss those whose centres are over `SearchGrid::adjacency` apart. `first` is a multiple of
/// `CrowdView::padding`.
void findNearPairs(const CrowdView& view, std::uint32_t first, std::uint32_t end, double gap,
                   std::vector<std::pair<BodyIndex, BodyIndex>>& pairs);

} // namespace throng
