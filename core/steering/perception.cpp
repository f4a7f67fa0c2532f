#include "core/steering/perception.h"

#include "core/steering/tune.h"
#include "geometry/portable_math.h"

#include <array>

// Scalable vectors have no operators, and would gain nothing on runs this short.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/steering/perception.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, CrowdView::padding> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Mask = hn::Mask<decltype(floats)>;
constexpr std::size_t lanes = hn::MaxLanes(floats);

constexpr double range = WallIndex::quickReach;

HWY_INLINE Floats all(double value) {
    return hn::Set(floats, static_cast<float>(value));
}
HWY_INLINE Floats positive(Floats value) {
    return hn::Max(value, all(0));
}
HWY_INLINE Floats load(const std::vector<float>& field, std::size_t slot) {
    return hn::LoadU(floats, &field[slot]);
}

struct Vectors {
    Floats x, y;
};

HWY_INLINE Vectors all(Vec2 value) {
    return {all(value.x), all(value.y)};
}
HWY_INLINE Vectors minus(Vectors a, Vectors b) {
    return {a.x - b.x, a.y - b.y};
}
HWY_INLINE Vectors times(Vectors a, Floats factor) {
    return {a.x * factor, a.y * factor};
}
HWY_INLINE Floats dot(Vectors a, Vectors b) {
    return a.x * b.x + a.y * b.y;
}
HWY_INLINE Floats cross(Vectors a, Vectors b) {
    return a.x * b.y - a.y * b.x;
}

/// Adds in fixed point, where the order makes no difference.
class Sum {
public:
    HWY_INLINE Sum() : _total(hn::Zero(ints)) {}
    HWY_INLINE void add(Mask mask, Floats terms) {
        _total = _total + hn::ConvertTo(ints, hn::IfThenElseZero(mask, terms * all(scale)));
    }
    HWY_INLINE double total() const { return hn::GetLane(hn::SumOfLanes(ints, _total)) / scale; }

private:
    static constexpr double scale = 0x1p14;
    Ints _total;
};

/// A vector's worth of others, as one observer has them.
struct Batch {
    std::uint32_t first;
    Mask present;
    Vectors offset;
};

HWY_INLINE Batch batchAt(const CrowdView& view, std::uint32_t self, std::uint32_t first, std::uint32_t end) {
    const Ints x = hn::LoadU(ints, &view.x[first]) - hn::Set(ints, view.x[self]);
    const Ints y = hn::LoadU(ints, &view.y[first]) - hn::Set(ints, view.y[self]);
    const auto others = hn::Iota(ints, 0) != hn::Set(ints, static_cast<std::int32_t>(self - first));
    return {first,
            hn::And(hn::FirstN(floats, std::min<std::size_t>(end - first, lanes)),
                    hn::RebindMask(floats, others)),
            times({hn::ConvertTo(floats, x), hn::ConvertTo(floats, y)}, all(CrowdView::resolution))};
}

/// The walls about `centre` that face the eye, measured from the eye.
const std::vector<Segment>& screensAround(const WallIndex& index, Vec2 centre, Vec2 eye) {
    thread_local std::vector<Segment> screens;
    screens.clear();
    index.forEachWithin(centre, range, [&](WallIndex::Id id, Vec2) {
        if (const Segment& wall = index.walls()[id]; sideOf(wall.from, wall.to, eye) > 0)
            screens.push_back({wall.from - eye, wall.to - eye});
    });
    return screens;
}

HWY_INLINE Mask inSight(Mask mask, Vectors offset, const std::vector<Segment>& screens) {
    for (const Segment& wall : screens) {
        const Mask between =
            hn::And(cross(all(wall.from), offset) >= all(0), cross(all(wall.to), offset) <= all(0));
        const Mask beyond = cross(all(wall.to - wall.from), minus(offset, all(wall.from))) < all(0);
        mask = hn::AndNot(hn::And(between, beyond), mask);
    }
    return mask;
}

