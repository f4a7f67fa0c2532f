#pragma once

namespace throng {

/// People who are closer than this, from body to body, push each other away.
inline constexpr double personalSpace = 0.11;

} // namespace throng
