#pragma once

#include <array>
#include <string>

namespace throng {

inline constexpr std::array poseColumns{"frame", "time",    "id",     "name",   "x",     "y",    "vx",
                                        "vy",    "heading", "speed",  "walked", "state", "goal", "injuries",
                                        "kind",  "group",   "pinned", "z",      "level"};

/// The text as a cell that a spreadsheet shows and does not run.
std::string csvCell(std::string_view text);

} // namespace throng
