#include "core/analysis/level_ground.h"

#include "core/scene/shapes.h"
#include "geometry/boolean.h"

namespace throng {
namespace {

/// Ground that is further above or below than this is other ground.
constexpr double sameGround = headroom / 2;

} // namespace

LevelGround::LevelGround(const Scene& scene, std::shared_ptr<const Building> building, ActorId level)
    : _building(std::move(building)), _level(_building->patchOf(level)),
      _obstacles(obstaclePieces(scene, level)) {}

bool LevelGround::bears(const Stride& stride) const {
    if (_building->patchCount() == 1)
        return true;
    const Vec2 place = stride.leaves ? stride.way.from : stride.way.to;
    const PatchIndex own = _building->patchOf(stride.level);
    const auto leadsToTheirs = [&](std::size_t seam) {
        return std::ranges::count(_building->links()[_building->seams()[seam].link].levels, own) > 0;
    };
    if (own != _level && std::ranges::none_of(_building->seamsOf(_level), leadsToTheirs))
        return false;
    const PatchIndex patch = _building->patchAt(_level, place);
    return (own == _level || !_building->isLevel(patch)) &&
           std::abs(_building->heightAt(patch, place) - stride.z) < sameGround;
}

double LevelGround::freeAreaIn(const Polygon& region) const {
    const std::span whole(&region, 1);
    std::vector<Polygon> solid =
        storey().area ? subtracted(whole, {&*storey().area, 1}) : std::vector<Polygon>();
    const auto addNear = [&, bounds = boundsOf(region.outline)](std::span<const Polygon> pieces) {
        for (const Polygon& piece : pieces)
            if (bounds.overlaps(boundsOf(piece.outline)))
                solid.push_back(piece);
    };
    addNear(storey().wells);
    addNear(storey().solids);
    std::vector<Polygon> ways;
    for (const Linkway& link : _building->links())
        if (std::ranges::count(link.levels, _level) > 0)
            ways.push_back(link.shape.outline(0, link.shape.length()));
    for (const Shaft& shaft : _building->shafts())
        if (shaft.stopAt(_level) >= 0)
            ways.push_back(shaft.outline);
    if (!ways.empty() && !solid.empty())
        solid = subtracted(solid, ways);
    addNear(_obstacles);
    double ground = 0;
    for (const Polygon& piece : subtracted(whole, solid))
        ground += areaOf(piece);
    return ground;
}

} // namespace throng
