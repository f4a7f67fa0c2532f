#include "ui/view/ground_tool.h"

#include "core/levels/building.h"
#include "ui/tools/handles.h"

#include <QWidget>

namespace throng::ui {
namespace {

/// The plan's grid and corners are not to be seen in this view.
const ToolOptions& unsnapped() {
    static const ToolOptions options{.snapToGrid = false, .snapToCorners = false, .snapToAngles = false};
    return options;
}

} // namespace

GroundTool::GroundTool(Stage& stage, const ShotWorker& worker, const QWidget& view)
    : Tool(stage, unsnapped()), _worker(worker), _view(view) {}

double GroundTool::heightAt(Vec2 place) const {
    const Building& building = document().building();
    return building.heightAt(building.patchOf(_level), place) + _lift;
}

Drag GroundTool::dragFrom(const Pointer& start) {
    const Rendering& seen = _worker.latest();
    const auto hit = seen.picks.at(start.pixel.x() / _view.width(), start.pixel.y() / _view.height());
    _picked = selectableAt(hit);
    const ActorId owner = ownerOf(_picked);
    _wasSelected = document().isSelected(owner);
    if (!_wasSelected) {
        std::vector<ActorId> selection = start.shift() ? document().selection() : std::vector<ActorId>();
        selection.push_back(owner);
        document().select(selection);
    }
    const Actor* actor = document().find(owner);
    if (!actor || !(intentOf(*actor) || actor->as<Goal>()))
        return {};

    // The pointer holds a person wherever it grabbed them, and it is their feet that go over the ground.
    shot::Shot shot = seen.shot;
    shot.width = _view.width();
    shot.height = _view.height();
    const auto pixelOf = [](const Pointer& pointer) { return Vec2{pointer.pixel.x(), pointer.pixel.y()}; };
    const Pose* pose = _stage.poseOf(_picked);
    const Vec2 grip =
        pose ? pose->position : shot.view.position + shot.rayThrough(pixelOf(start)).plan * hit.depth;
    _level = _stage.levelOf(_picked);
    _lift = 0;
    _lift = pose ? pose->z - heightAt(grip) : 0;
    const Vec2 offset = shot.pixelOf({grip, heightAt(grip)}).value_or(pixelOf(start)) - pixelOf(start);
    const auto placed = [=, this](Pointer pointer) {
        pointer.place = groundAt(shot, pixelOf(pointer) + offset, 3 * hit.depth + 20);
        return pointer;
    };
    const Drag drag = movingSelection(owner, placed(start), _stage, _options);
    if (!drag)
        return {};
    return [this, drag, placed](const Pointer& pointer) {
        Proposal proposal = drag(placed(pointer));
        _sketch = proposal.sketch;
        return proposal;
    };
}

void GroundTool::click(const Pointer& pointer) {
    if (!_wasSelected)
        return;
    std::vector<ActorId> selection = document().selection();
    if (pointer.shift())
        std::erase(selection, ownerOf(_picked));
    else // A second click on a crowd singles out the member.
        selection = {selection.size() == 1 ? _picked : ownerOf(_picked)};
    document().select(selection);
}

ActorId GroundTool::selectableAt(const raster::PickMap::Hit& hit) const {
    const Actor* actor = document().find(ownerOf(hit.owner));
    return actor && !actor->locked && !actor->as<Area>() && !actor->as<Level>() ? hit.owner : 0;
}

/// No further off than `furthest` along the line of sight, as the ground near the horizon is endlessly far.
Vec2 GroundTool::groundAt(const shot::Shot& shot, Vec2 pixel, double furthest) const {
    constexpr int strides = 200;
    constexpr int halvings = 30;
    const Vec3d ray = shot.rayThrough(pixel);
    const auto placeAt = [&](double depth) { return shot.view.position + ray.plan * depth; };
    const auto isOver = [&](double depth) {
        return shot.view.height + ray.z * depth > heightAt(placeAt(depth));
    };
    const bool startsOver = isOver(0);
    double depth = 0;
    double stride = furthest / strides;
    for (int i = 0; i < strides && isOver(depth + stride) == startsOver; ++i)
        depth += stride;
    for (int i = 0; i < halvings; ++i)
        if (stride /= 2; isOver(depth + stride) == startsOver)
            depth += stride;
    return placeAt(depth);
}

} // namespace throng::ui
