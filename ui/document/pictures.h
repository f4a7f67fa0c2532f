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

/// In the editor, pictures and characters have absolute paths. A scene file gives them from its own folder,
/// so that all can be moved together.
Scene withAbsolutePictures(Scene scene, const QString& sceneFile);
Scene withRelativePictures(Scene scene, const QString& sceneFile);

/// A picture that cannot be read counts as square.
Box boundsOf(const Underlay& underlay);

} // namespace throng::ui
