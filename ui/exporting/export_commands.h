#pragma once

#include "ui/window/workspace.h"

namespace throng::ui {

void addExportCommands(const Workspace& workspace, QMenu* fileMenu);

/// Starts to write the player's range to the file, with no questions.
void exportTo(const Workspace& workspace, const QString& file);

} // namespace throng::ui
