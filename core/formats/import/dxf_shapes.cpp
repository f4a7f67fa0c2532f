#include "core/formats/import/dxf_records.h"
#include "core/formats/import/splines.h"

#include <QTransform>

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace throng {
namespace {

constexpr int closedFlag = 1;
constexpr int splineFrameFlag = 16;

struct Number {
    int code;
    double value;
};

using Numbers = std::vector<Number>;

struct Vertex {
    Vec2 place;
    double bulge = 0; ///< The tangent of a quarter of the arc to the next vertex.
};

/// Whether the group shapes the entity. With a thickness, 39, a circle would be a cylinder.
bool isGeometry(int code) {
    return (code >= 10 && code <= 99 && code != 39 && (code < 60 || code > 69)) ||
           (code >= 210 && code <= 239);
}

Numbers numbersOf(const DxfRecord& record, const ImportFile& file) {
    Numbers numbers;
    for (const DxfGroup& group : record.groups) {
        if (group.code == 330 && !numbers.empty()) // a hatch counts the handles of its boundary
            numbers.push_back({330, 0});
        if (!isGeometry(group.code))
            continue;
        const std::optional<double> number = dxfNumber(group.value);
        if (!number)
            file.failAt(group.value.data() - file.text.data(),
                        "expected a number, not " + excerpt(group.value));
        numbers.push_back({group.code, *number});
    }
    return numbers;
}

std::string textOf(std::span<const Number> numbers) {
    std::string text;
    for (const Number& number : numbers)
        fmt::format_to(std::back_inserter(text), "{}\n{}\n", number.code, number.value);
    return text;
}

std::vector<Vertex> verticesIn(std::span<const Number> numbers, int xCode = 10) {
    std::vector<Vertex> vertices;
    for (const Number& number : numbers) {
        if (number.code == xCode)
            vertices.push_back({{number.value, 0}});
        else if (number.code == xCode + 10 && !vertices.empty())
            vertices.back().place.y = number.value;
        else if (number.code == 42 && !vertices.empty())
            vertices.back().bulge = number.value;
    }
    return vertices;
}

/// Halves each arc of over half a turn, which GDAL 3.6 may draw on the wrong side.
std::string vertexText(int countCode, std::span<const Vertex> vertices, bool isClosed) {
    Numbers numbers{{countCode, 0}};
    const auto add = [&](Vec2 place, double bulge) {
        numbers.insert(numbers.end(), {{10, place.x}, {20, place.y}, {42, bulge}});
        ++numbers.front().value;
    };
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vec2 from = vertices[i].place;
        const Vec2 to = vertices[(i + 1) % vertices.size()].place;
        const double bulge = isClosed || i + 1 < vertices.size() ? vertices[i].bulge : 0;
        const double half = bulge / (1 + std::sqrt(1 + squared(bulge)));
        add(from, std::abs(bulge) > 1 ? half : bulge);
        if (std::abs(bulge) > 1)
            add(lerp(from, to, 0.5) - leftOf(to - from) * (bulge / 2), half);
    }
    return textOf(numbers);
}

std::string polylineText(const DxfRecord& polyline, const ImportFile& file) {
    Numbers numbers = numbersOf(polyline, file);
    std::vector<Vertex> vertices = polyline.type == "POLYLINE" ? std::vector<Vertex>() : verticesIn(numbers);
    for (const DxfRecord& vertex : polyline.vertices)
        if (!vertex.hasFlag(splineFrameFlag))
            std::ranges::copy(verticesIn(numbersOf(vertex, file)), std::back_inserter(vertices));
    std::erase_if(numbers, [](const Number& number) { return number.code < 210 || number.code > 239; });
    const bool isClosed = polyline.hasFlag(closedFlag);
    numbers.push_back({70, isClosed ? 1.0 : 0.0});
    return textOf(numbers) + vertexText(90, vertices, isClosed);
}

std::string splineText(const DxfRecord& entity, std::span<const Number> numbers) {
    Nurbs spline{static_cast<std::size_t>(std::clamp(entity.number(71), 0.0, 100.0))};
    for (const Vertex& control : verticesIn(numbers))
        spline.controls.push_back(control.place);
    for (const Number& number : numbers)
        if (number.code == 40 || number.code == 41)
            (number.code == 40 ? spline.knots : spline.weights).push_back(number.value);
    std::vector<Vec2> points = pointsAlong(spline);
    if (points.empty()) {
        FitPoints fit{{},
                      entity.hasFlag(closedFlag),
                      {entity.number(12), entity.number(22)},
                      {entity.number(13), entity.number(23)}};
        for (const Vertex& point : verticesIn(numbers, 11))
            fit.points.push_back(point.place);
        points = pointsAlong(splineThrough(fit));
    }
    return polylineGroups(points);
}

/// Two points are the opposite corners of a rectangle.
Ring boundaryIn(std::span<const Number> numbers, int xCode) {
    Ring corners;
    for (const Vertex& vertex : verticesIn(numbers, xCode))
        corners.push_back(vertex.place);
    return corners.size() == 2 ? rectangle(boundsOf(corners)).outline : corners;
}

/// A wipeout is a picture of one pixel. Its boundary is counted from the middle, with y down.
std::string wipeoutText(const DxfRecord& entity, std::span<const Number> numbers) {
    const auto point = [&](int code) { return Vec2{entity.number(code), entity.number(code + 10)}; };
    Ring corners = boundaryIn(numbers, 14);
    if (corners.empty())
        corners = rectangle(boxAround({}, 0.5)).outline;
    for (Vec2& corner : corners)
        corner = point(10) + point(11) * (corner.x + 0.5) + point(12) * (0.5 - corner.y);
    return polylineGroups(corners);
}

/// A loop that is a polyline has its count, 93, and then nothing but vertices.
std::string hatchText(std::span<const Number> numbers) {
    std::string text;
    const auto isOfVertex = [](const Number& number) {
        return number.code == 10 || number.code == 20 || number.code == 42;
    };
    for (auto at = numbers.begin(); at != numbers.end();) {
        const auto end = std::find_if_not(at + 1, numbers.end(), isOfVertex);
        const std::span run(at, end);
        const bool hasBulges = at->code == 93 && std::ranges::count(run, 42, &Number::code) > 0;
        text += hasBulges ? vertexText(93, verticesIn(run), true) : textOf(run);
        at = end;
    }
    return text;
}

} // namespace

