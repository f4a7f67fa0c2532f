#pragma once

#include "core/scene/character.h"

#include <array>
#include <string_view>

namespace throng {

/// As in the scene file, in the order of `ClipState`.
inline constexpr std::array<std::string_view, 6> clipStateWords{"walk", "run",   "idle",
                                                                "talk", "queue", "sit"};
inline constexpr std::size_t mostClips = 100; ///< Of one character.

constexpr std::string_view wordFor(ClipState state) {
    return clipStateWords[static_cast<std::size_t>(state)];
}

/// Stands for an empty list, which keeps a state from taking clips by their names.
inline ClipChoice noClipFor(ClipState state) {
    return {.state = state, .weight = 0};
}

} // namespace throng
