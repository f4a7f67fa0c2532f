#pragma once

#include "ui/canvas/tool.h"

namespace throng::ui {

/// A tool that draws corner by corner. Enter or a second click on the first or last corner finishes,
/// Backspace takes back a corner and Esc cancels. One drag makes a rectangle, or a straight line.
class CornerTool : public Tool {
public:
    /// A span is a line that ends with its second corner.
    enum class Form { Region, Line, Span };

    using Tool::Tool;

protected:
    virtual Form form() const = 0;

    /// There is one corner at least.
    virtual Sketch sketchOf(const Ring& corners) const = 0;

    /// The corners of a finished shape, which has a size.
    virtual void take(const Ring& corners) = 0;

    Drag dragFrom(const Pointer& start) override;
    void click(const Pointer& pointer) override;
    Sketch hover(const Pointer& pointer) const override;
    void paintStanding(QPainter& painter) const override;
    bool wantsKey(int key) const override;
    void takeKey(int key) override;
    bool forget() override;

    bool hasCorners() const { return !_corners.empty(); }

    /// The body as a ghost, with the length of each side.
    static Sketch measured(const Ring& corners, decltype(Actor::body) body);

private:
    Vec2 next(const Pointer& pointer) const;
    bool isShape(const Ring& corners) const;
    void finish();

    Ring _corners;
    std::optional<Vec2> _clicked; ///< Where the last corner was asked for, before it snapped.
};

} // namespace throng::ui
