#include "core/steering/perception.h"

#include "core/steering/personal_space.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/steering/perception.cpp"
#include <hwy/foreach_target.h>

#include "core/steering/vectors_inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

/// Those within this gap are seen even outside the field of view, as the centre of a large body may be.
constexpr double elbowRoom = 0.3;

/// Those in the slots from `first` on, measured from one observer.
struct Batch {
    std::uint32_t first;
    Ints bodies;
    Mask present;
    Vectors offset;
    Floats touching;

    HWY_INLINE Floats load(const std::vector<float>& field) const { return hn::LoadU(floats, &field[first]); }

    HWY_INLINE Mask withinGap(double gap) const {
        return hn::And(present, dot(offset, offset) < (touching + all(gap)) * (touching + all(gap)));
    }

    /// Those of the mask whom none of the screens hides.
    HWY_INLINE Mask inSight(Mask mask, std::span<const Segment> screens) const {
        for (const Segment& wall : screens) {
            const Mask between =
                hn::And(cross(all(wall.from), offset) >= all(0), cross(all(wall.to), offset) <= all(0));
            const Mask beyond = cross(all(wall.to - wall.from), minus(offset, all(wall.from))) < all(0);
            mask = hn::AndNot(hn::And(between, beyond), mask);
        }
        return mask;
    }
};

/// Calls `visit(Batch)` until all others in the box have been in one.
template <class Visit>
HWY_INLINE void forEachBatchIn(const Box& box, const CrowdView& view, BodyIndex self, Visit visit) {
    const Ints x = hn::Set(ints, view.kinematics[self].x);
    const Ints y = hn::Set(ints, view.kinematics[self].y);
    const Floats radius = all(view.intentions[self].radius);
    const bool isLayered = view.grid.isLayered();
    const double height = isLayered ? view.heights[self] : 0;
    const int lastLayer = isLayered ? layerOf(height + verticalReach) : 0;
    for (int layer = isLayered ? layerOf(height - verticalReach) : 0; layer <= lastLayer; ++layer)
        view.grid.forEachRun(
            isLayered ? SearchGrid::inLayer(box, layer) : box,
            [&](std::uint32_t first, std::uint32_t end) HWY_ATTR {
                for (; first < end; first += lanes) {
                    const Ints bodies = hn::LoadU(ints, &view.body[first]);
                    Mask others =
                        hn::RebindMask(floats, bodies != hn::Set(ints, static_cast<std::int32_t>(self)));
                    if (isLayered)
                        others = hn::And(hn::And(others, hn::LoadU(floats, &view.layer[first]) ==
                                                             all(static_cast<double>(layer))),
                                         hn::Abs(hn::LoadU(floats, &view.height[first]) - all(height)) <
                                             all(verticalReach));
                    visit(Batch{first,
                                bodies,
                                hn::And(firstLanes(end - first), others),
                                {metres(x, hn::LoadU(ints, &view.x[first])),
                                 metres(y, hn::LoadU(ints, &view.y[first]))},
                                hn::LoadU(floats, &view.radius[first]) + radius});
                }
            });
}

HWY_INLINE void findScreens(const WallIndex& walls, Vec2 eye, Vec2 centre, double reach,
                            std::vector<Segment>& screens) {
    screens.clear();
    walls.forEachWithin(centre, reach, [&](WallIndex::Id id, Vec2) {
        if (const Segment& wall = walls.walls()[id]; sideOf(wall.from, wall.to, eye) > 0)
            screens.push_back({wall.from - eye, wall.to - eye});
    });
}