template <class Visit>
HWY_INLINE void forEachSlot(Mask mask, std::uint32_t first, Visit visit) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(floats, mask, bytes);
    for (unsigned bits = bytes[0] | bytes[1] << 8U; bits != 0; bits &= bits - 1)
        visit(first + __builtin_ctz(bits));
}

using Run = std::pair<std::uint32_t, std::uint32_t>;

const std::vector<Run>& runsAround(const CrowdView& view, Vec2 centre, double reach) {
    thread_local std::vector<Run> runs;
    runs.clear();
    view.grid.forEachRun(boxAround(centre, reach),
                         [&](std::uint32_t first, std::uint32_t end) { runs.emplace_back(first, end); });
    return runs;
}

/// The closest that two bodies will come if neither changes velocity.
struct Approach {
    Floats time;
    Vectors miss;
    Floats intrusion; ///< 0 if they stay as far apart as wanted, or as they are now; 1 if they meet squarely.
};

HWY_INLINE Approach approachOf(Vectors offset, Vectors closing, Floats wantedSquared, double horizon) {
    const Floats time =
        hn::Min(positive(dot(offset, closing)) / (dot(closing, closing) + all(1e-4)), all(horizon));
    const Vectors miss = minus(offset, times(closing, time));
    const Floats keep = hn::Min(wantedSquared, dot(offset, offset)) + all(1e-8);
    return {time, miss, positive(all(1) - dot(miss, miss) / keep)};
}

