#include "core/formats/scene/ranges.h"
#include "core/formats/scene/readers.h"

namespace throng {
namespace {

using Type = JsonValue::Type;

Vec2 readPoint(const Fields& fields, const JsonValue& point, std::string_view key) {
    return std::get<Vec2>(fields.valueIn(point, pointRange(key)));
}

Ring readRing(const Fields& fields, const JsonValue& list, std::string_view key) {
    Ring points = readCorners(fields, list, key, 3);
    if (points.size() > 3 && points.front() == points.back())
        points.pop_back();
    return points;
}

} // namespace

std::vector<Vec2> readCorners(const Fields& fields, const JsonValue& list, std::string_view key,
                              std::size_t least) {
    std::vector<Vec2> points;
    for (const JsonValue& item : fields.listIn(list, key)) {
        if (item.type != Type::List)
            fields.fail(item, inQuotes(key) + " needs corners such as [1, 2], not " + describe(item));
        points.push_back(readPoint(fields, item, key));
    }
    if (points.size() < least)
        fields.fail(list, inQuotes(key) + " needs at least " + std::to_string(least) +
                              (least == 1 ? " corner, not " : " corners, not ") +
                              std::to_string(points.size()));
    return points;
}

Polygon readPolygon(Fields& fields) {
    Polygon shape{readRing(fields, fields.require("polygon"), "polygon")};
    if (const JsonValue* holes = fields.find("holes"))
        for (const JsonValue& hole : fields.listIn(*holes, "holes"))
            shape.holes.push_back(readRing(fields, hole, "holes"));
    return shape;
}

Segment readSegment(Fields& fields, std::string_view key) {
    const JsonValue& list = fields.require(key);
    const std::vector<Vec2> ends = readCorners(fields, list, key, 0);
    if (ends.size() != 2)
        fields.fail(list, inQuotes(key) + " needs two points, not " + std::to_string(ends.size()));
    if (ends[0] == ends[1])
        fields.warn(list, inQuotes(key) + " has no length: its two points are the same");
    return {ends[0], ends[1]};
}

std::vector<Place> readPlaces(const Fields& fields, const JsonValue& list) {
    std::vector<Place> places;
    for (const JsonValue& item : fields.listIn(list, "places")) {
        if (item.type == Type::List) {
            places.push_back({readPoint(fields, item, "places")});
            continue;
        }
        if (item.type != Type::Object)
            fields.fail(item, "\"places\" needs points such as [1, 2], not " + describe(item));
        Fields place(fields, item);
        places.push_back({readPoint(place, place.require("position"), "position")});
        if (const JsonValue* face = place.find("face"))
            places.back().face = place.numberIn(*face, headingRange("face"));
        place.finish();
    }
    return places;
}

std::vector<SpotHeight> readSpotHeights(const Fields& fields, const JsonValue& list) {
    const PropertyInfo coordinate = coordinateRange("heights");
    std::vector<SpotHeight> heights;
    for (const JsonValue& item : fields.listIn(list, "heights")) {
        if (item.type != Type::List || item.items.size() != 3)
            fields.fail(item, "\"heights\" needs points of [x, y, height], not " + describe(item));
        heights.push_back(
            {{fields.numberIn(item.items[0], coordinate), fields.numberIn(item.items[1], coordinate)},
             fields.numberIn(item.items[2], spotHeightProperty())});
    }
    return heights;
}

std::vector<double> readSwitches(const Fields& fields, const JsonValue& list) {
    std::vector<double> times;
    for (const JsonValue& item : fields.listIn(list, "switches")) {
        const double time = fields.numberIn(item, momentRange("switches"));
        if (!times.empty() && time < times.back())
            failAsOutOfOrder(fields, "switches", item, times.back());
        times.push_back(time);
    }
    return times;
}

void failAsOutOfOrder(const Fields& fields, std::string_view key, const JsonValue& time, double before) {
    fields.fail(time, "the times of " + inQuotes(key) + " must rise, but " + describe(time) + " follows " +
                          jsonNumber(before));
}

} // namespace throng
