#include "core/state/world.h"

namespace throng {

void World::resize(std::size_t count) {
    bodies.resize(count);
    identities.resize(count);
    forEachArray([&](auto& array) { array.resize(count); });
}

void World::clear(BodyIndex body) {
    forEachArray([&](auto& array) { array[body] = {}; });
}

} // namespace throng
