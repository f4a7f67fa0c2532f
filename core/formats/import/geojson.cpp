#include "core/formats/import/features.h"
#include "core/formats/import/openstreetmap.h"
#include "core/formats/import/readers.h"
#include "core/formats/import/reference_system.h"

namespace throng {
namespace {

using LayersByName = std::map<std::string, Layer>;

/// Empty if the feature names none.
std::string layerNamedBy(const Feature& feature) {
    // In OpenStreetMap, "layer" is a number that says what passes over what.
    for (const char* key : {"layer", "Layer", "LAYER"})
        if (const std::string name = feature.text(key); !name.empty() && !plainNumber(name))
            return name;
    return {};
}

/// The one that has the name of `kind`, which is added if there is none.
Layer& layerLike(const Layer& kind, LayersByName& layers) {
    Layer& layer =
        layers.try_emplace(kind.name, Layer{.name = kind.name, .role = kind.role, .levels = kind.levels})
            .first->second;
    layer.levels->isTagged = layer.levels->isTagged || kind.levels->isTagged;
    return layer;
}

void add(Feature& feature, LayersByName& layers) {
    const MapTags tags(feature);
    const auto layerFor = [&](const char* otherwise) -> Layer& {
        Layer kind{layerNamedBy(feature)};
        if (kind.name.empty())
            kind = tags.kind().value_or(Layer{otherwise});
        return layerLike(tags.onItsLevels(std::move(kind)), layers);
    };
    Layer& ofLines = layerFor("lines");
    const std::size_t before = ofLines.strokes.size();
    Layer& ofPolygons = layerFor("polygons");
    for (const Polygon& polygon : feature.polygons)
        ofPolygons.captions.push_back(tags.captionOf(polygon.outline));
    for (const std::vector<Vec2>& line : feature.lines)
        ofLines.captions.push_back(tags.captionOf(line));
    feature.moveTo(ofPolygons, ofLines);
    if (const double width = tags.passageWidth(); width > 0 && ofLines.role == LayerRole::Underlay) {
        for (const Vec2 point : feature.points)
            ofLines.strokes.push_back({{point}});
        feature.points.clear();
        for (Stroke& stroke : std::span(ofLines.strokes).subspan(before))
            stroke.width = width;
    }
}

/// RFC 7946 knows only degrees, but the "crs" of 2008 is still written. One that is a link is not followed.
std::string nameOfSystem(const JsonValue* crs) {
    const JsonValue* properties = memberOf(crs, "properties");
    if (const JsonValue* code = memberOf(properties, "code"))
        return "EPSG:" + (code->text.empty() ? jsonNumber(code->number) : code->text);
    for (const JsonValue* name : {memberOf(properties, "name"), memberOf(properties, "href"), crs})
        if (name)
            return name->text;
    return {};
}

std::vector<Layer> listOf(LayersByName layers) {
    std::vector<Layer> list;
    list.reserve(layers.size());
    for (auto& entry : layers)
        list.push_back(std::move(entry.second));
    return list;
}

} // namespace

Plan readGeoJson(const ImportFile& file, const std::stop_token& stop) {
    Plan plan;
    std::map<std::string, LayersByName> bySystem; ///< Under no name where it is the document's.
    const JsonValue document = forEachFeature(file, [&](Feature& feature) {
        add(feature, bySystem[nameOfSystem(feature.crs)]);
        plan.skipped["points"] += feature.points.size();
        plan.skipped["features with no geometry"] += feature.hasGeometry ? 0 : 1;
    });

    std::vector<std::pair<std::string, Plan>> parts;
    for (auto& [own, layers] : bySystem) {
        const std::string name = own.empty() ? nameOfSystem(memberOf(&document, "crs")) : own;
        const std::string system = referenceSystemIn(name);
        if (system.empty() && !name.empty())
            plan.warnings.push_back("its crs " + excerpt(name) + " has no EPSG code, and is ignored");
        if (Plan part{listOf(std::move(layers))}; !boundsOf(part).empty())
            parts.emplace_back(system.empty() ? longitudeAndLatitude : system, std::move(part));
    }
    const bool isMixed =
        std::ranges::any_of(parts, [&](const auto& part) { return part.first != parts[0].first; });
    LayersByName layers;
    for (auto& [system, part] : parts) {
        if (isMixed)
            convertToDegrees(part, system, file, stop);
        for (Layer& layer : part.layers)
            moveShapes(layer, layerLike(layer, layers));
    }
    plan.layers = listOf(std::move(layers));
    applyReferenceSystem(plan, isMixed || parts.empty() ? longitudeAndLatitude : parts[0].first, file, stop);
    finishMap(plan);
    return plan;
}

} // namespace throng