DxfShape shapeForGdal(const DxfRecord& entity, const ImportFile& file) {
    if (entity.type.ends_with("POLYLINE"))
        return {"LWPOLYLINE", polylineText(entity, file)};
    const Numbers numbers = numbersOf(entity, file);
    if (entity.type == "SPLINE")
        return {"LWPOLYLINE", splineText(entity, numbers)};
    if (entity.type == "WIPEOUT")
        return {"LWPOLYLINE", wipeoutText(entity, numbers)};
    return {entity.type, entity.type == "HATCH" ? hatchText(numbers) : textOf(numbers)};
}

std::string polylineGroups(std::span<const Vec2> points) {
    std::vector<Vertex> vertices(points.size());
    std::ranges::transform(points, vertices.begin(), [](Vec2 point) { return Vertex{point}; });
    return vertexText(90, vertices, false);
}

Ring clipBoundaryOf(const DxfRecord& filter, const ImportFile& file) {
    const Numbers numbers = numbersOf(filter, file);
    Ring corners = boundaryIn(numbers, 10);
    if (corners.size() < 3 || filter.text(71) == "0")
        return {};
    std::vector<double> cells;
    for (const Number& number : numbers)
        if (number.code == 40)
            cells.push_back(number.value);
    if (cells.size() < 24)
        return corners;
    // It ends with two matrices of three rows: from the model to the block, and to the boundary.
    const auto matrix = [&](std::size_t fromEnd) {
        const std::span m = std::span(cells).last(fromEnd);
        return QTransform(m[0], m[4], m[1], m[5], m[3], m[7]);
    };
    const QTransform toBlock = matrix(12).inverted() * matrix(24);
    for (Vec2& corner : corners)
        toBlock.map(corner.x, corner.y, &corner.x, &corner.y);
    return corners;
}

} // namespace throng
