#pragma once

// The doors and windows of a plan. People walk through doors, which give it a scale whatever unit it
// declares.

#include "core/formats/import/plan.h"

namespace throng {

/// The last part of the name of a layer that holds them.
inline constexpr std::string_view doorSwingsName = "door swings";

inline bool isDoorSwings(const Layer& layer) {
    return layer.name.ends_with(doorSwingsName);
}

/// Moves the swings and leaves of doors to layers of their own, and notes the doors' widths. Where a sill or
/// a wall is drawn across a door, it adds a passage.
void separateDoors(Plan& plan);

/// Moves the windows on layers of openings, which hold doors too, to solid layers of their own.
void separateWindows(Plan& plan);

} // namespace throng
