#pragma once

#include "core/formats/scene/draft.h"
#include "core/formats/scene/fields.h"

namespace throng {

/// Reads the member "goals". The names in it become mentions of the draft.
std::vector<StackEntry> readGoalStack(Fields& owner, ActorDraft& draft);

} // namespace throng
