#pragma once

#include "core/levels/link_shape.h"
#include "ui/canvas/stage.h"

#include <QString>

#include <functional>

class QPainter;

namespace throng::ui {

struct Pointer {
    Vec2 place;
    QPointF pixel;
    Qt::KeyboardModifiers modifiers;

    bool shift() const { return modifiers.testFlag(Qt::ShiftModifier); }

    /// Ctrl turns off snapping and the giving of goals.
    bool isFree() const { return modifiers.testFlag(Qt::ControlModifier); }
};

/// What the user has chosen for the tools.
struct ToolOptions {
    bool snapToGrid = true;
    bool snapToCorners = true;
    bool snapToAngles = true;
    double wallThickness = 0.2;
    double doorWidth = 1;
    double brushRadius = 1.5;
    double crowdCount = 30;
    std::vector<ProfileShare> mix = {{"adult", 6}, {"child", 1}, {"elderly", 2}, {"hurried", 1}};
    std::string creature = "bull";
    double sourceRate = 0.5;
    double pathSpeed = 1.34;
    double pathRadius = 0.2;
    bool pathPassesThrough = false;
    bool doorShuts = false;
    bool placesAreSeats = true;
    bool gaugeIsRegion = false;
    double linkWidth = 1.2;
    bool linksLeadDown = false;
    bool stairIsSpiral = false;
    bool escalatorIsWalkway = false;
    double slopeRise = 1;
    double terraceRiser = 0.3;
    std::string zoneRule = "prefer";
    std::string preset = "street";
    double busyness = 0.5;
};

/// What a tool shows over the scene.
struct Sketch {
    std::vector<Actor> ghosts = {};
    std::vector<Segment> lengths = {}; ///< Lines, each with its length beside it.
    std::vector<Segment> arrows = {};
    std::optional<Vec2> mark = {};       ///< Where the pointer has snapped to.
    QString label = {};                  ///< Beside the pointer.
    QString fault = {};                  ///< In place of the label: why nobody could use what is being drawn.
    std::vector<ActorId> elsewhere = {}; ///< Goals on other levels, each shown as a badge.
    std::vector<std::pair<LinkShape, LinkKind>> links = {}; ///< With their steps.
};

/// What a drag would come to if the button were let go now.
struct Proposal {
    Sketch sketch = {};
    QString step = {};
    Edit preview = {};                 ///< Made at once, and part of the undo step.
    std::function<void()> finish = {}; ///< Called when the button is let go.
    bool carries = false;              ///< Whether it can go on on another level.
};

using Drag = std::function<Proposal(const Pointer&)>;

/// Turns the left button into clicks and drags, each of which is at most one undo step.
/// A tool says what these mean by overriding the protected functions.
class Tool {
public:
    Tool(Stage& stage, const ToolOptions& options) : _stage(stage), _options(options) {}
    virtual ~Tool() = default;

    void press(const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(const Pointer& pointer);

    /// Ends a drag whose release never came, keeping what it has done so far.
    void interrupt();

    /// Takes back whatever is under way. False if nothing was.
    bool cancel();
    void paint(QPainter& painter, bool pointerIsOver) const;

    /// Whether the tool wants this key itself, before any shortcut. A drag shuts out all shortcuts.
    bool claims(int key) const { return _pressed || wantsKey(key); }
    void key(int key);

    /// Whether it is in a drag that can go on on another level.
    bool carries() const { return _proposal && _proposal->carries; }

    /// Whether a double-click here is for Properties, and not a second press.
    virtual bool opensProperties(const Pointer& /*pointer*/) const { return false; }
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }

protected:
    /// Called at the press. The drag, which may be empty, runs once the pointer has moved a little.
    virtual Drag dragFrom(const Pointer& start) = 0;
    virtual void click(const Pointer& pointer) = 0;
    virtual Sketch hover(const Pointer& /*pointer*/) const { return {}; }

    /// What stays on the canvas when the pointer is elsewhere.
    virtual void paintStanding(QPainter& /*painter*/) const {}
    virtual bool wantsKey(int /*key*/) const { return false; }
    virtual void takeKey(int /*key*/) {}

    /// Forgets the clicks so far. False if there were none.
    virtual bool forget() { return false; }

    Document& document() const { return _stage.document; }
    const Pointer& pointer() const { return _pointer; }

    /// For a drag that is only a slip of the hand, such as one that has no size once it has snapped.
    Proposal asClick(const Pointer& pointer);

    /// Adds an actor as one undo step.
    void add(const QString& noun, decltype(Actor::body) body) const;
    void paintSketch(QPainter& painter, const Sketch& sketch) const;

    Stage& _stage;
    const ToolOptions& _options;

private:
    Pointer _pointer;
    std::optional<Pointer> _pressed;
    Drag _drag;
    std::optional<Proposal> _proposal;
};

} // namespace throng::ui
