#pragma once

#include "core/analysis/stride.h"
#include "core/levels/building.h"

namespace throng {

/// The ground that belongs to one level: its own, and the links and lifts where they take its place.
class LevelGround {
public:
    /// `building` is that of the scene.
    LevelGround(const Scene& scene, std::shared_ptr<const Building> building, ActorId level);

    const Storey& storey() const { return _building->storeys()[_level]; }

    /// Whether the stride ends on it, and not above or below.
    bool bears(const Stride& stride) const;

    /// In square metres, of the part of a region where people can be.
    double freeAreaIn(const Polygon& region) const;

private:
    std::shared_ptr<const Building> _building;
    PatchIndex _level;
    std::vector<Polygon> _obstacles;
};

} // namespace throng
