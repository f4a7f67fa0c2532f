#pragma once

#include "core/direction/sightings.h"
#include "core/formats/export_options.h"
#include "ui/workspace/workspace.h"

namespace throng::ui {

/// File > Export, which asks what to write and where.
void addExportCommands(const Workspace& workspace, QMenu* fileMenu);

/// Starts to write the player's range at its frame rate to the file, with no questions. With `sightings`, it
/// holds only those whom their camera sees.
void exportTo(const Workspace& workspace, const QString& file, ExportOptions options = {},
              const std::shared_ptr<Sightings>& sightings = {});

/// False, with a message, if an export to this file would replace a scene or a file that this scene uses.
bool mayWrite(const Workspace& w, const QString& file);

} // namespace throng::ui
