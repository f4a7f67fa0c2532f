#pragma once

#include "ui/workspace/workspace.h"

namespace throng::ui {

/// File > Import Plan and Import People.
void addImportCommands(const Workspace& workspace, QMenu* fileMenu);

/// For a file that was dropped on the window or named on the command line. False if it is no floor plan
/// and no table of people.
bool importIfPlan(const Workspace& workspace, const QString& file);

/// Opens a dialog that reads the plan, shows what it would become, and puts it into the scene.
void importPlan(const Workspace& workspace, const QString& file);

} // namespace throng::ui
