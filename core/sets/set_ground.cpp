#include "core/sets/set_ground.h"

namespace throng {
namespace {

using animation::Ground;
using animation::Spot;
using animation::Surface;

/// In metres: how far the set's floor may be from the scene's.
constexpr double furthestFloor = 0.3;

class SetGround : public Ground {
public:
    SetGround(std::unique_ptr<Ground> ground, const SetSurfaces& surfaces)
        : _ground(std::move(ground)), _surfaces(surfaces) {}

    Surface surfaceAt(Vec2 point, const Spot& from) const override {
        Surface surface = _ground->surfaceAt(point, from);
        if (surface.moves)
            return surface;
        // Beside a cliff, the scene's ground is on its way up or down where the set's is still level.
        if (surface.going == 0 && length(surface.slope) > 1.3)
            surface = {from.z};
        const SetFacet* floor = _surfaces.below(point, surface.height + furthestFloor);
        if (floor == nullptr || floor->heightAt(point) < surface.height - 1.5 * furthestFloor)
            return surface;
        surface.height = floor->heightAt(point);
        const double steepness = length(surface.slope);
        if (!floor->isGentlerThan(0.05) || steepness < 0.3) {
            if (surface.going == 0)
                surface.slope = floor->isGentlerThan(1) ? floor->slope() : Vec2{};
        } else if (surface.going == 0) { // steps that the scene has as a slope
            surface.going = std::max(0.2, 0.17 / steepness);
        }
        return surface;
    }

private:
    std::unique_ptr<Ground> _ground;
    const SetSurfaces& _surfaces;
};

} // namespace

std::unique_ptr<Ground> laidOver(std::unique_ptr<Ground> ground, const SetSurfaces& surfaces) {
    return std::make_unique<SetGround>(std::move(ground), surfaces);
}

} // namespace throng
