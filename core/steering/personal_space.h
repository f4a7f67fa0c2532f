#pragma once

namespace throng {

/// People who are closer than this, from body to body, push each other away.
inline constexpr double personalSpace = 0.11;

/// Requests for way are heard across this gap between bodies.
inline constexpr double earshot = 0.7;

} // namespace throng
