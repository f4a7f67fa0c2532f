#include "core/steering/course.h"

#include "geometry/portable_math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/steering/course.cpp"
#include <hwy/foreach_target.h>

#include "core/steering/batches_inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// The field of view is a disk about a point this far ahead, which still holds the observer.
constexpr double focusAhead = 1.5;

/// The gap that people like to pass each other at.
constexpr double passingGap = 0.22;

/// Seeing oncomers this much further left than they are breaks every symmetry the same way.
constexpr double sideBias = 0.1;

constexpr std::size_t fanSize = 16;
using Fan = std::array<float, fanSize>;

constexpr double angleOfRay(double ray) {
    return (ray - fanSize / 2.0) * 0.16;
}

Fan fanOf(double Vec2::*axis) {
    Fan fan{};
    for (std::size_t ray = 0; ray < fanSize; ++ray)
        fan[ray] = static_cast<float>(directionAt(angleOfRay(static_cast<double>(ray))).*axis);
    return fan;
}

/// What lies ahead, in a frame whose x axis is the course and in which one keeps to the right.
struct Prospect {
    /// `Wanted` is the distance between centres to keep.
    enum Field : std::uint8_t { X, Y, VelocityX, VelocityY, Wanted, Oncoming, FieldCount };

    struct Wall {
        Vec2 toward;
        double harmless; ///< The share of a step that may go toward it.
    };

    Shortlist<FieldCount> others;
    std::vector<Wall> walls;
};

void lookAhead(const CrowdView& view, const WallIndex& walls, const Observer& observer, double keepRight,
               Prospect& prospect) {
    const Vec2 focus = observer.course * focusAhead;
    const Vec2 left = leftOf(observer.course) * keepRight;
    thread_local FieldOfView field;
    field.aim(view, walls, observer.position, observer.position + focus);
    prospect.others.clear(field);
    for (const auto& run : field.runs)
        for (std::uint32_t first = run.first; first < run.second; first += lanes) {
            const Batch batch(view, observer.slot, first, run.second);
            const Vectors fromFocus = minus(batch.offset, all(focus));
            const Mask inField =
                hn::And(batch.present, dot(fromFocus, fromFocus) < all(squared(FieldOfView::radius)));
            const Vectors velocity{batch.load(view.velocityX), batch.load(view.velocityY)};
            const Floats oncoming =
                positive(dot({batch.load(view.wishX), batch.load(view.wishY)}, all(-observer.course)));
            prospect.others.add(batch.inSight(hn::And(inField, batch.worthDodging(view)), field.screens),
                                dot(batch.offset, all(observer.course)),
                                dot(batch.offset, all(left)) + all(sideBias) * oncoming,
                                dot(velocity, all(observer.course)), dot(velocity, all(left)),
                                batch.load(view.radius) + all(view.radius[observer.slot] + passingGap),
                                oncoming);
        }
    prospect.walls.clear();
    for (const Segment& wall : field.screens) {
        const Vec2 nearest = nearestPoint(wall, {});
        const Vec2 toward = unit({throng::dot(observer.course, nearest), throng::dot(left, nearest)});
        // The route's own direction is always harmless, and so is any that stays clear for a metre.
        prospect.walls.push_back(
            {toward, std::max({0.0, toward.x, length(nearest) - view.radius[observer.slot] - 0.05})});
    }
}

/// In units of the progress that walking straight makes.
HWY_INLINE Floats costOf(Vectors ray, const Prospect& prospect, const Outlook& outlook, Vec2 present) {
    const Vectors velocity = times(ray, all(outlook.speed));
    Floats danger = all(0);
    float oncomers = 0;
    for (std::uint32_t other = 0; other < prospect.others.size(); ++other) {
        const auto field = [&](Prospect::Field which)
                               HWY_ATTR { return hn::Set(floats, prospect.others.at(which, other)); };
        const Vectors closing = minus(velocity, {field(Prospect::VelocityX), field(Prospect::VelocityY)});
        const Approach approach({field(Prospect::X), field(Prospect::Y)}, closing, field(Prospect::Wanted),
                                outlook.horizon);
        oncomers += std::max(0.0F, 4 * prospect.others.at(Prospect::Oncoming, other) - 3); // squarely so
        danger = danger + approach.intrusion / (all(0.67) + approach.time * approach.time);
    }
    Floats scraping = all(0);
    for (const Prospect::Wall& wall : prospect.walls)
        scraping = scraping + positive(dot(ray, all(wall.toward)) - all(wall.harmless));
    const Floats steadiness = dot(ray, all(present));
    const Floats wrongSide = ray.y * all(std::min(0.09 * oncomers, 0.38));
    return all(0.38) * danger + all(0.7) * scraping + wrongSide - ray.x - all(0.3) * steadiness;
}

double chooseFromFan(const CrowdView& view, const WallIndex& walls, const Observer& observer,
                     const Outlook& outlook) {
    static const Fan fanX = fanOf(&Vec2::x);
    static const Fan fanY = fanOf(&Vec2::y);
    thread_local Prospect prospect;
    lookAhead(view, walls, observer, outlook.keepRight, prospect);
    if (prospect.others.size() == 0)
        return 0;
    const Vec2 present{throng::dot(observer.course, outlook.present),
                       throng::cross(observer.course, outlook.present) * outlook.keepRight};
    Fan costs{};
    for (std::size_t first = 0; first < fanSize; first += lanes) {
        const Vectors rays{hn::LoadU(floats, &fanX[first]), hn::LoadU(floats, &fanY[first])};
        hn::StoreU(costOf(rays, prospect, outlook, present), floats, &costs[first]);
    }
    const auto best = static_cast<std::size_t>(std::min_element(costs.begin(), costs.end()) - costs.begin());
    double between = 0;
    if (best > 0 && best + 1 < fanSize) { // the bottom of the parabola through the best three
        const double bend = costs[best - 1] - 2.0 * costs[best] + costs[best + 1];
        between = bend > 0 ? (costs[best - 1] - costs[best + 1]) / (2 * bend) : 0;
    }
    return angleOfRay(static_cast<double>(best) + between) * outlook.keepRight;
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(chooseFromFan);

double chooseDeviation(const CrowdView& view, const WallIndex& walls, const Observer& observer,
                       const Outlook& outlook) {
    return HWY_DYNAMIC_DISPATCH(chooseFromFan)(view, walls, observer, outlook);
}

} // namespace throng
#endif
