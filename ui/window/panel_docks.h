#pragma once

#include "ui/window/workspace.h"

namespace throng::ui {

/// Docks the tool box and the panels round the canvas. Their commands go into these menus.
void addPanels(const Workspace& workspace, QWidget* toolBox, QMenu* editMenu, QMenu* viewMenu,
               QMenu* resultsMenu);

} // namespace throng::ui
