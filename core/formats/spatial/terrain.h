#pragma once

#include "core/formats/spatial/meshes.h"
#include "core/levels/building.h"
#include "core/render/terraces.h"

namespace throng::spatial {

/// Puts shapes on the ground of one level. Heights are measured from its elevation.
class Terrain {
public:
    /// `area` is the level's, or null. It keeps a reference to the storey.
    Terrain(const Storey& storey, const Area* area);

    const Storey& storey() const { return _storey; }

    /// A layer that lies on the ground, and follows its steps. Its bottom and top are measured from there.
    std::vector<Prism> laid(std::vector<Polygon> shapes, double bottom, double top) const;

    /// Something that stands on the ground, and whose top rises evenly over its steps.
    std::vector<Prism> stood(std::vector<Polygon> shapes, double height) const;

    /// Between two heights above the ground's even slope.
    std::vector<Prism> draped(std::vector<Polygon> shapes, double bottom, double top) const;

private:
    const Storey& _storey;
    std::vector<Polygon> _facets;
    std::vector<Box> _facetBounds;
    std::vector<Terrace> _terraces; ///< Only if it is built in steps.
};

} // namespace throng::spatial
