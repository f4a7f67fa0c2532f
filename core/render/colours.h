#pragma once

#include "core/scene/activity.h"
#include "core/scene/scene.h"

#include <QColor>

namespace throng {

/// The colours of the canvas and of pictures. Hues are from the Okabe-Ito set, and no meaning rests on hue
/// alone.
struct Colours {
    QColor paper;
    QColor outside; ///< Beyond the walkable area.
    QColor ink;
    QColor accent;
    QColor obstacle;
    QColor wall;
    QColor goal;
    QColor exit;
    QColor walking;
    QColor standing;
    QColor waiting;
    QColor trouble;
    QColor acceleration;
    QColor chasing;
    QColor chased;
    QColor injured;
    QColor dead;
    QColor door;
    QColor gauge;
    QColor link; ///< And lifts.
    QColor cue;  ///< And all else that is directed: pins, paths and times to arrive.

    /// The actor's own colour, or that of its kind.
    QColor of(const Actor& actor) const;
    QColor of(Activity activity) const;
};

const Colours& lightColours();
const Colours& darkColours();

inline QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

} // namespace throng
