#include "core/formats/import/conversion.h"

#include "core/formats/import/clipping.h"
#include "core/formats/import/globe.h"
#include "core/formats/import/import_file.h"
#include "core/formats/import/legend.h"
#include "core/formats/import/outlines.h"
#include "core/formats/import/replacement.h"
#include "core/formats/import/units.h"
#include "core/formats/json.h"
#include "core/scene/limits.h"
#include "core/scene/properties.h"
#include "geometry/boolean.h"
#include "geometry/contours.h"

namespace throng {
namespace {

using Remedy = Remark::Remedy;

/// How far a curve may stray, and how far apart the ends of lines may be that are meant to meet.
constexpr double usualTolerance = 0.002;

/// In metres. It leaves headroom under a mezzanine that is tagged as half a storey.
constexpr double storeyOfMap = 4;

/// The shapes of one layer, in metres.
struct Shapes {
    std::vector<Polygon> fills;
    std::vector<Stroke> rings; ///< Those that were drawn closed.
    std::vector<Stroke> lines; ///< Joined end to end, so some may be closed too.
};

Ring ringOf(const Stroke& closed) {
    return {closed.points.begin(), closed.points.end() - 1};
}

/// All that the layer shows, as lines.
std::vector<Stroke> outlinesOf(const Shapes& shapes) {
    std::vector<Stroke> all = shapes.rings;
    for (Ring& ring : ringsOf(shapes.fills))
        all.push_back(strokeRound(std::move(ring)));
    all.insert(all.end(), shapes.lines.begin(), shapes.lines.end());
    return all;
}

/// In metres.
std::vector<Polygon> openPassagesOf(const Plan& plan, const PlanChoices& choices,
                                    const ConvertedPlan& placing, std::optional<double> storey) {
    std::vector<Polygon> passages;
    for (std::size_t i = 0; i < choices.roles.size(); ++i)
        if (const Layer& layer = plan.layers[i];
            !layer.hidden && !isSolid(choices.roles[i]) && (!storey || isOnStorey(layer, *storey)))
            passages.insert(passages.end(), layer.passages.begin(), layer.passages.end());
    for (Polygon& passage : passages)
        for (Vec2& corner : passage.outline)
            corner = corner * placing.unit + placing.offset;
    return passages;
}

class Converter {
public:
    Converter(const Plan& plan, const PlanChoices& choices, const ConvertedPlan& placing,
              std::optional<double> storey)
        : _choices(choices), _placing(placing), _passages(openPassagesOf(plan, choices, placing, storey)),
          // A plan that is far too small keeps its shape, so that the user sees what went wrong.
          _tolerance(std::min(usualTolerance, length(placing.bounds.size()) / 2000)),
          _grid(_tolerance < usualTolerance ? 1e8 : 1e4) {}

    /// Returns false for a layer that should give the area, and encloses nothing.
    bool add(const Layer& layer, LayerRole role) {
        Shapes shapes = shapesOf(layer);
        _legend.emplace(layer, _placing);
        if (role == LayerRole::Underlay) {
            addUnderlay(layer.name, outlinesOf(shapes));
        } else if (role == LayerRole::Walls) {
            addWalls(outlinesOf(shapes));
        } else if (role == LayerRole::Area) {
            return addFloor(std::move(shapes));
        } else {
            for (const Stroke& ring : shapes.rings)
                shapes.fills.push_back({ringOf(ring)});
            addSolids(std::move(shapes.fills));
            addWalls(std::move(shapes.lines));
        }
        return true;
    }

    bool hasFloor() const { return !_floor.empty(); }

    /// In the order of the scene file.
    std::vector<Actor> actors() {
        addArea();
        std::ranges::move(_obstacles, std::back_inserter(_ground));
        for (Actor& actor : _ground)
            actor.imported = true;
        return std::move(_ground);
    }

private:
    Vec2 rounded(Vec2 point) const {
        return Vec2{std::round(point.x * _grid), std::round(point.y * _grid)} / _grid + Vec2{}; // no -0
    }

