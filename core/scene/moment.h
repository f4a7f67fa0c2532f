#pragma once

// Times are sums and quotients of doubles, so one moment can come out as two numbers.

namespace throng {

/// Times that differ by less than this, in seconds, differ by rounding alone.
inline constexpr double sameMoment = 1e-9;

} // namespace throng
