#include "ui/results/results.h"

namespace throng::ui {

void addResults(const Workspace& /*workspace*/, QMenu* /*menu*/) {}

} // namespace throng::ui
