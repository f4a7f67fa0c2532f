// Arithmetic on a vector register of people at a time. Highway compiles this once for each instruction set,
// hence the unusual guard. Every lane does the same IEEE operations in the same order at any width.

#if defined(THRONG_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_VECTORS_INL_H
#undef THRONG_VECTORS_INL_H
#else
#define THRONG_VECTORS_INL_H
#endif

#include "core/steering/crowd_view.h"

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::CappedTag<float, CrowdView::padding> floats;
inline constexpr hn::RebindToSigned<hn::CappedTag<float, CrowdView::padding>> ints;
inline constexpr std::uint32_t lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Mask = hn::Mask<decltype(floats)>;

/// Always give one its values: on Arm, gcc cannot compile the default constructor.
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
HWY_INLINE Vectors plus(Vectors a, Vectors b) {
    return {a.x + b.x, a.y + b.y};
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
HWY_INLINE Vectors either(Mask first, Vectors a, Vectors b) {
    return {hn::IfThenElse(first, a.x, b.x), hn::IfThenElse(first, a.y, b.y)};
}
HWY_INLINE Vectors only(Mask mask, Vectors a) {
    return {hn::IfThenElseZero(mask, a.x), hn::IfThenElseZero(mask, a.y)};
}
HWY_INLINE Vectors capped(Vectors a, Floats limit) {
    const Floats size = hn::Sqrt(dot(a, a));
    return times(a, hn::IfThenElse(size > limit, limit / size, all(1)));
}

/// From one position of a `Kinematics` to another, in metres.
HWY_INLINE Floats metres(Ints from, Ints to) {
    return hn::ConvertTo(floats, to - from) * all(Kinematics::resolution);
}

HWY_INLINE Mask firstLanes(std::size_t count) {
    return hn::FirstN(floats, std::min<std::size_t>(count, lanes));
}

HWY_INLINE std::uint32_t bitsOf(Mask mask) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(floats, mask, bytes);
    return bytes[0] | bytes[1] << 8U;
}

/// Writes the lanes of a mask side by side, followed by anything up to a whole vector.
class Packer {
public:
    HWY_INLINE explicit Packer(Mask chosen) : _chosen(chosen) {}

    HWY_INLINE std::uint32_t count() const { return hn::CountTrue(floats, _chosen); }

    template <class Values, class Lane>
    HWY_INLINE void store(Values values, Lane* to) const {
        constexpr hn::Rebind<Lane, decltype(floats)> tag;
        hn::StoreU(hn::BitCast(tag, packed(hn::BitCast(floats, values))), tag, to);
    }

private:
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_SSSE3
    /// Here the `Compress` of Highway 1.0 copies its table at every call, which doubles the cost of a crowd.
    HWY_INLINE Floats packed(Floats values) const {
        static constexpr auto orders = [] {
            std::array<std::array<std::int32_t, lanes>, 1U << lanes> table{};
            for (std::uint32_t mask = 0; mask < table.size(); ++mask)
                for (std::uint32_t bits = mask, place = 0; bits != 0; bits &= bits - 1)
                    table[mask][place++] = std::countr_zero(bits);
            return table;
        }();
        return hn::TableLookupLanes(values, hn::SetTableIndices(floats, orders[bitsOf(_chosen)].data()));
    }
#else
    HWY_INLINE Floats packed(Floats values) const {
        return hn::Compress(values, _chosen);
    }
#endif

    Mask _chosen;
};

/// Four numbers that lie side by side in each lane's record.
struct Quad {
    Vectors front, back;
};

#if HWY_TARGET == HWY_SCALAR
template <class Address>
HWY_INLINE Quad loadQuads(Address addressOf) {
    const auto* record = static_cast<const float*>(addressOf(0));
    const auto field = [&](int which) { return hn::LoadU(floats, record + which); };
    return {{field(0), field(1)}, {field(2), field(3)}};
}
#else
/// The records of lanes `first`, `first + 4` and so on, end to end.
template <class Tag, class Address>
HWY_INLINE hn::Vec<Tag> loadEveryFourth(Tag tag, std::uint32_t first, Address addressOf) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::LoadU(tag, static_cast<const float*>(addressOf(first)));
    } else {
        constexpr hn::Half<Tag> half;
        return hn::Combine(tag, loadEveryFourth(half, first + hn::MaxLanes(half), addressOf),
                           loadEveryFourth(half, first, addressOf));
    }
}

/// Reads the record at `addressOf(lane)` into each lane. Shuffles beat the gather instructions at this.
template <class Address>
HWY_INLINE Quad loadQuads(Address addressOf) {
    const auto zip = [](Floats a, Floats b) HWY_ATTR {
        return Vectors{hn::InterleaveLower(floats, a, b), hn::InterleaveUpper(floats, a, b)};
    };
    const Vectors even = zip(loadEveryFourth(floats, 0, addressOf), loadEveryFourth(floats, 2, addressOf));
    const Vectors odd = zip(loadEveryFourth(floats, 1, addressOf), loadEveryFourth(floats, 3, addressOf));
    return {zip(even.x, odd.x), zip(even.y, odd.y)};
}
#endif

/// One body of a list in each lane. Past the end of the list, the last is repeated.
class Squad {
public:
    HWY_INLINE Squad(std::span<const BodyIndex> list, std::size_t first)
        : _size(static_cast<std::uint32_t>(std::min<std::size_t>(lanes, list.size() - first))) {
        if (_size == lanes)
            std::memcpy(_bodies.data(), &list[first], sizeof _bodies);
        else
            std::fill(std::copy_n(&list[first], _size, _bodies.begin()), _bodies.end(), list.back());
    }

    std::uint32_t size() const { return _size; }
    BodyIndex operator[](std::uint32_t lane) const { return _bodies[lane]; }
    HWY_INLINE Ints indices() const {
        return hn::BitCast(ints, hn::LoadU(hn::RebindToUnsigned<decltype(ints)>(), _bodies.data()));
    }

    /// The 16 bytes from `offset` on of each one's record.
    template <class Record>
    HWY_INLINE Quad load(const Record* byBody, std::size_t offset = 0) const {
        return loadQuads([&](std::uint32_t lane) -> const void* {
            return reinterpret_cast<const char*>(byBody + _bodies[lane]) + offset;
        });
    }

private:
    std::uint32_t _size;
    std::array<BodyIndex, lanes> _bodies;
};

/// A vector of each lane, for reading one by one.
class Unpacked {
public:
    HWY_INLINE explicit Unpacked(Vectors values) {
        hn::StoreU(values.x, floats, _x.data());
        hn::StoreU(values.y, floats, _y.data());
    }
    Float2 operator[](std::uint32_t lane) const { return Vec2{_x[lane], _y[lane]}; }

private:
    std::array<float, lanes> _x, _y;
};

/// The closest that two bodies will come within `horizon` seconds if neither changes velocity.
HWY_INLINE Vectors closestApproach(Vectors offset, Vectors closing, double horizon) {
    const Floats time = positive(dot(offset, closing)) / (dot(closing, closing) + all(1e-4));
    return minus(offset, times(closing, hn::Min(time, all(horizon))));
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
