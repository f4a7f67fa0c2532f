#pragma once

#include "ui/canvas/tool.h"
#include "ui/view/shot_worker.h"

namespace throng::ui {

/// The left button in the 3-D view. It selects, and drags people and goals over the ground as the plan's tool
/// does. Its pointers have their `pixel` in the view, and no `place`.
class GroundTool : public Tool {
public:
    GroundTool(Stage& stage, const ShotWorker& worker, const QWidget& view);

    /// What the drag would come to. It is empty between drags.
    const Sketch& sketch() const { return _sketch; }
    void dropSketch() { _sketch = {}; }

    /// Of the ground that the drag is on.
    double heightAt(Vec2 place) const;

    /// The actor or the member that was last pressed.
    ActorId picked() const { return _picked; }

protected:
    Drag dragFrom(const Pointer& start) override;
    void click(const Pointer& pointer) override;

private:
    /// 0 for the ground, and for what is locked.
    ActorId selectableAt(const raster::PickMap::Hit& hit) const;
    Vec2 groundAt(const shot::Shot& shot, Vec2 pixel, double furthest) const;

    const ShotWorker& _worker;
    const QWidget& _view;
    Sketch _sketch;
    ActorId _picked = 0;
    bool _wasSelected = false;
    ActorId _level = 0;
    double _lift = 0; ///< Of what is dragged, over that level.
};

} // namespace throng::ui