HWY_FLATTEN bool lookAlong(const CrowdView& view, const WallIndex& walls, const Observer& observer, Vec2 gaze,
                           Sight& sight) {
    const Vec2 focus = gaze * Sight::focusAhead;
    findScreens(walls, observer.position, observer.position + focus, Sight::radius, sight.screens);
    Box box = boxAround(observer.position + focus, Sight::radius);
    box.add(observer.position - Vec2{observer.reach, observer.reach});
    box.add(observer.position + Vec2{observer.reach, observer.reach});
    sight.count = 0;
    const Vectors centre = all(focus);
    Floats calling = all(0);
    forEachBatchIn(box, view, observer.body, [&](const Batch& batch) HWY_ATTR {
        const Floats claim = batch.load(view.calling);
        calling = hn::Max(calling, hn::IfThenElseZero(batch.withinGap(earshot), claim));
        const Vectors fromFocus = minus(batch.offset, centre);
        const Mask inField = hn::And(batch.present, dot(fromFocus, fromFocus) < all(squared(Sight::radius)));
        const Mask worthDodging = hn::And(hn::Or(inField, batch.withinGap(elbowRoom)), claim >= all(0));
        const Packer seen(batch.inSight(worthDodging, sight.screens));
        float* next = sight.append(seen.count());
        const std::size_t stride = sight.capacity();
        const auto add = [&](Sight::Field field, Floats values)
                             HWY_ATTR { seen.store(values, next + field * stride); };
        add(Sight::X, batch.offset.x);
        add(Sight::Y, batch.offset.y);
        add(Sight::VelocityX, batch.load(view.velocityX));
        add(Sight::VelocityY, batch.load(view.velocityY));
        add(Sight::WishX, batch.load(view.wishX));
        add(Sight::WishY, batch.load(view.wishY));
        add(Sight::Touching, batch.touching);
        add(Sight::Body, hn::BitCast(floats, batch.bodies));
    });
    return !hn::AllFalse(floats, calling > all(0));
}

HWY_FLATTEN bool listenForCall(const CrowdView& view, const Observer& observer) {
    Floats calling = all(0);
    forEachBatchIn(
        boxAround(observer.position, observer.reach), view, observer.body, [&](const Batch& batch) HWY_ATTR {
            calling =
                hn::Max(calling, hn::IfThenElseZero(batch.withinGap(earshot), batch.load(view.calling)));
        });
    return !hn::AllFalse(floats, calling > all(0));
}

HWY_FLATTEN std::span<const BodyIndex> listCloseBy(const CrowdView& view, const WallIndex& walls,
                                                   const Observer& observer, std::vector<BodyIndex>& memory) {
    thread_local std::vector<Segment> screens;
    findScreens(walls, observer.position, observer.position, observer.reach, screens);
    std::size_t count = 0;
    forEachBatchIn(boxAround(observer.position, observer.reach), view, observer.body,
                   [&](const Batch& batch) HWY_ATTR {
                       if (memory.size() < count + lanes)
                           memory.resize(2 * (count + lanes));
                       const Packer close(batch.inSight(batch.withinGap(earshot), screens));
                       close.store(batch.bodies, &memory[count]);
                       count += close.count();
                   });
    return {memory.data(), count};
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(lookAlong);
HWY_EXPORT(listenForCall);
HWY_EXPORT(listCloseBy);

void Sight::grow() {
    std::vector<float> wider(_columns.size() * 2);
    for (std::size_t field = 0; field < FieldCount; ++field)
        std::copy_n(&_columns[field * _capacity], count, &wider[field * 2 * _capacity]);
    _columns = std::move(wider);
    _capacity *= 2;
}

bool look(const CrowdView& view, const WallIndex& walls, const Observer& observer, Vec2 gaze, Sight& sight) {
    return HWY_DYNAMIC_DISPATCH(lookAlong)(view, walls, observer, gaze, sight);
}

bool hearsCall(const CrowdView& view, const Observer& observer) {
    return HWY_DYNAMIC_DISPATCH(listenForCall)(view, observer);
}

std::span<const BodyIndex> listClose(const CrowdView& view, const WallIndex& walls, const Observer& observer,
                                     std::vector<BodyIndex>& memory) {
    return HWY_DYNAMIC_DISPATCH(listCloseBy)(view, walls, observer, memory);
}

} // namespace throng
#endif
