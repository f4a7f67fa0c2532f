#pragma once

// All that a 3-D export shows besides its people.

#include "core/formats/spatial/meshes.h"
#include "core/formats/spatial/steps.h"
#include "core/simulation/frame.h"

#include <map>

namespace throng::spatial {

struct Prop {
    std::string name;
    std::vector<Polygon> shapes;
    Colour colour;
    double bottom;
    double top;
    Steps<Vec2> centre = {};
    Presence presence = {};
    std::size_t twin = 0; ///< The first prop that looks the same, which may be itself.

    /// About its centre. It has no triangles if the shapes cover nothing.
    Mesh mesh() const { return prismOver(shapes, centre.steps().front().value, bottom, top); }
};

/// The floor, obstacles, shut doors, seats and the marks of goals, as they are in each frame. What a live
/// edit moves stays one prop. What it reshapes gives way to another.
class Scenery {
public:
    void add(std::int64_t number, const Frame& frame);

    /// Round the props and the people of all frames. Not empty.
    Box bounds() const;

    /// With a floor under everything, unless there has been an area.
    std::vector<Prop> takeProps();

private:
    void show(std::int64_t number, const Frame& frame);
    void show(std::int64_t number, std::pair<ActorId, int> part, Prop prop);

    std::vector<Prop> _props;
    std::map<std::pair<ActorId, int>, std::size_t> _latest; ///< For each part of each actor.
    std::shared_ptr<const Scene> _scene;
    std::vector<ActorId> _shutDoors;
    Box _bounds;
    bool _hasFloor = false;
};

} // namespace throng::spatial
