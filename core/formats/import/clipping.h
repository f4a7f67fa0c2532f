#pragma once

// Cuts a drawing down to what a clipping path lets show, or to what paint over it leaves.

#include "core/formats/import/plan.h"
#include "geometry/box_index.h"

namespace throng {

/// Keeps what lies in any of the polygons of `region`, and lines that run along its border.
void clip(Layer& drawing, std::span<const Polygon> region);

/// Polygons that take away what lies under them.
class Erasers {
public:
    explicit Erasers(std::vector<Polygon> shapes);

    /// Uses those from `first` on, and returns the indices of those that took something away. A line goes
    /// only where its whole width is covered.
    std::vector<std::size_t> erase(Layer& drawing, std::size_t first = 0) const;

private:
    std::vector<Polygon> _shapes;
    BoxIndex _index;
};

} // namespace throng
