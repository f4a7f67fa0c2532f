#include "core/formats/import/openstreetmap.h"

#include "geometry/box_index.h"

#include <QRegularExpression>

#include <set>
#include <utility>

namespace throng {
namespace {

struct Key {
    std::string_view name;
    LayerRole usual;
    LayerRole other = LayerRole::Nothing;
    std::set<std::string_view> otherValues = {};
};

/// The first that a feature has counts. Keys for things are solid, and keys for the use of land are not.
const std::vector<Key>& keys() {
    using enum LayerRole;
    static const std::vector<Key> all{
        {"building", Obstacles, Underlay, {"roof", "carport", "bridge"}},
        {"barrier",
         Walls,
         Underlay,
         {"kerb", "entrance", "gate", "wicket_gate", "lift_gate", "swing_gate", "sliding_gate",
          "kissing_gate", "turnstile", "full-height_turnstile", "stile", "cycle_barrier", "cattle_grid",
          "height_restrictor"}},
        {"indoor", Walls, Underlay, {"area", "corridor", "level", "door"}},
        {"door", Underlay},
        {"entrance", Underlay},
        {"highway", Underlay},
        {"railway",
         Obstacles,
         Underlay,
         {"platform", "platform_edge", "station", "halt", "tram", "crossing", "level_crossing", "abandoned",
          "disused", "razed", "proposed"}},
        {"waterway", Obstacles},
        {"natural",
         Obstacles,
         Underlay,
         {"grassland", "grass", "heath", "fell", "wood", "tree_row", "sand", "beach", "dune", "shingle",
          "scree", "bare_rock", "ridge", "valley", "peninsula"}},
        {"man_made",
         Obstacles,
         Underlay,
         {"bridge", "pier", "quay", "courtyard", "works", "wastewater_plant", "cutline", "embankment",
          "tunnel"}},
        {"landuse", Underlay, Obstacles, {"reservoir", "basin", "flowerbed", "aquaculture", "salt_pond"}},
        {"leisure",
         Underlay,
         Obstacles,
         {"swimming_pool", "hot_tub", "bleachers", "picnic_table", "firepit"}},
        {"amenity",
         Underlay,
         Obstacles,
         {"fountain", "bench", "table", "planter", "toilets", "bicycle_parking", "recycling",
          "waste_disposal", "reception_desk", "vending_machine", "parcel_locker", "stage"}},
        {"power", Obstacles, Underlay, {"line", "minor_line", "cable"}},
        {"tourism", Underlay, Obstacles, {"artwork"}},
        {"building:part", Underlay}, // its building is solid
        {"area:highway", Underlay},
        {"public_transport", Underlay},
        {"aeroway", Underlay},
        {"boundary", Underlay},
        {"place", Underlay},
        {"route", Underlay},
    };
    return all;
}

/// Of "1", "0;1" or "-2--1". Typed by hand, it may have a dash for a minus, or "0,5" for half a storey.
std::optional<Levels> levelsIn(std::string_view text) {
    static const QRegularExpression number(R"((?<![\d.])-?\d+(\.\d+)?)");
    static const QRegularExpression dash("[\u2212\u2013]");
    static const QRegularExpression half(R"(^(\s*-?\d+),5\s*$)");
    const QString plain = QString::fromUtf8(text).replace(dash, "-").replace(half, "\\1.5");
    std::optional<Levels> levels;
    for (const QRegularExpressionMatch& match : number.globalMatch(plain)) {
        const double level = match.captured().toDouble();
        levels = levels ? Levels{std::min(levels->lowest, level), std::max(levels->highest, level)}
                        : Levels{level, level};
    }
    return levels;
}

/// Of "12", "12.5 m", "12,5" or "40'". 0 if it is none of those.
double metresIn(std::string_view text) {
    static const QRegularExpression length(R"(^\s*(\d+(?:[.,]\d+)?)\s*(m|ft|'.*)?\s*$)");
    const QRegularExpressionMatch match = length.match(QString::fromUtf8(text));
    const bool isInFeet = match.hasCaptured(2) && match.captured(2) != "m";
    return match.captured(1).replace(',', '.').toDouble() * (isInFeet ? 0.3048 : 1);
}

void addPassages(Layer& layer, double unit) {
    for (Stroke& stroke : layer.strokes) {
        const double width = std::exchange(stroke.width, 0) / unit;
        if (width == 0)
            continue;
        if (stroke.points.size() == 1) {
            layer.passages.push_back(regularPolygon(stroke.points.front(), width / 2, 16));
            stroke = strokeRound(layer.passages.back().outline);
            continue;
        }
        std::ranges::move(wallPieces(stroke.points, width), std::back_inserter(layer.passages));
        // It may meet a wall aslant, and end on it.
        for (std::size_t i = 0; i < stroke.points.size(); i += stroke.points.size() - 1)
            layer.passages.push_back(regularPolygon(stroke.points[i], width / 2, 16));
    }
    if (layer.name.starts_with("man_made=bridge") || layer.name.starts_with("man_made=pier"))
        for (const Polygon& deck : layer.fills)
            if (deck.outline.size() >= 3)
                layer.passages.push_back({deck.outline});
}

/// Takes out the buildings that hold rooms or corridors. They are walls on every level.
Layer shellsIn(Plan& plan) {
    std::vector<Box> boxes;
    for (const Layer& layer : plan.layers)
        if (layer.name.starts_with("indoor="))
            forEachOutline(layer, [&](const Ring& points) { boxes.push_back(boundsOf(points)); });
    const BoxIndex indoors(boxes);
    Layer shells{.name = "building/mapped indoors", .role = LayerRole::Walls};
    const auto takeIfShell = [&](const Polygon& building) {
        const Box box = boundsOf(building.outline);
        const Box reach = box.grown(length(box.size()) / 100);
        const bool isShell = std::ranges::any_of(indoors.overlapping(box), [&](std::size_t i) {
            return reach.contains(boxes[i].low) && reach.contains(boxes[i].high) &&
                   contains(building, boxes[i].centre());
        });
        if (isShell)
            shells.fills.push_back(building);
        return isShell;
    };
    for (Layer& layer : plan.layers)
        if (layer.name.starts_with("building") && layer.role == LayerRole::Obstacles)
            std::erase_if(layer.fills, takeIfShell);
    return shells;
}

} // namespace

MapTags::MapTags(const Feature& feature) : _isPoint(feature.lines.empty() && feature.polygons.empty()) {
    for (const JsonValue* object : {feature.properties, memberOf(feature.properties, "tags")})
        for (const JsonValue& member : object ? std::span(object->items) : std::span<const JsonValue>())
            _tags[member.key] = member.type == JsonValue::Type::Number ? jsonNumber(member.number)
                                : member.flag                          ? "yes"
                                                                       : member.text;
    // GDAL and QGIS gather the rarer tags in one text.
    static const QRegularExpression pair(R"re("([^"]+)"=>"([^"]*)")re");
    for (const QRegularExpressionMatch& match :
         pair.globalMatch(QString::fromStdString(feature.text("other_tags"))))
        _tags[match.captured(1).toStdString()] = match.captured(2).toStdString();
    if ((*this)["indoor"] == "yes") // that says where it is, and not what
        _tags.erase("indoor");
}

std::string_view MapTags::operator[](std::string_view key) const {
    const auto found = _tags.find(key);
    return found == _tags.end() || found->second == "no" ? std::string_view() : found->second;
}

std::optional<Layer> MapTags::kind() const {
    for (const Key& key : keys())
        if (const std::string_view value = (*this)[key.name]; !value.empty())
            return Layer{.name = std::string(key.name) + (value == "yes" ? "" : '=' + std::string(value)),
                         .role = key.otherValues.contains(value) ? key.other : key.usual};
    return {};
}

Layer MapTags::onItsLevels(Layer layer) const {
    const MapTags& tags = *this;
    std::string text =
        std::string(tags["level"]) + (tags["repeat_on"].empty() ? "" : ';' + std::string(tags["repeat_on"]));
    const bool isTagged = levelsIn(text).has_value();
    if (text.empty()) {
        const bool isBuried = tags["location"] == "underground" ||
                              (!tags["tunnel"].empty() && tags["tunnel"] != "building_passage");
        const bool isRaised =
            tags["location"] == "overhead" ||
            (!tags["bridge"].empty() && layer.role == LayerRole::Obstacles && tags["building"].empty());
        text = isBuried ? "-1" : isRaised ? "1" : tags["building:min_level"];
    }
    layer.levels = levelsIn(text).value_or(Levels{});
    layer.levels->isTagged = isTagged;
    if (const double lowest = layer.levels->lowest, highest = layer.levels->highest;
        lowest != 0 || highest != 0)
        layer.name +=
            "/level " + jsonNumber(lowest) + (highest == lowest ? "" : " to " + jsonNumber(highest));
    return layer;
}

double MapTags::passageWidth() const {
    const MapTags& tags = *this;
    const auto has = [&](std::string_view key) { return !tags[key].empty(); };
    const bool isGap =
        _isPoint && (has("door") || has("entrance") || has("barrier") || tags["indoor"] == "door");
    const bool isCrossing =
        _isPoint
            ? tags["railway"].ends_with("crossing")
            : tags["man_made"] == "pier" ||
                  (has("highway") && (has("bridge") || has("ford") || tags["tunnel"] == "building_passage"));
    if (!isGap && !isCrossing)
        return 0;
    const double given = metresIn(tags["width"]);
    return given > 0 && given < 50 ? given : isCrossing ? 3 : 1.2;
}

Caption MapTags::captionOf(Ring outline) const {
    constexpr double storey = 3;
    constexpr double tallest = 1000;
    const MapTags& tags = *this;
    Caption caption{std::move(outline), std::string(withoutMargins(tags["name"]))};
    if (caption.name.empty() && !tags["addr:street"].empty() && !tags["addr:housenumber"].empty())
        caption.name = std::string(tags["addr:street"]) + ' ' + std::string(tags["addr:housenumber"]);
    for (const double height :
         {metresIn(tags["height"]), storey * plainNumber(tags["building:levels"]).value_or(0)})
        if (!caption.height && height >= 0.01 && height <= tallest)
            caption.height = std::round(height * 100) / 100;
    return caption;
}

void finishMap(Plan& plan) {
    double nearest = infinity;
    for (Layer& layer : plan.layers) {
        addPassages(layer, plan.unit.value_or(1));
        const double level = std::clamp(0.0, layer.levels->lowest, layer.levels->highest);
        if (!boundsOf(layer).empty() && std::abs(level) <= std::abs(nearest))
            nearest = level;
    }
    showLevel(plan, nearest);
    plan.layers.push_back(shellsIn(plan));
}

} // namespace throng
