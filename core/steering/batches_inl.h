// The people near someone, a vector register at a time. Highway compiles this once for each instruction set,
// hence the unusual guard. Every lane does the same IEEE operations in the same order at any width.

#if defined(THRONG_BATCHES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_BATCHES_INL_H
#undef THRONG_BATCHES_INL_H
#else
#define THRONG_BATCHES_INL_H
#endif

#include "core/steering/crowd_view.h"
#include "geometry/wall_index.h"

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::CappedTag<float, CrowdView::padding> floats;
inline constexpr hn::RebindToSigned<hn::CappedTag<float, CrowdView::padding>> ints;
inline constexpr std::uint32_t lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Mask = hn::Mask<decltype(floats)>;

struct Vectors {
    Floats x, y;
};

HWY_INLINE Floats all(double value) {
    return hn::Set(floats, static_cast<float>(value));
}
HWY_INLINE Floats positive(Floats value) {
    return hn::Max(value, all(0));
}
HWY_INLINE Floats share(Floats value) {
    return hn::Min(positive(value), all(1));
}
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

/// Those in the slots from `first` on, measured from one observer.
struct Batch {
    std::uint32_t first;
    Mask present;
    Vectors offset;

    HWY_INLINE Batch(const CrowdView& view, std::uint32_t self, std::uint32_t from, std::uint32_t end)
        : first(from) {
        const Ints x = hn::LoadU(ints, &view.x[first]) - hn::Set(ints, view.x[self]);
        const Ints y = hn::LoadU(ints, &view.y[first]) - hn::Set(ints, view.y[self]);
        const auto others = hn::Iota(ints, 0) != hn::Set(ints, static_cast<std::int32_t>(self - first));
        present = hn::And(hn::FirstN(floats, std::min(end - first, lanes)), hn::RebindMask(floats, others));
        offset = times({hn::ConvertTo(floats, x), hn::ConvertTo(floats, y)}, all(CrowdView::resolution));
    }

    HWY_INLINE Floats load(const std::vector<float>& field) const { return hn::LoadU(floats, &field[first]); }

    HWY_INLINE Mask within(Floats distance) const {
        return hn::And(present, dot(offset, offset) < distance * distance);
    }

    HWY_INLINE Mask worthDodging(const CrowdView& view) const { return load(view.calling) >= all(0); }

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

    template <class Visit>
    HWY_INLINE void forEachSlot(Mask mask, Visit visit) const {
        std::uint8_t bytes[8] = {};
        hn::StoreMaskBits(floats, mask, bytes);
        for (unsigned bits = bytes[0] | bytes[1] << 8U; bits != 0; bits &= bits - 1)
            visit(first + __builtin_ctz(bits));
    }
};

/// The few of many batches who matter, packed so that the costly arithmetic fills its lanes.
template <std::size_t Fields>
class Shortlist {
public:
    std::uint32_t size() const { return _size; }
    float at(std::size_t field, std::uint32_t index) const { return _fields[field][index]; }
    HWY_INLINE Floats load(std::size_t field, std::uint32_t first) const {
        return hn::LoadU(floats, &_fields[field][first]);
    }
    HWY_INLINE Mask presentFrom(std::uint32_t first) const {
        return hn::FirstN(floats, std::min(_size - first, lanes));
    }

    void clear(const FieldOfView& view) {
        std::size_t room = lanes;
        for (const auto& run : view.runs)
            room += run.second - run.first;
        if (_fields[0].size() < room)
            _fields.fill(std::vector<float>(2 * room));
        _size = 0;
    }

    template <class... Values>
    HWY_INLINE void add(Mask chosen, Values... values) {
        static_assert(sizeof...(values) == Fields);
        std::size_t field = 0;
        (hn::StoreU(hn::Compress(values, chosen), floats, &_fields[field++][_size]), ...);
        _size += hn::CountTrue(floats, chosen);
    }

private:
    std::array<std::vector<float>, Fields> _fields;
    std::uint32_t _size = 0;
};

/// The closest that two bodies will come within `horizon` seconds if neither changes velocity.
struct Approach {
    Floats time;
    Vectors miss;
    Floats intrusion; ///< 0 if they stay as far apart as wanted, or as they are now; 1 if they meet squarely.

    HWY_INLINE Approach(Vectors offset, Vectors closing, Floats wanted, double horizon)
        : time(hn::Min(positive(dot(offset, closing)) / (dot(closing, closing) + all(1e-4)), all(horizon))),
          miss(minus(offset, times(closing, time))),
          intrusion(positive(all(1) - dot(miss, miss) /
                                          (hn::Min(wanted * wanted, dot(offset, offset)) + all(1e-8)))) {}
};

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
