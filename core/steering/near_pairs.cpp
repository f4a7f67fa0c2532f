#include "core/steering/near_pairs.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/steering/near_pairs.cpp"
#include <hwy/foreach_target.h>

#include "core/steering/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// So many slots are compared with one other at a time, whatever the vector width, so that the pairs come in
/// the same order.
constexpr std::uint32_t groupSize = CrowdView::padding;

/// A bit for each slot of a group that is within `gap` of `other`.
HWY_INLINE std::uint32_t nearTo(std::uint32_t other, const CrowdView& view, std::uint32_t group, Floats gap) {
    std::uint32_t bits = 0;
    for (std::uint32_t lane = 0; lane < groupSize; lane += lanes) {
        const Vectors offset{metres(hn::LoadU(ints, &view.x[group + lane]), hn::Set(ints, view.x[other])),
                             metres(hn::LoadU(ints, &view.y[group + lane]), hn::Set(ints, view.y[other]))};
        const Floats reach = hn::LoadU(floats, &view.radius[group + lane]) + gap + all(view.radius[other]);
        bits |= bitsOf(dot(offset, offset) < reach * reach) << lane;
    }
    return bits;
}

HWY_FLATTEN void findPairs(const CrowdView& view, std::uint32_t first, std::uint32_t end, double gap,
                           std::vector<std::pair<BodyIndex, BodyIndex>>& pairs) {
    // Noting every other, and counting only the hits, spares a branch that would often be mispredicted.
    struct Hit {
        std::uint32_t other, bits;
    };
    thread_local std::vector<Hit> hits;
    for (std::uint32_t group = first; group < end; group += groupSize) {
        const std::uint32_t size = std::min(groupSize, end - group);
        std::size_t count = 0;
        view.grid.forEachRunBeside(
            group, group + size - 1, [&](std::uint32_t from, std::uint32_t to) HWY_ATTR {
                if (to <= group)
                    return;
                if (hits.size() < count + to - from)
                    hits.resize(2 * (count + to - from));
                Hit* const noted = hits.data();
                for (std::uint32_t other = std::max(from, group + 1); other < to; ++other) {
                    const std::uint32_t lower = (1U << std::min(other - group, size)) - 1;
                    const std::uint32_t bits = nearTo(other, view, group, all(gap)) & lower;
                    noted[count] = {other, bits};
                    count += bits != 0 ? 1 : 0;
                }
            });
        for (const Hit& hit : std::span(hits).first(count))
            for (std::uint32_t bits = hit.bits; bits != 0; bits &= bits - 1)
                pairs.emplace_back(view.body[group + std::countr_zero(bits)], view.body[hit.other]);
    }
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(findPairs);

void findNearPairs(const CrowdView& view, std::uint32_t first, std::uint32_t end, double gap,
                   std::vector<std::pair<BodyIndex, BodyIndex>>& pairs) {
    HWY_DYNAMIC_DISPATCH(findPairs)(view, first, end, gap, pairs);
}

} // namespace throng
#endif
