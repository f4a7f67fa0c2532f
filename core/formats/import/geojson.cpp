#include "core/formats/import/features.h"
#include "core/formats/import/readers.h"
#include "core/formats/import/reference_system.h"

#include <QRegularExpression>

namespace throng {
namespace {

/// Empty if the feature names none.
std::string layerOf(const Feature& feature) {
    // In OpenStreetMap, "layer" is a number that says what passes over what.
    for (const char* key : {"layer", "Layer", "LAYER"})
        if (const std::string name = feature.text(key); !name.empty() && !plainNumber(name))
            return name;
    for (const char* key : {"building", "barrier", "indoor", "highway", "railway", "waterway", "natural",
                            "landuse", "leisure", "amenity"})
        if (memberOf(feature.properties, key) && feature.text(key) != "no")
            return key;
    return {};
}

/// RFC 7946 knows only degrees, but the "crs" of 2008 is still written. One that is a link is not followed.
int referenceSystemOf(const JsonValue& document) {
    const JsonValue* properties = memberOf(memberOf(&document, "crs"), "properties");
    const JsonValue* name = memberOf(properties, "name");
    static const QRegularExpression epsg(R"((?i:EPSG).*[:/](\d{4,6})$)");
    const int code = name ? epsg.match(QString::fromStdString(name->text)).captured(1).toInt() : 0;
    return code != 0 ? code : longitudeAndLatitude;
}

} // namespace

Plan readGeoJson(const ImportFile& file, const std::stop_token& stop) {
    Plan plan;
    std::map<std::string, Layer> layers;
    const JsonValue document = forEachFeature(file, [&](Feature& feature) {
        const std::string name = layerOf(feature);
        feature.moveTo(layers[name.empty() ? "polygons" : name], layers[name.empty() ? "lines" : name]);
        plan.skipped["points"] += feature.points;
        plan.skipped["features with no geometry"] += feature.hasGeometry ? 0 : 1;
    });
    for (auto& [name, layer] : layers) {
        layer.name = name;
        plan.layers.push_back(std::move(layer));
    }
    applyReferenceSystem(plan, referenceSystemOf(document), file, stop);
    return plan;
}

} // namespace throng
