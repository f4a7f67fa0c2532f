#pragma once

// What the 3-D view draws over its picture. Each `Shot` here has the view's own size.

#include "ui/view/ground_tool.h"

namespace throng::ui {

/// A ring round the feet of each selected person.
void drawRings(QPainter& painter, const shot::Shot& shot, const Frame& frame);

/// Each as a small pyramid.
void drawCameraOutlines(QPainter& painter, const shot::Shot& shot, const Stage& stage);

void drawDrag(QPainter& painter, const shot::Shot& shot, const GroundTool& tool, QPointF pointer);

/// Dims what is outside a camera's frame.
void drawFrameBorder(QPainter& painter, const QRectF& view, const QRectF& frame);

/// Lines of text at the foot of the view.
void drawNotes(QPainter& painter, const QRectF& view, const QStringList& notes);

} // namespace throng::ui
