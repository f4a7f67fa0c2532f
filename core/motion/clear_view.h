#pragma once

// Keeping out of a hero's eyeline. It is a wall that moves, and that has two free ends.

#include "core/motion/stages.h"
#include "core/tasks/eyelines.h"

namespace throng {

/// After `navigate`: those whose route would cross a line go round an end of it, or take their time.
/// Those who stand where one will pass go and stand elsewhere.
void skirtEyelines(TaskWriter world, const Eyelines& eyelines);

/// After `drivePins`: eases people off the lines, and lets nobody be pushed across one.
void guardEyelines(TaskReader::With<const Perception, Propulsion, Collisions> world,
                   const Eyelines& eyelines);

/// After the move: lists those who are in the way all the same, such as the seated and the pinned.
void noteHiddenHeroes(TaskWriter::With<const Perception, Findings> world, const Eyelines& eyelines);

} // namespace throng
