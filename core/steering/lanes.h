#pragma once

#include "core/steering/stance.h"

namespace throng {

/// The lane in which someone should round their next corner: one outside of whoever walks abreast of them
/// on the inside. Passed on from neighbour to neighbour, this spreads a crowd over the width of a bend.
float laneAmong(const Bodies& bodies, std::span<const Stance> stances, BodyIndex self,
                std::span<const BodyIndex> close);

} // namespace throng
