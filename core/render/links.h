#pragma once

// How stairs, ramps, belts and lifts look from above.

#include "core/levels/building.h"
#include "core/render/colours.h"
#include "core/render/shapes.h"

namespace throng {

/// With its treads, and an arrow that points up or the way that its belt runs. If it `leadsUp` from the level
/// of the plan, the part that people can walk under is faint.
void drawLink(QPainter& painter, const Framing& framing, const LinkShape& shape, LinkKind kind, bool leadsUp,
              const QColor& colour, const QColor& paper);

/// Empty, with its door shut.
void drawShaft(QPainter& painter, const Framing& framing, const Lift& lift, const QColor& colour,
               const Colours& look);

/// Over its shaft. `opening` is that of the door, from 0 to 1.
void drawCar(QPainter& painter, const Framing& framing, const Shaft& shaft, double opening,
             const Colours& look);

/// Where each step of a stair begins, from its foot up. None for other links.
std::vector<Rung> risersOf(const LinkShape& shape);

} // namespace throng
