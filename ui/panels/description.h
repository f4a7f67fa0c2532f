#pragma once

#include "ui/canvas/stage.h"

namespace throng::ui {

/// A few lines of plain text about an actor or a member of a crowd; about the whole scene for id 0.
QString descriptionOf(const Stage& stage, ActorId id);

} // namespace throng::ui
