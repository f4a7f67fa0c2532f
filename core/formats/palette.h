#pragma once

// The colours of 3-D exports and of paths. Hues are from the Okabe-Ito set, which colour-blind eyes tell
// apart.

#include "core/state/cast.h"

#include <array>

namespace throng::palette {

inline constexpr Colour person = 0x0072b2;
inline constexpr Colour beast = 0x4a3428;
inline constexpr Colour goal = 0xe69f00;
inline constexpr Colour exit = 0x009e73;
inline constexpr Colour door = 0xa9713f;
inline constexpr Colour obstacle = 0x9aa0a8;
inline constexpr Colour floor = 0xd9d6cf;
inline constexpr Colour stair = 0xbdb8ad;
inline constexpr Colour railing = 0x50565f;
inline constexpr Colour metal = 0xa9bccb;

/// The member's own colour, or one that follows from their number in the cast.
inline Colour of(const CastMember& member, std::uint32_t number) {
    constexpr std::array<Colour, 6> usual{person, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00};

    return member.colour.value_or(member.likeness == Likeness::Beast ? beast : usual[number % usual.size()]);
}

} // namespace throng::palette
