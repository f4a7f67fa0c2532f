#pragma once

// What links and levels take away from the levels that they pass through or lie just above.

#include "core/levels/building.h"

namespace throng {

/// Adds the link's wells to the storeys, and makes them solid where it leaves no headroom.
void cutAround(const Linkway& link, std::span<Storey> storeys);

/// Makes each storey solid where another leaves no headroom, and tells of it where that looks like a mistake.
void cutUnderStoreys(std::span<Storey> storeys, std::vector<Problem>& faults);

} // namespace throng
