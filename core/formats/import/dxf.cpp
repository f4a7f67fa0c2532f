#include "core/formats/import/clipping.h"
#include "core/formats/import/dxf_copy.h"
#include "core/formats/import/features.h"
#include "core/formats/import/gdal.h"
#include "core/formats/import/layer_names.h"
#include "core/formats/import/outlines.h"
#include "core/formats/import/readers.h"

#include <utility>

namespace throng {
namespace {

/// The values of $INSUNITS that a building could be drawn in.
std::optional<double> metresIn(int unitCode) {
    static const std::map<int, double> units{{1, 0.0254},  {2, 0.3048}, {4, 0.001},
                                             {5, 0.01},    {6, 1},      {7, 1000},
                                             {10, 0.9144}, {14, 0.1},   {21, 1200.0 / 3937}};
    const auto found = units.find(unitCode);
    return found == units.end() ? std::nullopt : std::optional(found->second);
}

/// Takes GDAL's features in their order, and applies the copy's markers to them.
class Canvas {
public:
    Canvas(std::span<Layer> layers, std::span<const Thing> things) : _layers(layers), _things(things) {}

    void paint(Feature& feature) {
        const std::size_t layer = std::stoul(feature.text("Layer"));
        if (const std::string marker = feature.text("Linetype"); !marker.empty())
            return mark(marker, feature.lines.empty() ? Ring{} : feature.lines.front(), _layers[layer]);
        // GDAL takes all loops of a hatch but the largest for holes, even those that lie beside it.
        Layer drawing{.name = {}, .fills = nested(ringsOf(feature.polygons), FillRule::EvenOdd)};
        const double width = std::exchange(_width, 0);
        for (std::vector<Vec2>& line : feature.lines)
            drawing.strokes.push_back({std::move(line), width});
        _clippedAway += clipAway(drawing) ? 1 : 0;
        if (!_blocks.empty())
            _blocks.back().bounds[layer].add(boundsOf(drawing));
        if (_coats.empty() || _coats.back().layer != layer || _coats.back().nextWipeout != _wipeouts.size())
            _coats.push_back({layer, _wipeouts.size()});
        moveShapes(drawing, _coats.back().drawing);
    }

    /// Fills the layers. Returns how many shapes were clipped away.
    std::size_t finish() {
        const Erasers wipeouts(std::move(_wipeouts));
        for (Coat& coat : _coats) {
            wipeouts.erase(coat.drawing, coat.nextWipeout);
            moveShapes(coat.drawing, _layers[coat.layer]);
        }
        return _clippedAway;
    }

private:
    /// Shapes that follow each other on one layer.
    struct Coat {
        std::size_t layer;
        std::size_t nextWipeout;
        Layer drawing = {};
    };

    /// One that is being drawn.
    struct Block {
        const Thing* thing;
        std::map<std::size_t, Box> bounds = {}; ///< By layer.
    };

    void caption(const Block& block) {
        for (const auto& [layer, bounds] : block.bounds)
            if (const Subject subject = subjectOf(_layers[layer].name);
                !bounds.empty() && (subject == Subject::Furniture || !isSolid(subject)))
                _layers[layer].captions.push_back(
                    {{bounds.low, bounds.high}, block.thing->name, block.thing->height});
    }

    /// Returns whether that took all of it.
    bool clipAway(Layer& drawing) const {
        for (const Polygon& boundary : _clips)
            clip(drawing, std::span(&boundary, 1));
        return !_clips.empty() && boundsOf(drawing).empty();
    }

    void mark(std::string_view marker, const Ring& points, const Layer& layer) {
        if (marker == dxf_marker::clip) {
            _clips.push_back({points});
        } else if (marker == dxf_marker::clipEnd && !_clips.empty()) {
            _clips.pop_back();
        } else if (marker.starts_with(dxf_marker::thing)) {
            _blocks.push_back({&_things[std::stoul(std::string(marker.substr(dxf_marker::thing.size())))]});
        } else if (marker == dxf_marker::thingEnd && !_blocks.empty()) {
            caption(_blocks.back());
            _blocks.pop_back();
        } else if (marker == dxf_marker::width && points.size() == 3) {
            _width = std::sqrt(std::abs(sideOf(points[0], points[1], points[2])));
        } else if (marker == dxf_marker::wipeout && points.size() >= 3 && !layer.hidden &&
                   !isAnnotation(layer.name)) {
            // One behind a note only keeps that legible.
            Layer wipeout{.name = {}, .fills = {{points}}};
            clipAway(wipeout);
            std::ranges::move(wipeout.fills, std::back_inserter(_wipeouts));
        }
    }

    std::span<Layer> _layers;
    std::span<const Thing> _things;
    std::vector<Block> _blocks;
    std::vector<Coat> _coats;
    std::vector<Polygon> _clips;
    std::vector<Polygon> _wipeouts;
    double _width = 0;
    std::size_t _clippedAway = 0;
};

} // namespace

Plan readDxf(const ImportFile& file, const std::stop_token& stop) {
    const DxfDocument document = parseDxf(file);
    DxfCopy copy = copyForGdal(document, file);
    Plan& plan = copy.plan;
    plan.unit = metresIn(document.unitCode);
    if (document.hasDamagedObjects)
        plan.warnings.emplace_back("the end of the file is damaged, so clipped blocks may be taken whole");
    if (copy.types.empty())
        return plan;

    const GdalInput input{"DXF",
                          std::move(copy.text),
                          {"--config", "DXF_MERGE_BLOCK_GEOMETRIES", "FALSE", "--config",
                           "DXF_FEATURE_LIMIT_PER_BLOCK", "-1", "-select", "Layer,EntityHandle,Linetype",
                           "-skipfailures"}};
    std::vector<bool> arrived(copy.types.size());
    Canvas canvas(plan.layers, copy.things);
    forEachFeature({file.name, convertWithGdal(input, file, stop)}, [&](Feature& feature) {
        const bool hasShape =
            !feature.polygons.empty() ||
            std::ranges::any_of(feature.lines, [](const auto& line) { return line.size() > 1; });
        if (const std::string handle = feature.text("EntityHandle"); hasShape && !handle.empty())
            arrived.at(std::stoul(handle)) = true;
        canvas.paint(feature);
    });
    plan.skipped["shapes that are clipped away"] = canvas.finish();
    for (std::size_t i = 0; i < arrived.size(); ++i)
        if (!arrived[i])
            ++plan.skipped["empty or unreadable entities of the type " + excerpt(copy.types[i])];
    return plan;
}

} // namespace throng