    std::vector<Vec2> placed(std::vector<Vec2> points) const {
        for (Vec2& point : points)
            point = rounded(point * _placing.unit + _placing.offset);
        return simplified(points, _tolerance);
    }

    Stroke placedRing(Ring ring) const { return {placed(strokeRound(std::move(ring)).points)}; }

    Layer withPassagesCut(Layer shapes) const {
        if (!_passages.erase(shapes).empty())
            forEachOutline(shapes, [&](Ring& points) {
                for (Vec2& point : points)
                    point = rounded(point);
                points.erase(std::unique(points.begin(), points.end()), points.end());
            });
        std::erase_if(shapes.fills,
                      [](const Polygon& fill) { return areaOf(fill) == 0 && !crossesItself(fill.outline); });
        for (Polygon& fill : shapes.fills)
            std::erase_if(fill.holes, [](const Ring& hole) { return hole.size() < 3; });
        return shapes;
    }

    /// A closed shape with no width, such as an upright face seen from above, is a line.
    Shapes shapesOf(const Layer& layer) const {
        Shapes shapes;
        for (const Stroke& drawn : layer.strokes) {
            Stroke stroke{placed(drawn.points), rounded({drawn.width * _placing.unit, 0}).x};
            (stroke.isClosed() ? shapes.rings : shapes.lines).push_back(std::move(stroke));
        }
        for (const Polygon& drawn : layer.fills) {
            const Stroke outline = placedRing(drawn.outline);
            if (!outline.isClosed()) {
                shapes.lines.push_back(outline);
                continue;
            }
            shapes.fills.push_back({ringOf(outline)});
            for (const Ring& drawnHole : drawn.holes)
                if (const Stroke hole = placedRing(drawnHole); hole.isClosed())
                    shapes.fills.back().holes.push_back(ringOf(hole));
        }
        for (Stroke& line : shapes.lines)
            if (line.points.front() == line.points.back())
                line.points.pop_back();
        std::erase_if(shapes.lines, [](const Stroke& line) { return line.points.size() < 2; });
        shapes.lines = joined(std::move(shapes.lines), _tolerance);
        for (Stroke& line : shapes.lines)
            line.points = simplified(line.points, _tolerance / 2);
        return shapes;
    }

    void addObstacle(Obstacle obstacle) {
        _obstacles.push_back(_legend->actorOf(std::move(obstacle), _names));
    }

    void addSolids(std::vector<Polygon> solids) {
        for (Polygon& solid : withPassagesCut({.name = {}, .fills = std::move(solids)}).fills)
            addObstacle({std::move(solid)});
    }

    void addWalls(std::vector<Stroke> lines) {
        for (Stroke& line : withPassagesCut({{}, std::move(lines)}).strokes)
            if (length(boundsOf(line.points).size()) > 0)
                addObstacle({Wall{std::move(line.points),
                                  std::min(std::max(line.width, _choices.thickness), thickestLine)}});
    }

    void addUnderlay(const std::string& name, std::vector<Stroke> lines) {
        Box bounds;
        for (const Stroke& line : lines)
            bounds.add(boundsOf(line.points));
        if (bounds.empty())
            return;
        Underlay underlay{{}, bounds.low, std::clamp(rounded(bounds.size()).x, 0.001, 1e6)};
        for (Stroke& line : lines) {
            for (Vec2& point : line.points)
                point = rounded(point - bounds.low);
            underlay.lines.push_back(std::move(line.points));
        }
        _ground.push_back({.name = name, .body = std::move(underlay), .locked = true});
    }

