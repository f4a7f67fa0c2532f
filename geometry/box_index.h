#pragma once

#include "geometry/box.h"

#include <memory>
#include <vector>

namespace throng {

/// Finds which of many boxes lie at a place.
class BoxIndex {
public:
    explicit BoxIndex(std::span<const Box> boxes);

    /// Their indices, in order.
    std::vector<std::size_t> overlapping(const Box& box) const;

    /// So many of them, or all there are, the nearest first.
    std::vector<std::size_t> nearest(Vec2 point, std::size_t count) const;

    /// Quick however many there are.
    bool overlapsSeveral(const Box& box) const;

private:
    struct Tree;
    std::shared_ptr<const Tree> _tree;
};

} // namespace throng
