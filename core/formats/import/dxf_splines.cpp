#include "core/formats/import/dxf_splines.h"

#include "geometry/polygon.h"

#include <fmt/format.h>

namespace throng {
namespace {

constexpr int closedFlag = 1;

std::vector<Vec2> fitPointsOf(const DxfRecord& spline) {
    std::vector<Vec2> points;
    for (const DxfGroup& group : spline.groups) {
        if (group.code == 11)
            points.push_back({dxfNumber(group.value).value_or(0), 0});
        else if (group.code == 21 && !points.empty())
            points.back().y = dxfNumber(group.value).value_or(0);
    }
    if (spline.hasFlag(closedFlag) && !points.empty())
        points.push_back(points.front());
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

/// Those of the natural cubic spline, with chord lengths for its parameter. Each sweep of the equations
/// at least halves the error.
std::vector<Vec2> tangentsAt(std::span<const Vec2> points, const DxfRecord& spline) {
    const std::size_t last = points.size() - 1;
    const bool isLoop = spline.hasFlag(closedFlag);
    const Vec2 first = unit({spline.number(12), spline.number(22)});
    const Vec2 final = unit({spline.number(13), spline.number(23)});
    std::vector<Vec2> tangents(points.size());
    for (int sweep = 0; sweep < 30; ++sweep) {
        for (std::size_t i = 0; i <= last; ++i) {
            Vec2 sum;
            double weights = 0;
            const auto pullToward = [&](std::size_t other, Vec2 chord) {
                sum += (unit(chord) * 3 - tangents[other]) / length(chord);
                weights += 2 / length(chord);
            };
            if (const std::size_t before = (i > 0 ? i : last) - 1; i > 0 || isLoop)
                pullToward(before, points[i] - points[before]);
            if (const std::size_t after = (i < last ? i : 0) + 1; i < last || isLoop)
                pullToward(after, points[after] - points[i]);
            const Vec2 given = i == 0 ? first : i == last ? final : Vec2{};
            tangents[i] = given == Vec2{} ? sum / weights : given;
        }
    }
    return tangents;
}

} // namespace

std::string splineThroughFitPoints(const DxfRecord& spline) {
    const std::vector<Vec2> points = fitPointsOf(spline);
    if (points.size() < 2)
        return {};
    const std::vector<Vec2> tangents = tangentsAt(points, spline);

    // One Bézier piece from each point to the next.
    std::string knots = "40\n0\n40\n0\n40\n0\n40\n0\n";
    std::string controls = fmt::format("10\n{}\n20\n{}\n", points[0].x, points[0].y);
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double third = distance(points[i - 1], points[i]) / 3;
        for (const Vec2 control :
             {points[i - 1] + tangents[i - 1] * third, points[i] - tangents[i] * third, points[i]}) {
            knots += fmt::format("40\n{}\n", i);
            controls += fmt::format("10\n{}\n20\n{}\n", control.x, control.y);
        }
    }
    return fmt::format("71\n3\n{}40\n{}\n{}", knots, points.size() - 1, controls);
}

} // namespace throng
