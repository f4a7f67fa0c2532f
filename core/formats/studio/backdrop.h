#pragma once

// All that a 3-D picture shows besides its people.

#include "core/formats/spatial/prop.h"
#include "core/levels/building.h"
#include "core/sets/set_model.h"
#include "core/shot/block.h"
#include "core/shot/body_model.h"
#include "core/shot/shot.h"
#include "core/simulation/frame.h"

namespace throng::studio {

/// A set, ready to be drawn.
class ShownSet {
public:
    explicit ShownSet(std::shared_ptr<const SetModel> model);

    const std::shared_ptr<const SetModel>& model() const { return _model; }
    const raster::Bounds& bounds() const { return _bounds; }
    void add(std::vector<raster::Piece>& pieces, const shot::Shot& shot, float ceiling) const;

private:
    std::shared_ptr<const SetModel> _model;
    shot::Textures _textures;
    std::vector<std::pair<shot::Block, raster::Surface>> _blocks;
    raster::Bounds _bounds;
};

/// The scenery and the set, and ground under them out to the horizon.
class Backdrop {
public:
    /// With a set it leaves out what was imported from that. The set has to outlive it.
    Backdrop(const std::shared_ptr<const Scene>& scene, const ShownSet* set);

    const Building& building() const { return *_building; }

    /// The height above which a shot shows nothing.
    double ceilingIn(const shot::Shot& shot) const;

    /// In metres from the camera: beyond all but the endless ground.
    float hazeStartIn(const shot::Shot& shot) const;

    void add(std::vector<raster::Piece>& pieces, const Frame& frame, const shot::Shot& shot) const;

private:
    struct Item {
        std::vector<shot::Block> blocks;
        Colour colour;
        SpotHeight centre;
        ActorId owner;
        std::optional<spatial::Ride> ride;
        bool isDoor;
        bool isMark; ///< Of a goal.
    };

    void addItem(const spatial::Prop& prop, const Actor* owner);

    std::shared_ptr<const Building> _building;
    const ShownSet* _set;
    std::vector<Item> _items;
    Box _extent;
    double _groundHeight = infinity;
    bool _isGroundWalked = false; ///< If the lowest level has no bounds.
};

} // namespace throng::studio
