#pragma once

// Edits of obstacles: merging, subtracting, cutting doors, and choosing the layout that is in use.

#include "ui/document/document.h"

namespace throng::ui {

/// Replaces the selected obstacles and walls with their union.
Edit mergedSelection(const Document& document);

/// Cuts the other selected obstacles and walls out of the largest, and removes them.
Edit subtractedSelection(const Document& document);

/// An opening in a wall or in a thin polygon obstacle.
struct Doorway {
    ActorId obstacle = 0;
    Segment side;       ///< The stretch of a wall's line, or the side of a polygon, that it lies on.
    Segment opening;    ///< Along the middle of the wall, in the direction of `side`.
    double depth = 0.2; ///< The thickness of the wall.

    Polygon hole() const;
};

/// A door of this width in the wall of the level in hand that is nearest to `point`, if there is one within
/// `reach`.
std::optional<Doorway> doorNear(const Document& document, Vec2 point, double reach, double width);

/// The same door between the places on its wall that are nearest to two points.
Doorway doorBetween(Doorway door, Vec2 from, Vec2 to);

Edit doorCut(const Document& document, const Doorway& door);

/// The layouts that obstacles or the settings name, in the order in which they first appear.
std::vector<std::string> layoutsOf(const Scene& scene);

/// As one undo step. An empty name leaves out the obstacles of every layout.
void chooseLayout(Document& document, const std::string& layout);

} // namespace throng::ui
