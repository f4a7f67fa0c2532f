#pragma once

// The choices of the last import, so that a revision of that plan needs none.

#include "core/formats/import/conversion.h"

namespace throng::ui {

void rememberChoices(const Plan& plan, const PlanChoices& choices);

/// Takes them over if most of the plan's layers have the same names, and returns whether it did.
bool recallChoices(const Plan& plan, PlanChoices& choices);

} // namespace throng::ui
