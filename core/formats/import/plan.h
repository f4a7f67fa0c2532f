#pragma once

// A floor plan as it was drawn: layers of lines and fills, in the drawing's own unit, with y north.

#include "geometry/polygon.h"

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

namespace throng {

/// A drawn line. It is closed if it ends where it began.
struct Stroke {
    std::vector<Vec2> points;
    double width = 0; ///< 0 if the drawing gives none.

    bool isClosed() const { return points.size() > 3 && points.front() == points.back(); }
};

struct Layer {
    std::string name; ///< A slash parts the names of nested SVG groups.
    std::vector<Stroke> strokes = {};
    std::vector<Polygon> fills = {};
    bool hidden = false;  ///< Frozen, switched off or not displayed.
    bool isFloor = false; ///< The format says that this is the walkable area.
};

struct Plan {
    std::vector<Layer> layers;                       ///< By name. None is empty.
    std::optional<double> unit = {};                 ///< In metres, if the drawing declares one.
    std::optional<Vec2> centre = {};                 ///< The longitude and latitude of a map's origin.
    std::map<std::string, std::size_t> skipped = {}; ///< Counts by what they are: "texts", "dimensions".
    std::vector<std::string> warnings = {};
};

/// Reads DXF, SVG, WKT or GeoJSON. Throws InputError, also soon after a stop is requested.
Plan readPlan(const std::filesystem::path& path, const std::stop_token& stop = {});

/// By its suffix.
bool isPlanFile(const std::filesystem::path& path);

/// Calls `visit(points)` for each line and each ring of a Layer, which may be const.
template <class SomeLayer, class Visit>
void forEachOutline(SomeLayer& layer, Visit&& visit) {
    for (auto& stroke : layer.strokes)
        visit(stroke.points);
    for (auto& fill : layer.fills) {
        visit(fill.outline);
        for (auto& hole : fill.holes)
            visit(hole);
    }
}

Box boundsOf(const Layer& layer);
Box boundsOf(const Plan& plan);

/// "texts (12), dimensions (3)". Empty if nothing was skipped.
std::string skippedIn(const Plan& plan);

} // namespace throng
