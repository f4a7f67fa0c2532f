#pragma once

// Sets of obstacles, of which a scene uses one at a time.

#include "ui/document/document.h"

namespace throng::ui {

/// Those that obstacles or the settings name, in the order in which they first appear.
std::vector<std::string> layoutsOf(const Scene& scene);

/// As one undo step. An empty name leaves out the obstacles of every layout.
void chooseLayout(Document& document, const std::string& layout);

} // namespace throng::ui
