#pragma once

// The editor's tools.

#include "ui/canvas/tool.h"

namespace throng::ui {

/// Selects, moves and reshapes actors, and gives people goals.
std::unique_ptr<Tool> selectTool(Stage& stage, const ToolOptions& options);

/// Shows the distance between two clicks, or the ends of a drag, until the next.
/// With a `measured` to hand each line to, the ends do not snap: they are points of a picture.
std::unique_ptr<Tool> measureTool(Stage& stage, const ToolOptions& options,
                                  std::function<void(const Segment&)> measured = {});

// These add an actor with one click, or with one drag that gives its size.
std::unique_ptr<Tool> personTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> creatureTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> goalTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> exitTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> squareTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> triangleTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> circleTool(Stage& stage, const ToolOptions& options);

// These add an actor corner by corner, or with one drag.
std::unique_ptr<Tool> polygonTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> wallTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> areaTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> crowdTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> sourceTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> barrierTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> gaugeTool(Stage& stage, const ToolOptions& options);

// The next four lead from the level in hand to the next, which they add if there is none. A drag makes a
// straight link, and each click between its first and its last a landing.
std::unique_ptr<Tool> stairTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> rampTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> escalatorTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> liftTool(Stage& stage, const ToolOptions& options);

/// A drag raises the ground from its start to its end, and a click adds a spot height.
std::unique_ptr<Tool> slopeTool(Stage& stage, const ToolOptions& options);

/// Takes the front row of a terrace of seats, and then a click behind its last.
std::unique_ptr<Tool> terraceTool(Stage& stage, const ToolOptions& options);

/// A drag leads from a new camera to what it looks at. After a click it looks at the middle of the view.
std::unique_ptr<Tool> cameraTool(Stage& stage, const ToolOptions& options);

/// Paints the region of a crowd with a round brush.
std::unique_ptr<Tool> brushTool(Stage& stage, const ToolOptions& options);

/// Paints a zone with the same brush. A lane is walked the way that it is painted.
std::unique_ptr<Tool> zoneTool(Stage& stage, const ToolOptions& options);

/// Takes a click on a room or on a camera, or a dragged rectangle, and hands on the ground to fill with life.
/// With Shift, a click takes the whole level.
std::unique_ptr<Tool> populateTool(Stage& stage, const ToolOptions& options,
                                   std::function<void(const Polygon&)> fill);

/// Cuts an opening in a wall: of the usual width with a click, of any width with a drag along it.
/// If the options say so, it hangs a door there that opens and shuts.
std::unique_ptr<Tool> doorTool(Stage& stage, const ToolOptions& options);

/// Pins someone to their motion so far, and hands the agent who comes of that to `amend`.
using PinAndAmend = std::function<void(ActorId person, std::function<void(Agent&)> amend)>;

/// Draws a path that begins at the playhead: freehand with a drag, or as a curve through clicks.
/// One that starts on someone is theirs from then on, and any other is a new hero's.
std::unique_ptr<Tool> pathTool(Stage& stage, const ToolOptions& options, PinAndAmend pin);

// The next two furnish the goal that is nearest. With Shift at the first press they take the selected one.

/// Draws a queue from its head to its tail.
std::unique_ptr<Tool> queueTool(Stage& stage, const ToolOptions& options);

/// A click adds a seat or a standing place, and a drag also says which way it faces.
std::unique_ptr<Tool> placeTool(Stage& stage, const ToolOptions& options);

} // namespace throng::ui
