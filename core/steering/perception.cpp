#include "core/steering/perception.h"

#include "core/steering/personal_space.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/steering/perception.cpp"
#include <hwy/foreach_target.h>

#include "core/steering/batches_inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// Adds in fixed point, where the order makes no difference.
class Sum {
public:
    HWY_INLINE Sum() : _total(hn::Zero(ints)) {}
    HWY_INLINE void add(Mask mask, Floats terms) {
        _total = _total + hn::ConvertTo(ints, hn::IfThenElseZero(mask, terms * all(scale)));
    }
    HWY_INLINE double total() const { return hn::GetLane(hn::SumOfLanes(ints, _total)) / scale; }

private:
    static constexpr double scale = 0x1p12;
    Ints _total;
};

/// How a batch of others stands to the observer.
struct Encounter {
    Vectors offset;
    Vectors toward;
    Floats apart;
    Floats touching; ///< The distance between centres in contact.
    Floats gap;
    Vectors velocity;
    Vectors closing;
    Vectors wish;
};

/// Each one's part in the density ahead. Over an even crowd these add up to its density.
HWY_INLINE Floats densityOf(const Encounter& other, Vectors course, Vectors ownWish) {
    constexpr double range = FieldOfView::radius;
    const Floats kernel = all(3 / (range * range)) * positive(all(1) - other.apart * all(1 / range)) *
                          positive(dot(other.toward, course));
    // Those who cross or come the other way will soon be gone: they are dodged, not queued behind.
    const Floats passing =
        hn::Min(share(all(1.5) - all(1.75) * dot(other.wish, ownWish)), dot(other.wish, other.wish));
    // Nor do people hang back from those who draw away, which is why a door passes more than a corridor.
    const Floats receding = positive(hn::Neg(dot(other.closing, course)));
    return kernel * (all(1) - all(0.85) * passing) / (all(1) + all(3.2) * receding);
}

/// The speed that keeps a distance to someone ahead. It rises without bound as they leave the lane.
HWY_INLINE Floats speedBehind(const Encounter& other, Vectors course) {
    const Floats aside = hn::Abs(cross(course, other.offset));
    const Floats inLane = share(all(1.6) * (all(1) - aside / other.touching));
    const Floats theirs = dot(other.velocity, course);
    const Floats gapSoon = positive(other.gap + all(0.15) * hn::Min(theirs, all(0)));
    const Floats clear = positive(theirs) + (all(0.18) + all(3) * gapSoon) / (inLane + all(1e-3));
    // In single file a stride needs room, however slim the body and however fast the one in front.
    const Floats inFile = positive(all(1) - aside * all(1 / 0.3));
    return hn::Min(clear, (all(0.22) + all(1.4) * positive(other.apart - all(0.3))) / (inFile + all(1e-3)));
}

HWY_INLINE Vectors crowdingFrom(const Encounter& other) {

    return times(other.toward, all(-0.6) * share(all(1) - other.gap * all(1 / personalSpace)));
}

/// Mostly sideways, to widen a near miss, and harder the sooner it comes.
HWY_INLINE Vectors anticipationOf(const Encounter& other) {
    const Floats wanted = other.touching + all(0.065);
    const Approach approach(other.offset, other.closing, wanted, 2);
    const Floats speed =
        hn::Min(positive(dot(other.closing, other.toward)), all(10)); // so that no sum overflows
    const Floats urgency = approach.intrusion * speed / (all(0.14) + positive(other.gap));
    return times(minus(times(other.toward, all(-1.8)), times(approach.miss, all(9.5) / wanted)), urgency);
}

enum Field : std::uint8_t { X, Y, Touching, VelocityX, VelocityY, WishX, WishY, FieldCount };

/// Also finds those who call, and those within a step.
const Shortlist<FieldCount>& thoseInSight(const CrowdView& view, const WallIndex& walls,
                                          const Observer& observer, const Ranges& ranges,
                                          Surroundings& found) {
    thread_local FieldOfView field;
    thread_local Shortlist<FieldCount> sighted;
    field.aim(view, walls, observer.position, observer.position, std::max(FieldOfView::radius, ranges.reach));
    sighted.clear(field);
    found.withinStep.clear();
    Floats calling = all(0);
    for (const auto& run : field.runs)
        for (std::uint32_t first = run.first; first < run.second; first += lanes) {
            const Batch batch(view, observer.slot, first, run.second);
            const Floats touching = batch.load(view.radius) + all(view.radius[observer.slot]);
            const Mask close = batch.within(touching + all(ranges.earshot));
            const Mask near = hn::Or(close, batch.within(all(FieldOfView::radius)));
            const Mask seen = batch.inSight(hn::And(near, batch.worthDodging(view)), field.screens);
            sighted.add(seen, batch.offset.x, batch.offset.y, touching, batch.load(view.velocityX),
                        batch.load(view.velocityY), batch.load(view.wishX), batch.load(view.wishY));
            calling = hn::Max(calling, hn::IfThenElseZero(hn::And(seen, close), batch.load(view.calling)));
            batch.forEachSlot(batch.within(touching + all(ranges.stepGap)), [&](std::uint32_t slot) {
                found.withinStep.push_back(view.grid.order()[slot]);
            });
        }
    found.called = !hn::AllFalse(floats, calling > all(0));
    return sighted;
}

