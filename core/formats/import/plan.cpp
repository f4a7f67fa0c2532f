#include "core/formats/import/plan.h"

#include "core/formats/import/doors.h"
#include "core/formats/import/readers.h"

#include <QRegularExpression>

#include <set>

namespace throng {
namespace {

using Reader = Plan (*)(const ImportFile&, const std::stop_token&);

/// By the suffix, which gives a broken file the message of its format, or else by how the text begins.
Reader readerOf(const ImportFile& file) {
    struct Format {
        std::string_view suffix;
        const char* start;
        Reader read;
    };
    static const std::vector<Format> formats{
        {".dxf", R"(^(0\s+SECTION|999\s))", readDxf},
        {".svg", "^<", readSvg},
        {".geojson", R"(^[{[])", readGeoJson},
        {".wkt", R"(^(?i:SRID=|(MULTI|CURVE)?(POLYGON|LINESTRING)|GEOMETRYCOLLECTION))", readWkt},
    };
    const std::string name = lowerCase(file.name);
    for (const Format& format : formats)
        if (name.ends_with(format.suffix))
            return format.read;
    const QString start = QString::fromUtf8(withoutMargins(file.text).substr(0, 100));
    for (const Format& format : formats)
        if (start.contains(QRegularExpression(format.start)))
            return format.read;
    file.fail("it is no DXF, SVG, WKT or GeoJSON file");
}

void tidy(Layer& layer) {
    for (Stroke& stroke : layer.strokes) {
        std::vector<Vec2>& points = stroke.points;
        // Rounding can leave a circle a hair short of closed.
        if (points.size() > 3 &&
            distance(points.front(), points.back()) < 1e-6 * length(boundsOf(points).size()))
            points.back() = points.front();
        points.erase(std::unique(points.begin(), points.end()), points.end());
    }
    for (Polygon& fill : layer.fills) {
        dropRepeats(fill.outline);
        std::ranges::for_each(fill.holes, dropRepeats);
        std::erase_if(fill.holes, [](const Ring& hole) { return hole.size() < 3; });
    }
    std::erase_if(layer.strokes, [](const Stroke& stroke) { return stroke.points.size() < 2; });
    std::erase_if(layer.fills, [](const Polygon& fill) { return fill.outline.size() < 2; });
}

} // namespace

Plan readPlan(const std::filesystem::path& path, const std::stop_token& stop) {
    const ImportFile file = ImportFile::read(path);
    Plan plan = readerOf(file)(file, stop);
    std::ranges::for_each(plan.layers, tidy);
    const auto isEmpty = [](const Layer& layer) { return boundsOf(layer).empty(); };
    std::erase_if(plan.skipped, [](const auto& entry) { return entry.second == 0; });
    if (std::ranges::all_of(plan.layers, isEmpty))
        file.fail("the drawing is empty: it has no lines or shapes" +
                  (plan.skipped.empty() ? "" : ", only " + skippedIn(plan)));
    if (!std::isfinite(length(boundsOf(plan).size())))
        file.fail("its coordinates are too large");
    separateDoors(plan);
    separateWindows(plan);
    std::erase_if(plan.layers, isEmpty);
    std::ranges::stable_sort(plan.layers, {}, &Layer::name);
    return plan;
}

bool showLevel(Plan& plan, double level) {
    plan.storeys.clear();
    bool found = false;
    for (Layer& layer : plan.layers) {
        if (layer.levels) {
            layer.hidden = !isOnStorey(layer, level);
            found = found || !layer.hidden;
        }
    }
    return found;
}

bool showAllLevels(Plan& plan) {
    // A greater number is a slip, such as a year or a height.
    constexpr double farthestStorey = 200;
    const auto isPlaced = [](const Layer& layer) {
        const Levels& levels = *layer.levels;
        return std::max(-levels.lowest, levels.highest) <= (levels.isTagged ? farthestStorey : 0);
    };
    std::set<double> storeys;
    for (const Layer& layer : plan.layers) {
        if (!layer.levels || !isPlaced(layer))
            continue;
        storeys.insert({layer.levels->lowest + 0.0, layer.levels->highest + 0.0}); // no -0
        for (auto storey = static_cast<int>(std::ceil(layer.levels->lowest)); storey < layer.levels->highest;
             ++storey)
            storeys.insert(storey);
    }
    if (storeys.size() < 2)
        return false;
    plan.storeys.assign(storeys.begin(), storeys.end());
    for (Layer& layer : plan.layers)
        if (layer.levels)
            layer.hidden = !isPlaced(layer);
    return true;
}

bool isOnStorey(const Layer& layer, double storey) {
    return !layer.levels || (layer.levels->lowest <= storey && storey <= layer.levels->highest);
}

bool isPlanFile(const std::filesystem::path& path) {
    // The last three get a message that says how to convert them.
    static const std::set<std::string> suffixes{".dxf", ".svg", ".wkt", ".geojson", ".dwg", ".svgz", ".pdf"};
    return suffixes.contains(suffixOf(path));
}

Stroke strokeRound(Ring ring) {
    ring.push_back(ring.front());
    return {std::move(ring)};
}

void moveShapes(Layer& from, Layer& to) {
    std::ranges::move(from.strokes, std::back_inserter(to.strokes));
    std::ranges::move(from.fills, std::back_inserter(to.fills));
    std::ranges::move(from.captions, std::back_inserter(to.captions));
    from.captions.clear();
    from.strokes.clear();
    from.fills.clear();
}

Box boundsOf(const Layer& layer) {
    Box bounds;
    forEachOutline(layer, [&](const std::vector<Vec2>& points) { bounds.add(boundsOf(points)); });
    return bounds;
}

Box boundsOf(const Plan& plan) {
    Box bounds;
    for (const Layer& layer : plan.layers)
        bounds.add(boundsOf(layer));
    return bounds;
}

std::string skippedIn(const Plan& plan) {
    std::string list;
    for (const auto& [what, count] : plan.skipped)
        list += (list.empty() ? "" : ", ") + what + " (" + std::to_string(count) + ')';
    return list;
}

} // namespace throng
