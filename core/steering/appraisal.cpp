#include "core/steering/appraisal.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/steering/appraisal.cpp"
#include <hwy/foreach_target.h>

#include "core/steering/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

constexpr double densityRange = 2;

/// The density and the flow are summed in fixed point, where the order makes no difference.
constexpr double densityScale = 0x1p12;

/// Someone whose `remoteness` is above this is not worth watching.
constexpr double mostRemote = 0.6;

/// A vector of those in sight.
struct Others {
    Vectors offset, velocity, closing, wish;
    Floats touching;
    Floats apart;

    static HWY_INLINE Others of(const Sight& sight, std::uint32_t first, Vectors ownVelocity) {
        const auto load = [&](Sight::Field field)
                              HWY_ATTR { return hn::LoadU(floats, sight.column(field) + first); };
        const Vectors offset{load(Sight::X), load(Sight::Y)};
        const Vectors velocity{load(Sight::VelocityX), load(Sight::VelocityY)};
        return {.offset = offset,
                .velocity = velocity,
                .closing = minus(ownVelocity, velocity),
                .wish = {load(Sight::WishX), load(Sight::WishY)},
                .touching = load(Sight::Touching),
                .apart = hn::Sqrt(dot(offset, offset)) + all(1e-6)};
    }
};

/// Each one's part in the density ahead. Over an even crowd these add up to its density.
HWY_INLINE Floats densityOf(const Others& other, Vectors course, Vectors ownWish) {
    const Floats kernel = all(3 / squared(densityRange)) *
                          positive(all(1) - other.apart * all(1 / densityRange)) *
                          positive(dot(other.offset, course));
    // Those who cross or come the other way will soon be gone: they are dodged, not queued behind.
    const Floats passing =
        hn::Min(share(all(1.5) - all(1.75) * dot(other.wish, ownWish)), dot(other.wish, other.wish));
    return kernel * (all(1) - all(0.85) * passing) / other.apart;
}

/// In metres: by how much they will be missed or are out of the lane, and a little of how far off they are.
HWY_INLINE Floats remotenessOf(const Others& other, Vectors course) {
    const Vectors miss = closestApproach(other.offset, other.closing, 2);
    const Floats aside =
        hn::IfThenElse(dot(other.offset, course) > all(0), hn::Abs(cross(course, other.offset)), other.apart);
    return positive(hn::Min(hn::Sqrt(dot(miss, miss)), aside) - other.touching) +
           all(0.3) * (other.apart - other.touching);
}

/// Those worth watching, in the order of the sight.
struct Candidates {
    std::uint32_t count = 0;
    float* remoteness;
    float* touching; ///< As `Watch` has it.
    float* bodies;

    explicit Candidates(const Sight& sight) {
        thread_local std::vector<float> memory;
        if (memory.size() < 3 * sight.capacity())
            memory.resize(3 * sight.capacity());
        remoteness = memory.data();
        touching = remoteness + sight.capacity();
        bodies = touching + sight.capacity();
    }

    HWY_INLINE void add(Packer chosen, Floats theirRemoteness, Floats theirTouching, Floats theirBodies) {
        chosen.store(theirRemoteness, remoteness + count);
        chosen.store(theirTouching, touching + count);
        chosen.store(theirBodies, bodies + count);
        count += chosen.count();
    }

    /// Keeps those than whom fewer than a full watch are less remote. Counting has no branch to mispredict.
    HWY_INLINE void thinOut() {
        std::uint32_t kept = 0;
        for (std::uint32_t first = 0; first < count; first += lanes) {
            const Floats own = hn::LoadU(floats, remoteness + first);
            Ints rank = hn::Zero(ints);
            for (std::uint32_t other = 0; other < count; ++other)
                rank = rank - hn::VecFromMask(ints, hn::RebindMask(ints, all(remoteness[other]) < own));
            const Mask near = hn::RebindMask(floats, rank < hn::Set(ints, Watch::size));
            const Packer chosen(hn::And(firstLanes(count - first), near));
            chosen.store(hn::LoadU(floats, touching + first), touching + kept);
            chosen.store(hn::LoadU(floats, bodies + first), bodies + kept);
            kept += chosen.count();
        }
        count = kept;
    }

    HWY_INLINE void copyTo(Watch& watch) const {
        constexpr hn::CappedTag<float, Watch::size> few;
        for (std::size_t first = 0; first < Watch::size; first += hn::Lanes(few)) {
            const auto listed =
                hn::FirstN(few, std::min(count - std::min<std::size_t>(count, first), hn::Lanes(few)));
            hn::StoreU(hn::IfThenElseZero(listed, hn::LoadU(few, touching + first)), few,
                       &watch.touching[first]);
            constexpr hn::RebindToUnsigned<hn::CappedTag<float, Watch::size>> indices;
            hn::StoreU(hn::BitCast(indices, hn::IfThenElseZero(listed, hn::LoadU(few, bodies + first))),
                       indices, &watch.bodies[first]);
        }
    }
};

CrowdAhead appraiseSight(const Sight& sight, const Walker& walker, Watch& watch) {
    const Vectors course = all(walker.course);
    const Vectors ownWish = all(walker.wish);
    Candidates candidates(sight);
    Ints density = hn::Zero(ints);
    Ints flow = hn::Zero(ints);
    for (std::uint32_t first = 0; first < sight.count; first += lanes) {
        const Mask seen = firstLanes(sight.count - first);
        const Others other = Others::of(sight, first, all(walker.velocity));
        // Of two whose ways run together or cross, the one that is further from the junction holds back.
        const Mask follows = dot(other.offset, plus(other.wish, ownWish)) < all(0);
        const Floats regard = hn::IfThenElse(follows, all(0.5 * densityScale), all(densityScale));
        const Floats part = hn::IfThenElseZero(seen, densityOf(other, course, ownWish) * regard);
        density = density + hn::ConvertTo(ints, part);
        flow = flow + hn::ConvertTo(ints, hn::IfThenElseZero(seen, part * dot(other.velocity, course)));
        const Floats remoteness = remotenessOf(other, course);
        candidates.add(Packer(hn::And(seen, remoteness < all(mostRemote))), remoteness,
                       hn::IfThenElse(follows, hn::Neg(other.touching), other.touching),
                       hn::LoadU(floats, sight.column(Sight::Body) + first));
    }
    if (candidates.count > Watch::size)
        candidates.thinOut();
    candidates.copyTo(watch);
    return {hn::GetLane(hn::SumOfLanes(ints, density)) / densityScale,
            hn::GetLane(hn::SumOfLanes(ints, flow)) / densityScale};
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(appraiseSight);

CrowdAhead appraise(const Sight& sight, const Walker& walker, Watch& watch) {
    return HWY_DYNAMIC_DISPATCH(appraiseSight)(sight, walker, watch);
}

} // namespace throng
#endif
