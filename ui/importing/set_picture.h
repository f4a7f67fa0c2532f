#pragma once

// The picture in the dialog for sets. Any thread may make and draw these.

#include "core/levels/building.h"
#include "core/sets/survey.h"
#include "core/shot/block.h"
#include "core/shot/shot.h"
#include "geometry/floor.h"

#include <QImage>

namespace throng::ui {

struct SetBlocks {
    explicit SetBlocks(std::shared_ptr<const SetModel> read);

    std::shared_ptr<const SetModel> model;
    std::vector<std::pair<shot::Block, const SetMesh*>> blocks;
    raster::Bounds bounds;
};

/// Where people can walk, as a run will see it.
class Walkable {
public:
    explicit Walkable(Survey found);

    const Survey& survey() const { return _survey; }
    const Building& building() const { return _building; }
    bool holds(const Vec3d& point) const;

    /// A roomy place near the middle of a level.
    Vec3d placeOn(PatchIndex level) const;

private:
    Survey _survey;
    Building _building;
    std::vector<Floor> _floors; ///< By patch, as is the next.
    std::vector<Box> _bounds;
};

struct SetView {
    std::shared_ptr<const SetBlocks> set;
    std::shared_ptr<const Walkable> walkable; ///< May be null.
    std::vector<std::optional<ObjectRole>> roles;
    std::optional<PatchIndex> openLevel; ///< What is over it is cut away.
    shot::Shot shot;                     ///< An object is selected by its number plus 1.
};

struct SetPicture {
    QImage image;
    raster::PickMap objects;
};

/// The set in grey, the walkable ground in green, and a person for scale.
SetPicture pictureOf(const SetView& view);

} // namespace throng::ui
