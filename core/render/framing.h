#pragma once

#include "geometry/box.h"

#include <QPointF>
#include <QSizeF>

namespace throng {

/// Which part of the floor a picture shows. It maps metres to pixels in double precision, so that
/// survey coordinates draw as steadily as small ones.
struct Framing {
    static constexpr double firstScale = 10;
    static constexpr double leastScale = 0.02;
    static constexpr double mostScale = 2000;

    Vec2 centre;
    double scale = firstScale; ///< Pixels to the metre.
    QSizeF size;
    double leastRadius = 4.5; ///< In pixels. No body or point goal is drawn smaller.

    QPointF toPixel(Vec2 place) const {
        return {size.width() / 2 + (place.x - centre.x) * scale,
                size.height() / 2 - (place.y - centre.y) * scale};
    }

    Vec2 toPlace(QPointF pixel) const {
        return centre + Vec2{pixel.x() - size.width() / 2, size.height() / 2 - pixel.y()} / scale;
    }

    Box visible() const { return {toPlace({0, size.height()}), toPlace({size.width(), 0})}; }

    /// The spacing of the grid that is drawn and snapped to, in metres.
    double gridStep() const {
        for (const double step : {0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0, 10.0, 50.0, 100.0})
            if (step * scale >= firstScale)
                return step;
        return 1000;
    }
};

} // namespace throng
