#pragma once

#include "ui/tools/handles.h"

namespace throng::ui {

/// Selects, moves and reshapes actors, and gives people goals.
class SelectTool : public Tool {
public:
    using Tool::Tool;

    bool opensProperties(const Pointer& pointer) const override;
    Qt::CursorShape cursor() const override;

protected:
    Drag dragFrom(const Pointer& start) override;
    void click(const Pointer& pointer) override;
    Sketch hover(const Pointer& pointer) const override;
    void paintStanding(QPainter& painter) const override;
    bool wantsKey(int key) const override;
    void takeKey(int key) override;
    bool forget() override;

private:
    void selectPressed(bool adds) const;
    void singleOutPicked(bool adds) const;
    Drag rubberBand(const Pointer& start) const;
    bool isMarked(const Handle& handle) const;
    bool hasMarkedCorner() const;

    std::optional<Handle> _handle; ///< The last that was pressed. Delete removes a corner or a place.
    ActorId _picked = 0;
    ActorId _pressedActor = 0; ///< The same, or the crowd of a member.
    bool _wasSelected = false;
};

} // namespace throng::ui
