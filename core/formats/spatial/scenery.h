#pragma once

// All that a 3-D export shows besides its people.

#include "core/formats/spatial/prop.h"
#include "core/formats/spatial/terrain.h"
#include "core/simulation/frame.h"

#include <map>

namespace throng::spatial {

/// Floors, links, lifts, obstacles, shut doors, seats and the marks of goals, as they are in each frame. What
/// a live edit moves stays one prop. What it reshapes gives way to another.
class Scenery {
public:
    /// The frame must have a scene and a building.
    void add(std::int64_t number, const Frame& frame);

    /// Round the props and the people of all frames. Not empty.
    Box bounds() const;

    /// With a floor under everything for each level that has never had an area.
    std::vector<Prop> takeProps();

private:
    void followScene(std::int64_t number, const Frame& frame);
    void show(std::int64_t number, ActorId owner, std::vector<Prop> props);
    void moveLifts(std::int64_t number, std::span<const CarPose> cars);
    std::vector<Prop> propsOf(const Actor& actor) const;

    std::vector<Prop> _props;
    std::map<std::pair<ActorId, std::size_t>, std::size_t> _latest; ///< For each part of each actor.
    std::vector<std::size_t> _riding;                               ///< Those that lifts move.
    std::shared_ptr<const Scene> _scene;
    std::shared_ptr<const Building> _building;
    std::vector<Terrain> _terrains; ///< By level.
    std::vector<ActorId> _shutDoors;
    Box _bounds;
    std::vector<bool> _hasHadArea; ///< By level.
};

} // namespace throng::spatial
