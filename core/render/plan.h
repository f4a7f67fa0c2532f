#pragma once

// How all that stands still looks from above: on the canvas, in pictures and in video.

#include "core/render/colours.h"
#include "core/render/shapes.h"

namespace throng {

/// Covers the view. With no area, all of it is walkable.
void drawGround(QPainter& painter, const Framing& framing, const Polygon* area, const Colours& look);

/// Draw actors in the order of `Kind`. People are left to `drawFigure`, and links and lifts to `LevelPlan`.
/// An underlay shows only its lines.
void drawActor(QPainter& painter, const Framing& framing, const Actor& actor, const Colours& look,
               std::span<const ActorId> shutDoors = {});

void drawQueueAndPlaces(QPainter& painter, const Framing& framing, const Goal& goal, const QColor& colour);

Box boundsOf(const Goal& goal);

/// In degrees.
double facingOf(const Goal& goal, const Place& place);

/// Half the width of a place, in metres.
inline constexpr double placeRadius = 0.21;

} // namespace throng
