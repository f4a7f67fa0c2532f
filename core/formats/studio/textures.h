#pragma once

#include "core/shot/body_model.h"

namespace throng::studio {

/// Decodes the images that give the materials their colours.
shot::Textures texturesOf(std::span<const animation::Material> materials,
                          std::span<const animation::Image> images);

} // namespace throng::studio
