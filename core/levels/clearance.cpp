#include "core/levels/clearance.h"

#include "geometry/boolean.h"

#include <fmt/format.h>

namespace throng {
namespace {

/// Heights that differ by less than this are the same.
constexpr double flush = 0.005;

/// A corner, and how far it is above the level in question.
struct Raised {
    Vec2 point;
    double above;
};

/// The part of a convex shape that is from `low` to `high` above the level. Empty if there is none.
Ring partBetween(std::vector<Raised> corners, double low, double high) {
    for (const auto& [limit, sign] : {std::pair(low, 1.0), std::pair(high, -1.0)}) {
        std::vector<Raised> kept;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Raised& from = corners[i];
            const Raised& to = corners[(i + 1) % corners.size()];
            const bool isKept = sign * (from.above - limit) >= 0;
            if (isKept)
                kept.push_back(from);
            if (isKept != (sign * (to.above - limit) >= 0))
                kept.push_back(
                    {lerp(from.point, to.point, (limit - from.above) / (to.above - from.above)), limit});
        }
        corners = std::move(kept);
    }
    Ring ring;
    for (const Raised& corner : corners)
        ring.push_back(corner.point);
    return ring.size() > 2 && std::abs(signedArea(ring)) > 1e-9 ? ring : Ring{};
}

/// Where `upper` lies on `lower` or less than the headroom above it. It must have an area.
std::vector<Polygon> lowCeilingOf(const Storey& lower, const Storey& upper, double least) {
    const auto raised = [&](Vec2 point) {
        return Raised{point, upper.heightAt(point) - lower.heightAt(point)};
    };
    if (lower.relief.isFlat() && upper.relief.isFlat()) {
        const double gap = upper.elevation - lower.elevation;
        return gap >= least && gap < headroom - flush ? std::vector{*upper.area} : std::vector<Polygon>();
    }
    constexpr int cells = 48;
    const Box bounds = boundsOf(upper.area->outline);
    const auto at = [&](int column, int row) {
        return raised(bounds.low + Vec2{bounds.size().x * column, bounds.size().y * row} / cells);
    };
    std::vector<Polygon> parts;
    for (int row = 0; row < cells; ++row)
        for (int column = 0; column < cells; ++column)
            if (Ring part = partBetween(
                    {at(column, row), at(column + 1, row), at(column + 1, row + 1), at(column, row + 1)},
                    least, headroom - flush);
                !part.empty())
                parts.push_back({std::move(part)});
    return parts.empty() ? parts : clipped(parts, *upper.area);
}

/// A dais or a landing is solid underneath as a matter of course. A whole storey is not meant to be.
bool looksLikeMistake(const Storey& lower, const Storey& upper, std::span<const Polygon> ceiling) {
    double lost = 0;
    for (const Polygon& part : lower.area ? clipped(ceiling, *lower.area) : merged(ceiling))
        lost += areaOf(part);
    const bool slopes = !lower.relief.isFlat() || !upper.relief.isFlat();
    const double gap = upper.elevation - lower.elevation;
    return (lower.area && lost > 0.75 * areaOf(*lower.area)) ||
           (!slopes && lost > 25 && (gap > 1.2 || gap < flush));
}

Problem tooClose(const Storey& lower, const Storey& upper) {
    return {.kind = Problem::Kind::BadShape,
            .message =
                fmt::format("the levels \"{}\" and \"{}\" are too close to stand between: they are {:.2f} m "
                            "apart where they overlap, and people need {} m",
                            lower.name, upper.name, std::abs(upper.elevation - lower.elevation), headroom),
            .actor = upper.id,
            .level = upper.id};
}

} // namespace

void cutAround(const Linkway& link, std::span<Storey> storeys) {
    const std::span<const Rung> rungs = link.shape.rungs();
    const bool rises = link.shape.rise() > 0;
    for (PatchIndex level = 0; level < storeys.size(); ++level) {
        Storey& storey = storeys[level];
        const auto raised = [&](Vec2 point, double z) { return Raised{point, z - storey.heightAt(point)}; };
        for (std::size_t i = 1; i < rungs.size(); ++i) {
            const Rung& before = rungs[i - 1];
            const Rung& after = rungs[i];
            const std::vector stretch{raised(before.edge.from, before.fromZ),
                                      raised(before.edge.to, before.toZ), raised(after.edge.to, after.toZ),
                                      raised(after.edge.from, after.fromZ)};
            // The stretch that arrives at the upper level is open for all of its length.
            const bool arrives = !storey.isSurveyed && level == link.levels[rises ? 1 : 0] &&
                                 i == (rises ? rungs.size() - 1 : 1);
            const bool sinks = std::ranges::min(stretch, {}, &Raised::above).above < -flush;
            if (Ring part = partBetween(stretch, arrives ? -infinity : flush - headroom, headroom - flush);
                !part.empty())
                (sinks ? storey.wells : storey.solids).push_back({std::move(part)});
        }
    }
}

void cutUnderStoreys(std::span<Storey> storeys, std::vector<Problem>& faults) {
    for (Storey& lower : storeys)
        for (const Storey& upper : storeys) {
            // Of two at one height, the later lies on the earlier.
            const double least = &upper > &lower ? 0 : 1e-9;
            const double gap = upper.elevation - lower.elevation;
            if (&upper == &lower || (upper.isSurveyed && lower.isSurveyed))
                continue;
            if (!upper.area) {
                if (gap >= least && gap < headroom - flush && (!lower.area || gap > 0))
                    faults.push_back(tooClose(lower, upper));
                continue;
            }
            if (lower.area && !boundsOf(lower.area->outline).overlaps(boundsOf(upper.area->outline)))
                continue;
            const std::vector<Polygon> ceiling = lowCeilingOf(lower, upper, least);
            if (!ceiling.empty() && looksLikeMistake(lower, upper, ceiling))
                faults.push_back(tooClose(lower, upper));
            lower.solids.insert(lower.solids.end(), ceiling.begin(), ceiling.end());
        }
}

} // namespace throng
