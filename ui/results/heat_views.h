#pragma once

// Heat maps on the canvas and in the Results panel.

#include "core/render/framing.h"
#include "ui/results/comparison.h"

#include <QImage>
#include <QWidget>

namespace throng::ui {

class Canvas;

/// Draws the chosen map under the people, with its legend, for as long as the comparison lives.
void addOverlay(Canvas& canvas, Comparison& comparison);

/// The maps of the present run and the baseline side by side, each with its own walls, on one scale.
QWidget* mapPair(const Comparison& comparison);

} // namespace throng::ui
