#pragma once

#include "ui/workspace/workspace.h"

namespace throng::ui {

/// File > Import Plan, Import Set and Import People.
void addImportCommands(const Workspace& workspace, QMenu* fileMenu);

/// For a file that was dropped on the window or named on the command line. False if it is no floor plan,
/// no set and no table of people.
bool importIfPlan(const Workspace& workspace, const QString& file);

/// Opens a dialog that reads the plan, shows what it would become, and puts it into the scene.
void importPlan(const Workspace& workspace, const QString& file);

/// Opens a dialog that finds the ground of a 3-D set, shows it, and puts it into the scene.
void importSet(const Workspace& workspace, const QString& file);

/// The same for the scene's set as it now is on the disk. The dialog closes by itself if all goes well.
void updateGround(const Workspace& workspace);

} // namespace throng::ui
