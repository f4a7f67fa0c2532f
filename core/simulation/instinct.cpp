#include "core/simulation/instinct.h"

namespace throng {

void attune(World& /*world*/, BodyIndex /*creature*/) {}

std::optional<Activity> instinctiveActivityOf(const World& /*world*/, BodyIndex /*creature*/) {
    return std::nullopt;
}

void react(World& /*world*/) {}

void injure(World& /*world*/) {}

} // namespace throng