void senseAll(const CrowdView& view, const WallIndex& walls, const Observer& observer, double closeGap,
              double reach, Surroundings& found) {
    const std::uint32_t self = observer.slot;
    const auto& screens = screensAround(walls, observer.position, observer.position);
    const Vectors course = all(observer.course);
 const Vectors ownWish = all(Vec2{view.wishX[self], view.wishY[self]});
    const Vectors velocity = all(Vec2{view.velocityX[self], view.velocityY[self]});
    Sum density, crowdingX, crowdingY, anticipationX, anticipationY;
    Floats freeSpeed = all(1e3);
    found.withinReach.clear();
    found.close.clear();
    for (const Run& run : runsAround(view, observer.position, std::max(range, reach)))
        for (std::uint32_t first = run.first; first < run.second; first += lanes) {
            const Batch batch = batchAt(view, self, first, run.second);
            const Floats apart = hn::Sqrt(dot(batch.offset, batch.offset)) + all(1e-6);
            const Floats touching = load(view.radius, first) + all(view.radius[self]);
            const Floats gap = apart - touching;
            const Mask close = hn::And(batch.present, hn::And(gap < all(closeGap), apart < all(reach)));
            const Mask seen =
                inSight(hn::Or(close, hn::And(batch.present, apart < all(range))), batch.offset, screens);
            forEachSlot(close, first,
                        [&](std::uint32_t slot) { found.withinReach.push_back(view.grid.order()[slot]); });
            forEachSlot(hn::And(close, seen), first,
                        [&](std::uint32_t slot) { found.close.push_back(view.grid.order()[slot]); });

            const Vectors toward = times(batch.offset, all(1) / apart);
            const Floats ahead = dot(toward, course);
            const Vectors theirs{load(view.velocityX, first), load(view.velocityY, first)};
            const Vectors wish{load(view.wishX, first), load(view.wishY, first)};
            const Floats along = dot(wish, ownWish);
            const Mask follows = dot(batch.offset, wish) + dot(batch.offset, ownWish) < all(0);
            const Floats regard = hn::IfThenElse(follows, all(TUNE(FOLLOW, 0.38)), all(1));
            const Floats stream = all(1) - all(TUNE(CROSSW, 0.85)) * hn::Min(hn::Min(positive(all(TUNE(ALONG, 0.8)) - along) * all(TUNE(ALONGS, 1.2)), dot(wish, wish)), all(1));
            density.add(seen,
                        all(3 / (range * range)) * positive(all(1) - apart * all(1 / range)) *
                            positive(ahead) * regard * stream /
                            (all(1) + all(TUNE(RECEDE, 2.11)) * positive(dot(minus(theirs, velocity), course))));

            const Floats squeeze =
                hn::Min(positive(all(1) - gap * all(1 / TUNE(SPACE, 0.123))), all(1)) * regard;
            crowdingX.add(seen, hn::Neg(toward.x) * squeeze);
            crowdingY.add(seen, hn::Neg(toward.y) * squeeze);

            const Floats wanted = touching + all(TUNE(AMARGIN, 0.0596));
            const Vectors closing = minus(velocity, theirs);
            const Approach approach = approachOf(batch.offset, closing, wanted * wanted, 2);
            const Floats urgency = approach.intrusion * regard * positive(dot(closing, toward)) /
                                   (all(TUNE(ASOFT, 0.141)) + positive(gap));
            const Floats sideways = all(TUNE(ASIDE, 3.19)) / wanted;
            anticipationX.add(seen, hn::Neg(toward.x * all(TUNE(ABRAKE, 0.189)) + approach.miss.x * sideways) *
                                        urgency);
            anticipationY.add(seen, hn::Neg(toward.y * all(TUNE(ABRAKE, 0.189)) + approach.miss.y * sideways) *
                                        urgency);

            const Floats inLane = positive(all(1) - hn::Abs(cross(course, batch.offset)) / touching);
            const Floats inFile =
                positive(all(1) - hn::Abs(cross(course, batch.offset)) * all(1 / TUNE(FILEW, 0.444)));
            const Floats filed = (positive(apart - all(0.3)) * all(TUNE(FILEH, 3.4)) + all(TUNE(FILEC, 0.1))) /
                                 (inFile + all(1e-3));
            const Floats allowed = positive(dot(theirs, course)) +
                                   (positive(gap) * all(TUNE(HEADWAY, 2.92)) + all(TUNE(CREEP, 0.0959))) /
                                       (hn::Min(inLane * all(TUNE(LANE, 1.44)), all(1)) + all(1e-3));
            freeSpeed = hn::Min(freeSpeed, hn::IfThenElse(hn::AndNot(follows, hn::And(seen, ahead > all(0))),
                                                          hn::Min(allowed, filed), freeSpeed));
        }
    found.densityAhead = density.total();
    found.freeSpeed = hn::GetLane(hn::MinOfLanes(floats, freeSpeed));
    found.crowding = {crowdingX.total(), crowdingY.total()};
    found.anticipation = {anticipationX.total(), anticipationY.total()};
}

/// Someone ahead, in a frame whose x axis is the observer's course.
struct Other {
    Vec2 offset;
    Vec2 velocity;
    double wanted; ///< The distance between centres to keep.
};

constexpr int fanSize = 16;
constexpr double fanStep = 0.16;
constexpr double fanAngle(double ray) {
    return (ray - fanSize / 2.0) * fanStep;
}

struct Fan {
    std::array<float, fanSize> x, y;

    Fan() {
        for (int ray = 0; ray < fanSize; ++ray) {
            x[ray] = static_cast<float>(directionAt(fanAngle(ray)).x);
            y[ray] = static_cast<float>(directionAt(fanAngle(ray)).y);
        }
    }
};

