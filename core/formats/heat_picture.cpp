#include "core/formats/heat_picture.h"

#include "core/formats/picture/drawing.h"
#include "core/formats/picture/image_sheet.h"

#include <fmt/format.h>

namespace throng {
namespace {

constexpr int shades = 256;
constexpr QRgb opaque = 0xff000000;

/// At the right of the footer.
void drawLegend(QImage& image, const picture::View& view, const std::string& caption, double top) {
    if (view.footer() == 0)
        return;
    const double point = view.point();
    const double middle = view.size().height - view.footer() / 2;
    const QRectF bar(view.size().width - 190 * point, middle - 6 * point, 130 * point, 12 * point);
    QPainter(&image).drawImage(bar, heatScaleImage());
    picture::ImageSheet sheet(image, view);
    sheet.text(view.toGround({bar.left() - 5 * point, middle}), caption + "     0",
               picture::Sheet::Align::Right);
    sheet.text(view.toGround({bar.right() + 5 * point, middle}), fmt::format("≥ {:g}", top),
               picture::Sheet::Align::Left);
}

} // namespace

QImage heatImageOf(const HeatMap& map, double topOfScale) {
    const QImage scale = heatScaleImage();
    const auto* colours = reinterpret_cast<const QRgb*>(scale.constScanLine(0));
    QImage image(map.columns, map.rows, QImage::Format_ARGB32_Premultiplied);
    for (int row = 0; row < map.rows; ++row) {
        auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(map.rows - 1 - row));
        for (int column = 0; column < map.columns; ++column) {
            const float value = map.at(column, row);
            pixels[column] =
                map.shows(value) ? colours[std::lrint(std::min(value / topOfScale, 1.0) * (shades - 1))] : 0;
        }
    }
    return image;
}

QImage heatScaleImage() {
    QImage image(shades, 1, QImage::Format_RGB32);
    for (int shade = 0; shade < shades; ++shade)
        image.setPixel(shade, 0, opaque | heatColour(shade / (shades - 1.0)));
    return image;
}

void paintCells(QPainter& painter, const HeatMap& map, const QImage& image, const Box& ground,
                double pixelsPerMetre) {
    if (!ground.overlaps(map.bounds()))
        return;
    // Only the cells in view, as all of them may be millions of pixels wide.
    const Vec2 northWest{map.corner.x, map.bounds().high.y};
    const auto cellAt = [&](double x, double y) {
        return QPoint(static_cast<int>(std::clamp((x - northWest.x) / map.cellSize, 0.0, map.columns - 1.0)),
                      static_cast<int>(std::clamp((northWest.y - y) / map.cellSize, 0.0, map.rows - 1.0)));
    };
    const QRect cells(cellAt(ground.low.x, ground.high.y), cellAt(ground.high.x, ground.low.y));
    const QPointF corner = QPointF(northWest.x - ground.low.x, ground.high.y - northWest.y) +
                           QPointF(cells.topLeft()) * map.cellSize;
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    painter.drawImage(QRectF(corner * pixelsPerMetre, QSizeF(cells.size()) * map.cellSize * pixelsPerMetre),
                      image, cells);
}

QImage heatPictureOf(const Measures& measures, const HeatKind& kind, const Scene& scene,
                     const ExportOptions& options) {
    using namespace picture;
    const HeatMap map = heatMapOf(measures, kind);
    const double top = topOfScale(map);
    const View view(options.view.value_or(groundToShow(scene, map.bounds())), options.size);
    QImage image = imageFor(view);
    {
        ImageSheet sheet(image, view);
        drawFloor(sheet, scene);
    }
    {
        QPainter painter(&image);
        paintCells(painter, map, heatImageOf(map, top), view.ground(), view.pixelsPerMetre());
    }
    {
        ImageSheet sheet(image, view);
        drawWalls(sheet, scene);
        drawDoors(sheet, scene, {});
        drawFooter(sheet, {}, {});
    }
    drawLegend(
        image, view,
        fmt::format("{} ({}), {} to {}", kind.label, kind.unit, clockOf(measures.from), clockOf(measures.to)),
        top);
    return image;
}

} // namespace throng
