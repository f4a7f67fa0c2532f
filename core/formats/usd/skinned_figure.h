#pragma once

#include "core/animation/role.h"

namespace throng::usd {

/// The paths of a figure's joints, as the value of a `joints` attribute.
std::string jointPathsOf(const animation::Figure& figure);

/// The primvar from which a material with no picture takes its colour.
std::string colourPrimvarOf(std::size_t material);

/// The prim /World/Figures/`name`, with the skeleton, meshes and materials of the role's figure. `pictures`
/// are the asset paths of its images.
std::string skinnedFigure(const animation::Role& role, const std::string& name,
                          std::span<const std::string> pictures);

} // namespace throng::usd
