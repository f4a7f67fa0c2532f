#pragma once

#include "ui/window/workspace.h"

class QWidget;

namespace throng::ui {

/// Docks the tool box and the panels round the canvas. Their commands go into the two menus.
void addPanels(const Workspace& workspace, QWidget* toolBox, QMenu* editMenu, QMenu* viewMenu);

} // namespace throng::ui
