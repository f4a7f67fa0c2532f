#include "core/simulation/flight.h"

namespace throng {

void restartFlight(World& /*world*/) {}

std::optional<Motion> bentMotionOf(const World& /*world*/, BodyIndex /*body*/, double /*early*/) {
    return std::nullopt;
}

} // namespace throng
