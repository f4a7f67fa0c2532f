#pragma once

#include "ui/tools/handles.h"

namespace throng::ui {

/// Selects, moves and reshapes actors, and gives people goals.
class SelectTool : public Tool {
public:
    using Tool::Tool;

    bool opensProperties(const Pointer& pointer) const override { return !pointer.shift(); }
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
    Drag rubberBand(const Pointer& start) const;
    bool isMarked(const Handle& handle) const;
    bool hasMarkedCorner() const;

    std::optional<Handle> _handle; ///< The last that was pressed. If it is a corner, Delete removes it.
    ActorId _pressedActor = 0;
    bool _wasSelected = false;
};

} // namespace throng::ui
