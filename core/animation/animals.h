#pragma once

// The built-in figures of a bull and of a bird. The first material of each is white, and takes its colour.

#include "core/animation/role.h"

namespace throng::animation {

namespace beast {

/// The joints of the legs follow, three each: left and right, fore and then hind.
enum Part : std::uint8_t { Trunk, Neck, Head, Tail, Legs };

inline constexpr int legCount = 4;

/// For a beast of this radius.
inline constexpr double radius = 0.4;

Figure figure(Detail detail);

} // namespace beast

namespace bird {

enum Part : std::uint8_t { Trunk, Tail, LeftWing, LeftWingTip, RightWing, RightWingTip };

inline constexpr double radius = 0.2;

Figure figure(Detail detail);

} // namespace bird

} // namespace throng::animation
