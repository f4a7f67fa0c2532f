#include "core/formats/import/reference_system.h"

#include "core/formats/import/features.h"
#include "core/formats/import/gdal.h"
#include "core/formats/import/globe.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace throng {
namespace {

template <class SomePlan, class Visit>
void forEachPoint(SomePlan& plan, Visit visit) {
    for (auto& layer : plan.layers) {
        forEachOutline(layer, [&](auto& points) { std::ranges::for_each(points, visit); });
        for (auto& caption : layer.captions)
            std::ranges::for_each(caption.outline, visit);
    }
}

std::vector<Vec2> pointsOf(const Plan& plan) {
    std::vector<Vec2> all;
    forEachPoint(plan, [&](Vec2 point) { all.push_back(point); });
    return all;
}

void replacePoints(Plan& plan, std::span<const Vec2> all) {
    auto next = all.begin();
    forEachPoint(plan, [&](Vec2& point) { point = *next++; });
}

/// Counts longitudes on from the first, so that a site may lie across the date line.
Box boundsInDegrees(std::span<const Vec2> places) {
    Box bounds;
    for (const Vec2 place : places)
        bounds.add(Vec2{place.x - 360 * std::round((place.x - places.front().x) / 360), place.y});
    return bounds;
}

bool fitsTheGlobe(const Box& bounds) {
    const Box globe{{-180, -90}, {360, 90}};
    return globe.contains(bounds.low) && globe.contains(bounds.high);
}

/// Returns the centre.
Vec2 project(std::vector<Vec2>& places) {
    const Vec2 centre = boundsInDegrees(places).centre();
    for (Vec2& place : places)
        place = projectedAbout(centre, place);
    return centre;
}

std::vector<Vec2> inDegrees(std::span<const Vec2> points, const std::string& system, const ImportFile& file,
                            const std::stop_token& stop) {
    std::string line;
    for (const Vec2 point : points)
        line += fmt::format("{}[{},{}]", line.empty() ? "" : ",", point.x, point.y);
    const GdalInput input{"GeoJSON",
                          R"({"type":"LineString","coordinates":[)" + line + "]}",
                          {"-s_srs", system, "-t_srs", longitudeAndLatitude}};
    std::vector<Vec2> places;
    forEachFeature({file.name, convertWithGdal(input, file, stop)}, [&](const Feature& feature) {
        for (const std::vector<Vec2>& part : feature.lines)
            places.insert(places.end(), part.begin(), part.end());
    });
    if (places.size() != points.size())
        file.fail("GDAL cannot place its coordinates on the globe");
    return places;
}

/// The metre or the foot, if that is what a step in the coordinates measures on the ground.
std::optional<double> surveyUnitOf(std::span<const Vec2> coordinates, std::span<const Vec2> metres) {
    double drawn = 0;
    double real = 0;
    for (std::size_t i = 1; i < coordinates.size(); ++i) {
        drawn += distance(coordinates[0], coordinates[i]);
        real += distance(metres[0], metres[i]);
    }
    for (const double unit : {1.0, 0.3048})
        if (std::abs(real / (drawn * unit) - 1) < 0.01)
            return unit;
    return {};
}

} // namespace

std::string referenceSystemIn(const std::string& name) {
    // In well-known text the parts have codes too, and that of the whole comes last.
    static const QRegularExpression inText(R"re((EPSG|ESRI)",\s*"?(\d{4,6})"?\s*\]\s*\]\s*$)re");
    static const QRegularExpression code(
        R"((?i)CRS:?84|(EPSG|ESRI)(?:\.xml)?[:/#]+(?:[\d.]+[:/])?(\d{4,6})\b)");
    const QString text = QString::fromStdString(name);
    QRegularExpressionMatch match;
    if (!text.contains(inText, &match) && !text.contains(code, &match))
        return {};
    return match.hasCaptured(1) ? (match.captured(1).toUpper() + ':' + match.captured(2)).toStdString()
                                : longitudeAndLatitude;
}

void convertToDegrees(Plan& plan, const std::string& system, const ImportFile& file,
                      const std::stop_token& stop) {
    if (const std::vector<Vec2> points = pointsOf(plan); system != longitudeAndLatitude && !points.empty())
        replacePoints(plan, inDegrees(points, system, file, stop));
}

void applyReferenceSystem(Plan& plan, const std::string& system, const ImportFile& file,
                          const std::stop_token& stop) {
    plan.unit = 1;
    const std::vector<Vec2> points = pointsOf(plan);
    if (points.size() < 2)
        return;
    std::vector<Vec2> places = points;
    if (system == longitudeAndLatitude) {
        // Many files in metres claim degrees, or say nothing. Nobody walks a whole degree.
        const Vec2 size = boundsInDegrees(points).size();
        if (!fitsTheGlobe(boundsOf(points)) || std::max(size.x, size.y) >= 1) {
            plan.warnings.emplace_back("its coordinates span too much for a site in longitude and latitude, "
                                       "so they are taken as lengths");
            return;
        }
    } else {
        try {
            places = inDegrees(points, system, file, stop);
        } catch (const UnknownReferenceSystem&) {
            plan.unit.reset();
            plan.warnings.push_back(system + " cannot be used, as GDAL does not know it");
            return;
        }
    }
    const Vec2 centre = project(places);
    if (const auto unit = surveyUnitOf(points, places)) {
        plan.unit = unit;
    } else {
        replacePoints(plan, places);
        plan.centre = centre;
    }
}

} // namespace throng
