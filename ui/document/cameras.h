#pragma once

// Edits of cameras.

#include "ui/document/document.h"

namespace throng::ui {

/// Adds a key at the frame that is nearest to the time, or replaces the one that is there.
void setKey(Camera& camera, double time, double fps, const Viewpoint& view);

/// Puts the camera there: for good if it has no keys, and else by a key.
Edit cameraPlaced(const Document& document, Actor camera, double time, const Viewpoint& view);

/// A camera that loses its last key stays where that had it.
void removeKey(Camera& camera, std::size_t index);

/// The scene's first becomes its main one.
Edit cameraAdded(const Document& document, const Viewpoint& view);

/// The main camera, or else the first. Null if there is none.
const Actor* shotCameraOf(const Scene& scene);

/// With 0, the scene has none.
Edit mainCameraChosen(const Scene& scene, ActorId camera);

} // namespace throng::ui
