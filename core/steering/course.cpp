#include "core/steering/course.h"

#include "geometry/portable_math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/steering/course.cpp"
#include <hwy/foreach_target.h>

#include "core/steering/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// Those further behind than this have to do the dodging themselves.
constexpr double hindsight = 0.3;

/// The gap that people like to pass each other at.
constexpr double passingGap = 0.22;

/// Seeing oncomers this much further left than they are breaks every symmetry the same way.
constexpr double sideBias = 0.1;

/// Oncomers are counted in fixed point, where the order makes no difference.
constexpr double countScale = 0x1p10;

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

/// Those ahead, in a frame whose x axis is the route and in which one keeps to the right.
class Prospect {
public:
    /// The square of the distance to keep is 1 / `Tightness`. `Intrusion` is 1 less that of the present
    /// distance, in units of it.
    enum Field : std::uint8_t { X, Y, VelocityX, VelocityY, Tightness, Intrusion, FieldCount };

    std::uint32_t count = 0;
    double oncomers = 0;

    HWY_INLINE Prospect(const Sight& sight, const Outlook& outlook) : _stride(sight.capacity()) {
        thread_local std::vector<float> memory;
        if (memory.size() < FieldCount * _stride)
            memory.resize(FieldCount * _stride);
        _columns = memory.data();
        const Vectors ahead = all(outlook.route);
        const Vectors left = all(leftOf(outlook.route) * outlook.keepRight);
        Ints squarely = hn::Zero(ints);
        for (std::uint32_t first = 0; first < sight.count; first += lanes) {
            const auto load = [&](Sight::Field field)
                                  HWY_ATTR { return hn::LoadU(floats, sight.column(field) + first); };
            const Vectors offset{load(Sight::X), load(Sight::Y)};
            const Vectors velocity{load(Sight::VelocityX), load(Sight::VelocityY)};
            const Floats oncoming = positive(hn::Neg(dot({load(Sight::WishX), load(Sight::WishY)}, ahead)));
            const Vectors place{dot(offset, ahead), dot(offset, left) + all(sideBias) * oncoming};
            const Floats wanted = load(Sight::Touching) + all(passingGap);
            const Floats tightness = all(1) / (hn::Min(wanted * wanted, dot(place, place)) + all(1e-8));
            const Mask minded = hn::And(firstLanes(sight.count - first), place.x > all(-hindsight));
            const Packer packer(minded);
            const auto add = [&](Field field, Floats values)
                                 HWY_ATTR { packer.store(values, _columns + field * _stride + count); };
            add(X, place.x);
            add(Y, place.y);
            add(VelocityX, dot(velocity, ahead));
            add(VelocityY, dot(velocity, left));
            add(Tightness, tightness);
            add(Intrusion, all(1) - dot(place, place) * tightness);
            count += packer.count();
            const Floats headOn = hn::IfThenElseZero(minded, positive(all(4) * oncoming - all(3)));
            squarely = squarely + hn::ConvertTo(ints, headOn * all(countScale));
        }
        oncomers = hn::GetLane(hn::SumOfLanes(ints, squarely)) / countScale;
    }

    HWY_INLINE Floats at(Field field, std::uint32_t other) const {
        return hn::Set(floats, _columns[field * _stride + other]);
    }

private:
    std::size_t _stride;
    float* _columns;
};

/// The sum, over those ahead, of how deeply they would be intruded on, over 0.67 plus the square of the time
/// until then. That time is kept as a fraction, so that each of them costs one division and not three.
HWY_INLINE Floats dangerOf(Vectors velocity, const Prospect& prospect, double horizon) {
    Floats danger = all(0);
    for (std::uint32_t other = 0; other < prospect.count; ++other) {
        const auto field = [&](Prospect::Field which) HWY_ATTR { return prospect.at(which, other); };
        const Vectors closing = minus(velocity, {field(Prospect::VelocityX), field(Prospect::VelocityY)});
        const Floats nearing = dot({field(Prospect::X), field(Prospect::Y)}, closing);
        const Floats per = dot(closing, closing) + all(1e-4);
        const Floats time = hn::Min(positive(nearing), per * all(horizon));
        const Floats intrusion = positive(field(Prospect::Intrusion) * per +
                                          time * (nearing + nearing - time) * field(Prospect::Tightness));
        danger = danger + intrusion * per / (all(0.67) * per * per + time * time);
    }
    return danger;
}

HWY_INLINE Floats scrapingOf(Vectors ray, const Sight& sight, const Outlook& outlook) {
    Floats scraping = all(0);
    for (const Segment& wall : sight.screens) {
        const Vec2 nearest = nearestPoint(wall, {});
        const double clear = length(nearest) - outlook.radius - 0.05;
        if (clear >= 1)
            continue;
        const Vec2 toward = unit(
            {throng::dot(outlook.route, nearest), throng::cross(outlook.route, nearest) * outlook.keepRight});
        // The route's own direction is always harmless, and so is any that stays clear for a metre.
        scraping = scraping + positive(dot(ray, all(toward)) - all(std::max({0.0, toward.x, clear})));
    }
    return scraping;
}

/// In units of the progress that walking straight makes.
HWY_INLINE Floats costOf(Vectors ray, const Sight& sight, const Prospect& prospect, const Outlook& outlook) {
    const Vec2 present{throng::dot(outlook.route, outlook.present),
                       throng::cross(outlook.route, outlook.present) * outlook.keepRight};
    const Floats wrongSide = ray.y * all(std::min(0.22 * prospect.oncomers, 0.38));
    return all(0.38) * dangerOf(times(ray, all(outlook.speed)), prospect, outlook.horizon) +
           all(0.7) * scrapingOf(ray, sight, outlook) + wrongSide - ray.x - all(0.3) * dot(ray, all(present));
}

double chooseFromFan(const Sight& sight, const Outlook& outlook) {
    static const Fan fanX = fanOf(&Vec2::x);
    static const Fan fanY = fanOf(&Vec2::y);
    const Prospect prospect(sight, outlook);
    if (prospect.count == 0)
        return 0;
    Fan costs;
    Floats least = all(infinity);
    for (std::size_t first = 0; first < fanSize; first += lanes) {
        const Vectors rays{hn::LoadU(floats, &fanX[first]), hn::LoadU(floats, &fanY[first])};
        const Floats cost = costOf(rays, sight, prospect, outlook);
        hn::StoreU(cost, floats, &costs[first]);
        least = hn::Min(least, cost);
    }
    least = hn::MinOfLanes(floats, least);
    std::size_t best = fanSize / 2;
    for (std::size_t end = fanSize; end > 0; end -= lanes)
        if (const auto lane = hn::FindFirstTrue(floats, hn::LoadU(floats, &costs[end - lanes]) == least);
            lane >= 0)
            best = end - lanes + lane;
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

double chooseDeviation(const Sight& sight, const Outlook& outlook) {
    return HWY_DYNAMIC_DISPATCH(chooseFromFan)(sight, outlook);
}

} // namespace throng
#endif
