#include "core/animation/building_ground.h"

#include "core/levels/building.h"

namespace throng::animation {
namespace {

/// In metres. Deeper treads are no stair but terraces, each of which takes more than one step.
constexpr double deepestGoing = 0.6;

class BuildingGround : public Ground {
public:
    explicit BuildingGround(const Building& building) : _building(building) {}

    Surface surfaceAt(Vec2 point, const Spot& from) const override {
        if (_building.shaftAt(point, from.z) != nullptr)
            return {.height = from.z, .moves = true};
        // By way of the seams, since the floor under the foot of a stair is as near as its treads.
        const PatchIndex patch = _building.patchUnder(_building.patchNearest(from.plan, from.z), point);
        const Footing footing = _building.footingAt(patch, point);
        Surface surface{footing.tread, footing.slope, 0, footing.belt != Vec2{}, footing.belt};
        const Linkway* link = _building.linkOf(patch);
        if (const double riser = link != nullptr ? link->shape.riser() : _building.storeys()[patch].riser;
            riser > 0) {
            if (riser < deepestGoing * length(footing.slope))
                surface.going = riser / length(footing.slope);
            else
                surface.slope = {};
        }
        return surface;
    }

private:
    const Building& _building;
};

} // namespace

std::unique_ptr<Ground> groundOf(const Building* building) {
    if (building == nullptr || building->isFlat())
        return std::make_unique<LevelGround>();
    return std::make_unique<BuildingGround>(*building);
}

} // namespace throng::animation
