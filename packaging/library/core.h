#pragma once

// Throng::core: a scene as plain values, its simulation, and the frames that this yields.

#include "throng/core/recording/frame_sampler.h"
#include "throng/core/scene/duration.h"
#include "throng/core/simulation/simulation.h"
#include "throng/geometry.h"