double chooseFromFan(const CrowdView& view, const WallIndex& walls, const Observer& observer,
                     const Outlook& outlook) {
    static const Fan fan;
    const std::uint32_t self = observer.slot;
    const Vec2 toLocal{observer.course.x, -observer.course.y * outlook.keepRight};
    const auto local = [&](double x, double y) { return rotated({x, y * outlook.keepRight}, toLocal); };

    // The field of view is a disk that just holds the observer.
    const Vec2 focus = observer.course * TUNE(FOCUS, 1.5);
    const auto& screens = screensAround(walls, observer.position + focus, observer.position);
    thread_local std::vector<Other> others;
    others.clear();
    double oncomers = 0;
    for (const Run& run : runsAround(view, observer.position + focus, range))
        for (std::uint32_t first = run.first; first < run.second; first += lanes) {
            const Batch batch = batchAt(view, self, first, run.second);
            const Vectors fromFocus = minus(batch.offset, all(focus));
            const Mask seen = inSight(hn::And(batch.present, dot(fromFocus, fromFocus) < all(range * range)),
                                      batch.offset, screens);
            float x[lanes];
            float y[lanes];
            hn::StoreU(batch.offset.x, floats, x);
            hn::StoreU(batch.offset.y, floats, y);
            forEachSlot(seen, first, [&](std::uint32_t slot) {
                const Vec2 wish = local(view.wishX[slot], view.wishY[slot]);
                
                const double oncoming = std::max(0.0, -wish.x);
                const Vec2 offset = local(x[slot - first], y[slot - first]);
                oncomers += oncoming;
                // Seeing oncomers a little further left than they are breaks every symmetry the same way.
                others.push_back({offset + Vec2{0, TUNE(SHIFT, 0.0882) * oncoming},
                                  local(view.velocityX[slot], view.velocityY[slot]),
                                  view.radius[self] + view.radius[slot] + TUNE(MARGIN, 0.199)});
            });
        }
    if (others.empty())
        return 0;

    const Vec2 present = directionAt(outlook.deviation * outlook.keepRight);
    std::array<float, fanSize> costs{};
    for (std::size_t first = 0; first < fanSize; first += lanes) {
        const Vectors ray{hn::LoadU(floats, &fan.x[first]), hn::LoadU(floats, &fan.y[first])};
        const Vectors velocity = times(ray, all(outlook.speed));
        Floats danger = all(0);
        for (const Other& other : others) {
            const Approach approach = approachOf(all(other.offset), minus(velocity, all(other.velocity)),
                                                 all(squared(other.wanted)), outlook.horizon);
            danger = danger + approach.intrusion /
                                  (all(TUNE(TSOFT, 0.654)) + approach.time * approach.time);
        }
        Floats cost = danger * all(TUNE(DANGER, 0.473)) - ray.x -
                      dot(ray, all(present)) * all(TUNE(HYST, 0.283)) +
                      ray.y * all(std::min<double>(TUNE(VEER, 0.0312) * oncomers, TUNE(VEERMAX, 0.29)));
        for (const Segment& wall : screens) {
            const Vec2 nearest = nearestPoint(wall, {});
            const Vec2 normal = unit(local(nearest.x, nearest.y));
            const double harmless =
                std::max(normal.x, (length(nearest) - view.radius[self] - 0.05) / TUNE(WALLLOOK, 1));
            cost = cost +
                   positive(dot(ray, all(normal)) - all(std::max(0.0, harmless))) * all(TUNE(WALLCOST, 2.34));
        }
        hn::StoreU(cost, floats, &costs[first]);
    }
    const auto best = static_cast<int>(std::min_element(costs.begin(), costs.end()) - costs.begin());
    double between = 0;
    if (best > 0 && best + 1 < fanSize) { // the bottom of the parabola through the best three
        const double bend = costs[best - 1] - 2.0 * costs[best] + costs[best + 1];
        between = bend > 0 ? (costs[best - 1] - costs[best + 1]) / (2 * bend) : 0;
    }
    return fanAngle(best + between) * outlook.keepRight;
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(senseAll);
HWY_EXPORT(chooseFromFan);

void sense(const CrowdView& view, const WallIndex& walls, const Observer& observer, double gap, double range,
           Surroundings& surroundings) {
    HWY_DYNAMIC_DISPATCH(senseAll)(view, walls, observer, gap, range, surroundings);
}

double chooseDeviation(const CrowdView& view, const WallIndex& walls, const Observer& observer,
                       const Outlook& outlook) {
    return HWY_DYNAMIC_DISPATCH(chooseFromFan)(view, walls, observer, outlook);
}

} // namespace throng
#endif
