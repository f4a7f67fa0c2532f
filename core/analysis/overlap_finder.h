#pragma once

#include "core/analysis/measures.h"
#include "core/simulation/frame.h"
#include "geometry/search_grid.h"

namespace throng {

/// Remembers the deepest that two living bodies were in each other, in the frames that it is shown.
class OverlapFinder {
public:
    void look(const Frame& frame);
    const Incident& worst() const { return _worst; }

private:
    Incident _worst;

    // By pose. Kept only to spare the allocator.
    std::vector<Vec2> _positions;
    std::vector<double> _radii;
    std::vector<std::uint32_t> _living;
    SearchGrid _grid;
};

} // namespace throng
