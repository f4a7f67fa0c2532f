#pragma once

// Changes to a path that leave it as smooth as it was.

#include "core/scene/path.h"

#include <functional>

namespace throng {

/// The same way at other times. `timeOf` must rise.
Path warped(const Path& path, const std::function<double(double)>& timeOf);

/// With someone who stands at its start from an earlier time on.
Path standingSince(const Path& path, double time);

/// With its place at that time moved, and the way before and after it led gently there. The times stay.
Path bentAt(const Path& path, double time, Vec2 offset);

} // namespace throng
