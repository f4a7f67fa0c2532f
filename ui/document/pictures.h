#pragma once

// The pictures of tracing underlays.

#include "core/scene/scene.h"

#include <QString>

class QImage;

namespace throng::ui {

/// Null if the file cannot be read. The last few are kept in memory.
QImage pictureOf(const Underlay& underlay);

/// Reads the file afresh, and says why it is no picture; empty if it is one.
QString faultInPicture(const QString& file);

/// A picture that cannot be read counts as square.
Box boundsOf(const Underlay& underlay);

} // namespace throng::ui