HWY_INLINE Encounter encounterAt(const Shortlist<FieldCount>& sighted, std::uint32_t first,
                                 Vectors ownVelocity) {
    const auto load = [&](Field field) HWY_ATTR { return sighted.load(field, first); };
    const Vectors offset{load(X), load(Y)};
    const Vectors velocity{load(VelocityX), load(VelocityY)};
    const Floats apart = hn::Sqrt(dot(offset, offset)) + all(1e-6);
    return {offset,
            times(offset, all(1) / apart),
            apart,
            load(Touching),
            apart - load(Touching),
            velocity,
            minus(ownVelocity, velocity),
            {load(WishX), load(WishY)}};
}

void senseAround(const CrowdView& view, const WallIndex& walls, const Observer& observer,
                 const Ranges& ranges, Surroundings& found) {
    const auto& sighted = thoseInSight(view, walls, observer, ranges, found);
    const std::uint32_t self = observer.slot;
    const Vectors course = all(observer.course);
    const Vectors ownWish = all(Vec2{view.wishX[self], view.wishY[self]});
    Sum density, crowdingX, crowdingY, anticipationX, anticipationY;
    Floats freeSpeed = all(1e3);
    for (std::uint32_t first = 0; first < sighted.size(); first += lanes) {
        const Mask seen = sighted.presentFrom(first);
        const Encounter other =
            encounterAt(sighted, first, all(Vec2{view.velocityX[self], view.velocityY[self]}));
        // Of two whose ways run together or cross, the one that is further from the junction holds back.
        const Mask follows = dot(other.offset, other.wish) + dot(other.offset, ownWish) < all(0);
        const Floats regard = hn::IfThenElse(follows, all(0.5), all(1));
        const Mask leads = hn::AndNot(follows, hn::And(seen, dot(other.offset, course) > all(0)));
        freeSpeed = hn::Min(freeSpeed, hn::IfThenElse(leads, speedBehind(other, course), freeSpeed));
        density.add(seen, densityOf(other, course, ownWish) * regard);
        const Vectors crowding = times(crowdingFrom(other), regard);
        crowdingX.add(seen, crowding.x);
        crowdingY.add(seen, crowding.y);
        const Vectors anticipation = times(anticipationOf(other), regard);
        anticipationX.add(seen, anticipation.x);
        anticipationY.add(seen, anticipation.y);
    }
    found.densityAhead = density.total();
    found.freeSpeed = hn::GetLane(hn::MinOfLanes(floats, freeSpeed));
    found.crowding = {crowdingX.total(), crowdingY.total()};
    found.anticipation = {anticipationX.total(), anticipationY.total()};
}

void listCloseBy(const CrowdView& view, const WallIndex& walls, const Observer& observer,
                 const Ranges& ranges, std::vector<BodyIndex>& close) {
    thread_local FieldOfView field;
    field.aim(view, walls, observer.position, observer.position, ranges.reach);
    close.clear();
    for (const auto& run : field.runs)
        for (std::uint32_t first = run.first; first < run.second; first += lanes) {
            const Batch batch(view, observer.slot, first, run.second);
            const Floats earshot = batch.load(view.radius) + all(view.radius[observer.slot] + ranges.earshot);

            batch.forEachSlot(batch.inSight(batch.within(earshot), field.screens),
                              [&](std::uint32_t slot) { close.push_back(view.grid.order()[slot]); });
        }
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(senseAround);
HWY_EXPORT(listCloseBy);

void sense(const CrowdView& view, const WallIndex& walls, const Observer& observer, const Ranges& ranges,
           Surroundings& surroundings) {
    HWY_DYNAMIC_DISPATCH(senseAround)(view, walls, observer, ranges, surroundings);
}

void listClose(const CrowdView& view, const WallIndex& walls, const Observer& observer, const Ranges& ranges,
               std::vector<BodyIndex>& close) {
    HWY_DYNAMIC_DISPATCH(listCloseBy)(view, walls, observer, ranges, close);
}

} // namespace throng
#endif