    /// An outline within another is a hole. Fills have holes of their own, and add up.
    bool addFloor(Shapes shapes) {
        std::vector<Ring> rings;
        const auto takeIfClosed = [&](const Stroke& stroke) {
            const auto isTwin = [&](const Ring& ring) { return boundsOf(ring) == boundsOf(stroke.points); };
            if (stroke.isClosed() && std::ranges::none_of(rings, isTwin))
                rings.push_back(ringOf(stroke));
            return stroke.isClosed();
        };
        std::erase_if(shapes.rings, takeIfClosed);
        std::erase_if(shapes.lines, takeIfClosed);
        addWalls(std::move(shapes.lines));
        std::ranges::move(nested(rings, FillRule::EvenOdd), std::back_inserter(shapes.fills));
        _floor.insert(_floor.end(), shapes.fills.begin(), shapes.fills.end());
        return !shapes.fills.empty();
    }

    /// A level has one area. For a floor in several parts it is a box, in which all the rest is solid.
    void addArea() {
        if (_floor.size() > 1)
            _floor = merged(_floor);
        if (_floor.size() > 1) {
            Box bounds;
            for (const Polygon& part : _floor)
                bounds.add(boundsOf(part.outline));
            const std::vector<Polygon> box{rectangle(bounds)};
            static const Layer outside{"Outside"};
            _legend.emplace(outside, _placing);
            addSolids(subtracted(box, _floor));
            _floor = box;
        }
        if (!_floor.empty())
            _ground.push_back({0, "Area", Area{_floor.front()}});
    }

