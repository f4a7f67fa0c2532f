#include "core/steering/crowd_view.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/steering/crowd_view.cpp"
#include <hwy/foreach_target.h>

#include "core/steering/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

void fillSlots(CrowdView& view, std::size_t first, std::size_t end) {
    const std::span<const BodyIndex> order = view.grid.order();
    for (; first < end; first += lanes) {
        const Squad squad(order, first);
        const Quad seen = squad.load(view.kinematics.data());
        const Quad intention = squad.load(view.intentions.data());
        hn::StoreU(squad.indices(), ints, &view.body[first]);
        hn::StoreU(hn::BitCast(ints, seen.front.x), ints, &view.x[first]);
        hn::StoreU(hn::BitCast(ints, seen.front.y), ints, &view.y[first]);
        hn::StoreU(seen.back.x, floats, &view.velocityX[first]);
        hn::StoreU(seen.back.y, floats, &view.velocityY[first]);
        hn::StoreU(intention.front.x, floats, &view.wishX[first]);
        hn::StoreU(intention.front.y, floats, &view.wishY[first]);
        hn::StoreU(intention.back.x, floats, &view.radius[first]);
        hn::StoreU(intention.back.y, floats, &view.calling[first]);
    }
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(fillSlots);

void CrowdView::resize() {
    for (auto* field : {&body, &x, &y})
        field->resize(grid.order().size() + padding);
    for (auto* field : {&velocityX, &velocityY, &wishX, &wishY, &radius, &calling, &height, &layer})
        field->resize(grid.order().size() + padding);
}

void CrowdView::fill(std::size_t first, std::size_t end) {
    HWY_DYNAMIC_DISPATCH(fillSlots)(*this, first, end);
    for (std::size_t slot = first; slot < end && grid.isLayered(); ++slot) {
        height[slot] = static_cast<float>(heights[grid.order()[slot]]);
        layer[slot] = static_cast<float>(layerOf(heights[grid.order()[slot]]));
    }
}

} // namespace throng
#endif
