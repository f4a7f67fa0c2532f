#include "core/steering/posture.h"

#include "geometry/portable_math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/steering/posture.cpp"
#include <hwy/foreach_target.h>

#include "core/steering/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// `heading` after it has closed `part` of its angle to `wanted`, by no more than the slope `steepest`.
HWY_INLINE Vectors turnedToward(Vectors heading, Vectors wanted, Floats part, Floats steepest) {
    const Floats left = cross(heading, wanted);
    const Floats steepness = (part * hn::Abs(left) + all(1e-14)) / hn::Max(dot(heading, wanted), all(1e-20));
    const Floats slope = hn::Min(steepness, steepest);
    const Vectors turned = plus(heading, times({hn::Neg(heading.y), heading.x}, hn::CopySign(slope, left)));
    return either(slope < all(1e-5), heading, times(turned, all(1) / hn::Sqrt(dot(turned, turned))));
}

HWY_INLINE Vectors nextHeading(Vectors heading, Vectors facing, Vectors velocity, Vectors wish,
                               double seconds) {
    const Floats speed = hn::Sqrt(dot(velocity, velocity));
    const Mask standing = dot(wish, wish) == all(0);
    const Mask still = hn::And(standing, speed < all(0.3));
    const Floats underway = share((speed - hn::IfThenElse(standing, all(0.3), all(0.02))) * all(1 / 0.4));
    const Floats degreesASecond = hn::IfThenElse(
        still, hn::IfThenElseZero(dot(facing, facing) > all(0), all(180)), all(520) * underway);
    return turnedToward(heading, either(still, facing, plus(times(velocity, speed), times(wish, all(0.25)))),
                        hn::IfThenElse(still, all(0.25), all(0.15) + all(0.25) * underway),
                        degreesASecond * all(toRadians(seconds)));
}

void turnSquads(std::span<const BodyIndex> bodies, std::span<const Tread> treads, double seconds,
                std::span<Posture> postures) {
    for (std::size_t first = 0; first < bodies.size(); first += lanes) {
        const Squad squad(bodies, first);
        const Quad posture = squad.load(postures.data());
        const Quad tread = loadQuads([&](std::uint32_t lane) -> const void* {
            return &treads[std::min(first + lane, treads.size() - 1)];
        });
        const Unpacked headings(nextHeading(posture.front, posture.back, tread.front, tread.back, seconds));
        for (std::uint32_t lane = 0; lane < squad.size(); ++lane) {
            Posture& own = postures[squad[lane]];
            own.lastHeading = own.heading;
            own.heading = headings[lane];
        }
    }
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(turnSquads);

void turnHeadings(std::span<const BodyIndex> bodies, std::span<const Tread> treads, double seconds,
                  std::span<Posture> postures) {
    HWY_DYNAMIC_DISPATCH(turnSquads)(bodies, treads, seconds, postures);
}

} // namespace throng
#endif
