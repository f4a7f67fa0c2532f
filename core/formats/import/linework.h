#pragma once

// The straight pieces of a plan's lines and rings, for recognising the symbols that they make up.

#include "core/formats/import/plan.h"
#include "geometry/box_index.h"

#include <set>

namespace throng {

class Linework {
public:
    /// A stroke or a fill. Its sides follow each other.
    struct Shape {
        std::size_t layer;
        std::size_t index; ///< Among the layer's strokes or fills.
        bool isFill;
        bool isClosed;
        double width;
        std::size_t firstSide;
        std::size_t endOfSides;
    };

    /// Of the layers that are shown, and are no annotation.
    explicit Linework(const Plan& plan);

    std::span<const Shape> shapes() const { return _shapes; }
    std::span<const Segment> sides() const { return _sides; }
    const Shape& shapeOf(std::size_t side) const { return _shapes[_shapeOfSide[side]]; }

    /// The sides that may pass within `reach` of the point.
    std::vector<std::size_t> near(Vec2 point, double reach) const;

    /// Those of them that are not overhead, underfoot or only on paper.
    std::vector<std::size_t> builtNear(Vec2 point, double reach) const;

    /// How far the point is from the edge of a side as it is drawn.
    double gap(std::size_t side, Vec2 point) const;

    /// Moves these sides from each layer to a new one, named "layer/part". A fill moves whole. Returns the
    /// indices of the new layers by those of the old. The linework is then out of date.
    std::map<std::size_t, std::size_t> separate(const std::set<std::size_t>& sides, Plan& plan,
                                                std::string_view part, LayerRole role) const;

private:
    std::vector<Box> collect(const Plan& plan);

    std::vector<bool> _isBuilt; ///< By layer.
    std::vector<Shape> _shapes;
    std::vector<Segment> _sides;
    std::vector<std::size_t> _shapeOfSide;
    BoxIndex _index;
};

} // namespace throng
