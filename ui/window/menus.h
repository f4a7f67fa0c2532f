#pragma once

#include "core/scene/scene.h"
#include "ui/workspace/workspace.h"

namespace throng::ui {

class NoticeBar;

class PanelLayouts;

// Each of these fills a menu, and has a source file of its own.
void addEditCommands(const Workspace& workspace, QMenu* menu);
void addArrangeCommands(const Workspace& workspace, QMenu* menu);
void addDirectCommands(const Workspace& workspace, QMenu* menu);
void addLevelCommands(const Workspace& workspace, QMenu* menu);
void addViewCommands(const Workspace& workspace, QMenu* menu);
void addRunCommands(const Workspace& workspace, QMenu* menu);
void addHelpCommands(const Workspace& workspace, QMenu* menu);

/// Returns the 3-D view, which is to go into a splitter with the canvas.
QWidget* addShotCommands(const Workspace& workspace, QMenu* menu);

/// The view that stays with a person.
void addFollowing(const Workspace& workspace, QMenu* menu);

/// Finding the ground of the scene's set again. The notice says when that is due.
void addSetCommands(const Workspace& workspace, QMenu* menu, NoticeBar& notice);

/// Pinning people to a run's motion, and freeing them again.
void addPinCommands(const Workspace& workspace, QMenu* menu);

/// Completes the run and pins these people to it, on the worker thread and as one undo step.
/// With `amend`, it pins them only as far as has been simulated, and lets that change each of them.
void pin(const Workspace& workspace, const std::vector<ActorId>& people,
         const std::function<void(Agent&)>& amend = {});

/// Lets the user pick one of several takes, as the camera sees them.
void showContactSheet(const Workspace& workspace);

/// Docks the tool box and the panels round the canvas. Their commands go into these menus.
PanelLayouts* addPanels(const Workspace& workspace, QWidget* toolBox, QMenu* editMenu, QMenu* levelsMenu,
                        QMenu* viewMenu, QMenu* resultsMenu);

/// The buttons, clock and track below the canvas, and the progress of long tasks. It needs the Run menu.
void addTimelineBar(const Workspace& workspace);

enum class Theme { System, Light, Dark };

/// The look of the widgets, for the whole application.
void applyTheme(Theme theme);

} // namespace throng::ui
