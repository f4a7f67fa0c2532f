#include "core/formats/import/dxf_copy.h"
#include "core/formats/import/features.h"
#include "core/formats/import/gdal.h"
#include "core/formats/import/outlines.h"
#include "core/formats/import/readers.h"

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

} // namespace

Plan readDxf(const ImportFile& file, const std::stop_token& stop) {
    const DxfDocument document = parseDxf(file);
    DxfCopy copy = copyForGdal(document, file);
    Plan& plan = copy.plan;
    plan.unit = metresIn(document.unitCode);
    if (copy.entities.empty())
        return plan;

    const GdalInput input{"DXF",
                          std::move(copy.text),
                          {"--config", "DXF_MERGE_BLOCK_GEOMETRIES", "FALSE", "--config",
                           "DXF_FEATURE_LIMIT_PER_BLOCK", "-1", "-select", "Layer,EntityHandle",
                           "-skipfailures"}};
    std::vector<bool> arrived(copy.entities.size());
    forEachFeature({file.name, convertWithGdal(input, file, stop)}, [&](Feature& feature) {
        const std::size_t handle = std::stoul(feature.text("EntityHandle"));
        const DxfCopy::Entity& entity = copy.entities.at(handle);
        arrived[handle] =
            arrived[handle] || !feature.polygons.empty() ||
            std::ranges::any_of(feature.lines, [](const auto& line) { return line.size() > 1; });

        // Freezing the layer of an insert hides the whole block.
        Layer& layer =
            plan.layers.at(copy.isFrozen[entity.layer] ? entity.layer : std::stoul(feature.text("Layer")));
        for (std::vector<Vec2>& line : feature.lines)
            layer.strokes.push_back({std::move(line), entity.width});
        // GDAL takes all loops of a hatch but the largest for holes, even those that lie beside it.
        for (Polygon& fill : nested(ringsOf(feature.polygons), FillRule::EvenOdd))
            layer.fills.push_back(std::move(fill));
    });
    for (std::size_t i = 0; i < arrived.size(); ++i)
        if (!arrived[i])
            ++plan.skipped["empty or unreadable entities of the type " + excerpt(copy.entities[i].type)];
    return plan;
}

} // namespace throng