    const PlanChoices& _choices;
    const ConvertedPlan& _placing;
    Erasers _passages;
    double _tolerance;
    double _grid;                  ///< Steps to the metre. It keeps the numbers in the scene file short.
    std::optional<Legend> _legend; ///< Of the layer in hand.
    UniqueNames _names;
    std::vector<Polygon> _floor;
    std::vector<Actor> _ground; ///< Underlays and the area.
    std::vector<Actor> _obstacles;
};

std::vector<Remark> remarksOn(const Plan& plan, const PlanChoices& choices, Vec2 size, double unit) {
    std::vector<Remark> remarks;
    if (const auto doubt = doubtAboutUnit(plan, size, unit, choices.unit.has_value()))
        remarks.push_back({*doubt, Remedy::Scale});
    const std::vector<Enclosure> enclosures = enclosuresIn(plan, choices.roles);
    if (enclosures.empty() && isMostlySolid(plan, choices.roles))
        remarks.push_back({"solid shapes cover most of the plan, but may be floors or rooms", Remedy::Roles});
    for (const Enclosure& enclosure : enclosures)
        remarks.push_back({"a closed shape on the layer " + inQuotes(plan.layers[enclosure.layer].name) +
                               " is solid and covers much of the plan, but may be a floor or a room",
                           Remedy::Roles});
    for (const std::string& warning : plan.warnings)
        remarks.push_back({warning});
    if (!plan.skipped.empty())
        remarks.push_back({"skipped " + skippedIn(plan)});
    return remarks;
}

/// The ground of a storey that is not in the open: the buildings that it lies in, or else a box round it.
Layer floorOf(const Plan& plan, const PlanChoices& choices, double storey, double unit) {
    Ring corners;
    for (std::size_t i = 0; i < plan.layers.size(); ++i)
        if (const Layer& layer = plan.layers[i];
            layer.levels && choices.roles[i] != LayerRole::Nothing && isOnStorey(layer, storey))
            forEachOutline(layer, [&](const Ring& points) {
                corners.insert(corners.end(), points.begin(), points.end());
            });
    const Box bounds = boundsOf(corners);
    Layer floor{"Floor"};
    for (const Layer& layer : plan.layers)
        for (const Polygon& shell : layer.levels ? std::span<const Polygon>() : layer.fills)
            if (boundsOf(shell.outline).overlaps(bounds) &&
                std::erase_if(corners, [&](Vec2 corner) {
                    return contains(shell, corner) ||
                           distance(nearestPointOnBorder(shell, corner), corner) * unit < 0.5;
                }) > 0)
                floor.fills.push_back(shell);
    if (!corners.empty())
        floor.fills = {rectangle(bounds.grown(1 / unit))};
    return floor;
}

/// Adds the actors of one storey of a map, or with none those of all that is chosen. Returns the name of a
/// layer that should have given the area and did not.
std::optional<std::string> convertStorey(const Plan& plan, const PlanChoices& choices,
                                         const ConvertedPlan& placing, std::optional<double> storey,
                                         std::vector<Actor>& actors) {
    Converter converter(plan, choices, placing, storey);
    std::optional<std::string> openLayer;
    for (std::size_t i = 0; i < choices.roles.size(); ++i)
        if (choices.roles[i] != LayerRole::Nothing && (!storey || isOnStorey(plan.layers[i], *storey)) &&
            !converter.add(plan.layers[i], choices.roles[i]))
            openLayer = plan.layers[i].name;
    if (converter.hasFloor())
        openLayer.reset();
    else if (storey && *storey != 0)
        converter.add(floorOf(plan, choices, *storey, placing.unit), LayerRole::Area);

    const ActorId level = storey ? actors.size() + 1 : 0;
    if (storey)
        actors.push_back({.id = level,
                          .name = *storey == 0 ? groundName : "Level " + jsonNumber(*storey),
                          .body = Level{*storey * storeyOfMap},
                          .imported = true});
    for (Actor& actor : converter.actors())
        actors.emplace_back(std::move(actor)).level = level;
    return openLayer;
}

} // namespace

ConvertedPlan convertPlan(const Plan& plan, const PlanChoices& choices) {
    ConvertedPlan result{.actors = {}, .unit = choices.unit.value_or(assumedUnitOf(plan))};
    const auto failure = [&](const std::string& cause, Remedy remedy) {
        result.fault = {cause, remedy};
        return result;
    };
    if (plan.centre && choices.origin)
        result.offset = projectedAbout(*choices.origin, *plan.centre);
    const Box drawn = boundsOfChosen(plan, choices.roles);
    if (drawn.empty())
        return failure("no layer is both shown and chosen", Remedy::Roles);
    result.bounds = {drawn.low * result.unit + result.offset, drawn.high * result.unit + result.offset};
    if (const Box earth = boxAround({}, largestCoordinate);
        !earth.contains(result.bounds.low) || !earth.contains(result.bounds.high))
        return failure("in " + drawingUnitText(result.unit) + " its coordinates are larger than any on Earth",
                       Remedy::Scale);
    if (length(result.bounds.size()) < 1e-4)
        return failure("in " + drawingUnitText(result.unit) + " the plan has no size", Remedy::Scale);

    std::vector<std::optional<double>> storeys(plan.storeys.begin(), plan.storeys.end());
    storeys.resize(std::max<std::size_t>(storeys.size(), 1));
    std::ranges::stable_partition(storeys, [](std::optional<double> storey) { return storey == 0; });
    std::vector<Actor> actors;
    SceneTally tally;
    for (const std::optional<double> storey : storeys) {
        const std::size_t before = actors.size();
        if (const auto openLayer = convertStorey(plan, choices, result, storey, actors))
            return failure("the layer " + inQuotes(*openLayer) + " has no closed shape to be the area",
                           Remedy::None);
        for (const Actor& actor : std::span(actors).subspan(before))
            if (const auto excess = tally.add(actor))
                return failure(*excess, Remedy::Roles);
    }
    result.actors = std::move(actors);
    result.remarks = remarksOn(plan, choices, drawn.size(), result.unit);
    return result;
}

std::optional<Vec2> longitudeAndLatitudeIn(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == text.npos)
        return {};
    const auto longitude = plainNumber(withoutMargins(text.substr(0, comma)));
    const auto latitude = plainNumber(withoutMargins(text.substr(comma + 1)));
    if (!longitude || !latitude || std::abs(*longitude) > 360 || std::abs(*latitude) > 90)
        return {};
    return Vec2{*longitude, *latitude};
}

} // namespace throng
