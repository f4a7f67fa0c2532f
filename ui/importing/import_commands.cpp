#include "ui/importing/import_commands.h"

namespace throng::ui {

void addImportCommands(const Workspace& /*workspace*/, QMenu* /*fileMenu*/) {}

bool importIfPlan(const Workspace& /*workspace*/, const QString& /*file*/) {
    return false;
}

} // namespace throng::ui
