#include "core/formats/import/splines.h"

#include <algorithm>

namespace throng {
namespace {

constexpr std::size_t highestDegree = 25;
constexpr int stepsPerSpan = 32;

/// De Boor's method, for a parameter from knot `span` to the next.
Vec2 pointAt(const Nurbs& spline, std::size_t span, double parameter) {
    const std::size_t first = span - spline.degree;
    std::vector<Vec2> points;
    std::vector<double> weights;
    for (std::size_t i = first; i <= span; ++i) {
        weights.push_back(spline.weights.empty() ? 1 : spline.weights[i]);
        points.push_back(spline.controls[i] * weights.back());
    }
    for (std::size_t level = 1; level <= spline.degree; ++level) {
        for (std::size_t i = spline.degree; i >= level; --i) {
            const double from = spline.knots[first + i];
            const double share = (parameter - from) / (spline.knots[span + 1 + i - level] - from);
            points[i] = lerp(points[i - 1], points[i], share);
            weights[i] = std::lerp(weights[i - 1], weights[i], share);
        }
    }
    return points.back() / weights.back();
}

/// Each sweep of the equations at least halves the error.
std::vector<Vec2> tangentsAt(const FitPoints& fit) {
    const std::vector<Vec2>& points = fit.points;
    const std::size_t last = points.size() - 1;
    std::vector<Vec2> tangents(points.size());
    for (int sweep = 0; sweep < 30; ++sweep) {
        for (std::size_t i = 0; i <= last; ++i) {
            Vec2 sum;
            double weights = 0;
            const auto pullToward = [&](std::size_t other, Vec2 chord) {
                sum += (unit(chord) * 3 - tangents[other]) / length(chord);
                weights += 2 / length(chord);
            };
            if (const std::size_t before = (i > 0 ? i : last) - 1; i > 0 || fit.isLoop)
                pullToward(before, points[i] - points[before]);
            if (const std::size_t after = (i < last ? i : 0) + 1; i < last || fit.isLoop)
                pullToward(after, points[after] - points[i]);
            const Vec2 given = unit(i == 0 ? fit.firstTangent : i == last ? fit.lastTangent : Vec2{});
            tangents[i] = given == Vec2{} ? sum / weights : given;
        }
    }
    return tangents;
}

} // namespace

std::vector<Vec2> pointsAlong(const Nurbs& spline) {
    const std::size_t count = spline.controls.size();
    if (spline.degree < 1 || spline.degree > highestDegree ||
        spline.knots.size() != count + spline.degree + 1 || !std::ranges::is_sorted(spline.knots) ||
        (!spline.weights.empty() && spline.weights.size() != count) ||
        std::ranges::any_of(spline.weights, [](double weight) { return weight <= 0; }))
        return {};
    std::vector<Vec2> points;
    const int steps = spline.degree == 1 ? 1 : stepsPerSpan;
    for (std::size_t span = spline.degree; span < count; ++span) {
        const double from = spline.knots[span];
        const double to = spline.knots[span + 1];
        for (int step = points.empty() ? 0 : 1; from < to && step <= steps; ++step)
            points.push_back(pointAt(spline, span, std::lerp(from, to, static_cast<double>(step) / steps)));
    }
    return points;
}

Nurbs splineThrough(FitPoints fit) {
    std::vector<Vec2>& points = fit.points;
    if (fit.isLoop && !points.empty())
        points.push_back(points.front());
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2)
        return {};

    // One Bézier piece from each point to the next.
    const std::vector<Vec2> tangents = tangentsAt(fit);
    Nurbs spline{3, {points.front()}, {0, 0, 0, 0}};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double third = distance(points[i - 1], points[i]) / 3;
        spline.controls.insert(spline.controls.end(), {points[i - 1] + tangents[i - 1] * third,
                                                       points[i] - tangents[i] * third, points[i]});
        spline.knots.insert(spline.knots.end(), 3, static_cast<double>(i));
    }
    spline.knots.push_back(spline.knots.back());
    return spline;
}

} // namespace throng
