#pragma once

#include <string>

namespace throng {

/// The JSON Schema of the scene file, of which resources/throng-scene.schema.json is a copy.
std::string sceneSchema();

} // namespace throng
