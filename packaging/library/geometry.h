#pragma once

// Throng::geometry: points, boxes, segments and polygons, and merging polygons.

#include "throng/geometry/boolean.h"
#include "throng/geometry/polygon.h"
