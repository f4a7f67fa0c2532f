#pragma once

// How one person looks from above.

#include "core/simulation/frame.h"

#include <QImage>

#include <unordered_map>

class QPainter;

namespace throng::ui {

struct Figure {
    double radius = 0; ///< In pixels.
    double heading = 0;
    QRgb colour = 0;
    Activity activity = Activity::Standing;
    bool selected = false;
};

/// A disc with a wedge that shows the facing, and a badge for any state but walking and standing.
void drawFigure(QPainter& painter, QPointF centre, const Figure& figure);

/// Small pictures of figures, which are far quicker to stamp into an image than figures are to draw.
class FigureStamps {
public:
    /// The pixels of a premultiplied image. Asking the image for them at each stamp costs too much.
    struct Sheet {
        explicit Sheet(QImage& image)
            : pixels(reinterpret_cast<QRgb*>(image.bits())), width(image.width()), height(image.height()),
              pixelRatio(image.devicePixelRatio()) {}

        QRgb* pixels;
        int width;
        int height;
        double pixelRatio;
    };

    void stamp(const Sheet& sheet, QPointF centre, const Figure& figure);
    void clear() { _stamps.clear(); }

private:
    struct Stamp {
        int side = 0;
        std::vector<QRgb> pixels;
    };

    const Stamp& stampOf(Figure figure, double pixelRatio);

    std::unordered_map<std::uint64_t, Stamp> _stamps;
};

} // namespace throng::ui
