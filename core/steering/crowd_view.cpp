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
        const Quad glimpse = squad.load(view.glimpses.data());
        const Quad manner = squad.load(view.manners.data());
        hn::StoreU(squad.indices(), ints, &view.body[first]);
        hn::StoreU(hn::BitCast(ints, glimpse.front.x), ints, &view.x[first]);
        hn::StoreU(hn::BitCast(ints, glimpse.front.y), ints, &view.y[first]);
        hn::StoreU(glimpse.back.x, floats, &view.velocityX[first]);
        hn::StoreU(glimpse.back.y, floats, &view.velocityY[first]);
        hn::StoreU(manner.front.x, floats, &view.wishX[first]);
        hn::StoreU(manner.front.y, floats, &view.wishY[first]);
        hn::StoreU(manner.back.x, floats, &view.radius[first]);
        hn::StoreU(manner.back.y, floats, &view.calling[first]);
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
    for (auto* field : {&velocityX, &velocityY, &wishX, &wishY, &radius, &calling})
        field->resize(grid.order().size() + padding);
}

void CrowdView::fill(std::size_t first, std::size_t end) {
    HWY_DYNAMIC_DISPATCH(fillSlots)(*this, first, end);
}

} // namespace throng
#endif
