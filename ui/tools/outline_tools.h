#pragma once

// Tools that draw corner by corner. Enter or a second click on the first or last corner finishes,
// Backspace takes back a corner and Esc cancels. One drag makes a rectangle, or a straight wall.

#include "ui/tools/tool.h"

namespace throng::ui {

std::unique_ptr<Tool> polygonTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> wallTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> areaTool(Stage& stage, const ToolOptions& options);
std::unique_ptr<Tool> crowdTool(Stage& stage, const ToolOptions& options);

} // namespace throng::ui
