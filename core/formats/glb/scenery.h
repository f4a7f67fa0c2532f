#pragma once

#include "core/formats/glb/presence.h"
#include "core/formats/unique_names.h"

#include <map>

namespace throng::glb {

/// The floor, the obstacles and the marks of goals, as live edits leave them in each frame. One that is
/// moved keeps its node. One that is reshaped gives way to another.
class Scenery {
public:
    /// `scene` stands in for frames that bring none.
    explicit Scenery(const Scene& scene);

    void add(std::int64_t frame, const std::shared_ptr<const Scene>& scene);

    Box bounds() const;

    /// Lays a floor over this ground, unless there has been an area.
    void provideFloor(const Box& ground);

    void addTo(Document& document, UniqueNames& names, int parent, Vec2 origin, double fps) const;

    struct Prop {
        std::string name;
        std::vector<Polygon> shapes;
        Colour colour;
        double bottom;
        double top;
        std::vector<std::pair<std::int64_t, Vec2>> centres = {}; ///< Each from a frame on.
        Presence presence = {};
    };

private:
    void show(std::int64_t frame, const Scene& scene);

    std::vector<Prop> _props;
    std::map<ActorId, std::size_t> _shown;
    std::shared_ptr<const Scene> _scene;
    std::int64_t _frames = 0;
    bool _hasFloor = false;
};

} // namespace throng::glb
