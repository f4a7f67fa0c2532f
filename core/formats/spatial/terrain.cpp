#include "core/formats/spatial/terrain.h"

#include "geometry/boolean.h"

namespace throng::spatial {
namespace {

/// Walls and goals may reach so far beyond a sloping area.
constexpr double surroundings = 100;

Box boxRound(std::span<const Polygon> shapes) {
    Box box;
    for (const Polygon& shape : shapes)
        box.add(throng::boundsOf(shape.outline));
    return box;
}

} // namespace

Terrain::Terrain(const Storey& storey, const Area* area) : _storey(storey) {
    if (area == nullptr)
        return;
    for (const Facet& facet : facetsOf(*area, throng::boundsOf(area->shape.outline).grown(surroundings))) {
        Ring& outline = _facets.emplace_back().outline;
        for (const SpotHeight& corner : facet)
            outline.push_back(corner.position);
        _facetBounds.push_back(throng::boundsOf(outline));
    }
    if (area->riser > 0)
        _terraces = terracesOf(*area);
}

std::vector<Prism> Terrain::laid(std::vector<Polygon> shapes, double bottom, double top) const {
    if (_terraces.empty())
        return draped(std::move(shapes), bottom, top);
    const Box bounds = boxRound(shapes);
    std::vector<Prism> prisms;
    for (const Terrace& terrace : _terraces)
        for (const Polygon& ground : terrace.ground)
            if (bounds.overlaps(throng::boundsOf(ground.outline)))
                // What has depth reaches down to the step before, so that it has a riser.
                prisms.push_back({clipped(shapes, ground),
                                  terrace.height + bottom - (bottom < 0 ? _storey.riser : 0),
                                  terrace.height + top});
    return prisms;
}

std::vector<Prism> Terrain::stood(std::vector<Polygon> shapes, double height) const {
    return draped(std::move(shapes), _terraces.empty() ? 0 : -_storey.riser / 2, height);
}

std::vector<Prism> Terrain::draped(std::vector<Polygon> shapes, double bottom, double top) const {
    if (_facets.empty())
        return {{std::move(shapes), bottom, top}};
    const Box bounds = boxRound(shapes);
    std::vector<Prism> prisms;
    for (std::size_t i = 0; i < _facets.size(); ++i) {
        std::vector<Polygon> parts =
            bounds.overlaps(_facetBounds[i]) ? clipped(shapes, _facets[i]) : std::vector<Polygon>();
        if (parts.empty())
            continue;
        Vec2 middle;
        for (const Vec2 corner : _facets[i].outline)
            middle += corner / static_cast<double>(_facets[i].outline.size());
        const double height = _storey.relief.heightAt(middle);
        prisms.push_back(
            {std::move(parts), height + bottom, height + top, _storey.relief.slopeAt(middle), middle});
    }
    return prisms;
}

} // namespace throng::spatial
