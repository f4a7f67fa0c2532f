// What the engine and its tests need of Highway's library, where all is compiled for one instruction set.

#include <hwy/targets.h>

#include <cstdlib>

namespace hwy {

std::int64_t SupportedTargets() {
    return HWY_STATIC_TARGET;
}

void SetSupportedTargetsForTest(std::int64_t /*targets*/) {}

void Abort(const char* /*file*/, int /*line*/, const char* /*format*/, ...) {
    std::abort();
}

} // namespace hwy
