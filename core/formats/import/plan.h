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

enum class LayerRole : std::uint8_t {
    Nothing,
    Obstacles, ///< Closed shapes are solid, and open lines are walls.
    Walls,     ///< Closed shapes too are walls, round rooms.
    Area,      ///< Closed shapes are the walkable area, and open lines are walls.
    Underlay,
};

constexpr bool isSolid(LayerRole role) {
    return role == LayerRole::Obstacles || role == LayerRole::Walls;
}

/// The storeys of a map that something is on, counted from 0 at the ground.
struct Levels {
    double lowest = 0;
    double highest = 0;
    bool isTagged = false; ///< If not, it is on the ground, or is a tunnel or a bridge.
};

/// What the drawing says of the shapes within an outline: those of a map's feature, or of a block.
struct Caption {
    Ring outline;
    std::string name = {};             ///< Empty if it has none.
    std::optional<double> height = {}; ///< In metres.
};

struct Layer {
    std::string name; ///< A slash parts the names of nested SVG groups, and of a layer and a part of it.
    std::vector<Stroke> strokes = {};
    std::vector<Polygon> fills = {};
    bool hidden = false;                ///< Frozen, switched off, not displayed or on another level.
    std::optional<LayerRole> role = {}; ///< If the format or its shapes tell what it is.
    std::optional<Levels> levels = {};

    /// Doors and bridges. They are cut out of what is solid, unless this layer is hidden or solid itself.
    std::vector<Polygon> passages = {};
    std::vector<Caption> captions = {};
};

struct Plan {
    std::vector<Layer> layers;                       ///< By name. None is empty.
    std::optional<double> unit = {};                 ///< In metres, if the drawing declares one.
    std::optional<Vec2> centre = {};                 ///< The longitude and latitude of a map's origin.
    std::map<std::string, std::size_t> skipped = {}; ///< Counts by what they are: "texts", "dimensions".
    std::vector<std::string> warnings = {};
    bool isPicture = false;              ///< It is on paper or in pixels, and so may be at any scale.
    std::vector<double> doorWidths = {}; ///< Of the doors that are drawn with a swing, from the least up.
    std::vector<double> storeys = {};    ///< Of a map, from the lowest up, if each is to become a level.
};

/// Reads DXF, SVG, WKT or GeoJSON. Throws InputError, also soon after a stop is requested.
Plan readPlan(const std::filesystem::path& path, const std::stop_token& stop = {});

/// Hides the layers of a map that are not on this level, and shows those that are. Returns whether any is.
bool showLevel(Plan& plan, double level);

/// Shows all the storeys that a map's tags name, so that each becomes a level. False, with nothing changed,
/// unless there are several.
bool showAllLevels(Plan& plan);

/// Whether the layer has a part in the level that this storey becomes.
bool isOnStorey(const Layer& layer, double storey);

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

/// A closed line along the ring.
Stroke strokeRound(Ring ring);

/// Moves the strokes, the fills and the captions.
void moveShapes(Layer& from, Layer& to);

Box boundsOf(const Layer& layer);
Box boundsOf(const Plan& plan);

/// "texts (12), dimensions (3)". Empty if nothing was skipped.
std::string skippedIn(const Plan& plan);

} // namespace throng
