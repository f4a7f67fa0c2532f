#include "core/formats/heat_map_file.h"
#include "core/formats/picture/drawing.h"
#include "core/formats/picture/image_sheet.h"

#include <fmt/format.h>

namespace throng {
namespace {

constexpr int shades = 256;
constexpr QRgb opaque = 0xff000000;

/// At the right of the footer.
void drawLegend(picture::Sheet& sheet, const std::string& caption, double top) {
    if (sheet.view.footer == 0)
        return;
    const QSizeF size = sheet.view.framing.size;
    const double middle = size.height() - sheet.view.footer / 2;
    const QRectF bar(size.width() - 190, middle - 6, 130, 12);
    sheet.painter.drawImage(bar, heatScaleImage());
    sheet.text({bar.left() - 5, middle}, caption + "     0", picture::Sheet::Align::Right);
    sheet.text({bar.right() + 5, middle}, fmt::format("≥ {:g}", top), picture::Sheet::Align::Left);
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

void paintCells(QPainter& painter, const HeatMap& map, const QImage& image, const Framing& framing) {
    const Box ground = framing.visible();
    if (!ground.overlaps(map.bounds()))
        return;
    // Only the cells in view, as all of them may be millions of pixels wide.
    const Vec2 northWest{map.corner.x, map.bounds().high.y};
    const auto cellAt = [&](double x, double y) {
        return QPoint(static_cast<int>(std::clamp((x - northWest.x) / map.cellSize, 0.0, map.columns - 1.0)),
                      static_cast<int>(std::clamp((northWest.y - y) / map.cellSize, 0.0, map.rows - 1.0)));
    };
    const QRect cells(cellAt(ground.low.x, ground.high.y), cellAt(ground.high.x, ground.low.y));
    const double side = map.cellSize * framing.scale;
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    painter.drawImage(
        QRectF(framing.toPixel(northWest) + QPointF(cells.topLeft()) * side, QSizeF(cells.size()) * side),
        image, cells);
}

QImage heatPictureOf(const Measures& measures, const HeatKind& kind, const Scene& scene,
                     const ExportOptions& options) {
    using namespace picture;
    const HeatMap map = heatMapOf(measures, kind, options.level.value_or(0));
    const LevelPlan plan(std::make_shared<Scene>(scene), options.level.value_or(0));
    const double top = topOfScale(map);
    const View view(options.view.value_or(groundToShow(scene, map.bounds())), options.size);
    QImage image = imageFor(view);
    ImageSheet sheet(image, view);
    drawFloor(sheet, plan);
    paintCells(sheet.painter, map, heatImageOf(map, top), view.framing);
    drawWallsAndDoors(sheet, plan, {});
    drawFooter(sheet, {}, {});
    drawLegend(sheet,
               fmt::format("{}{} ({}), {} to {}", headingOf(plan), kind.label, kind.unit,
                           clockOf(measures.from), clockOf(measures.to)),
               top);
    sheet.painter.end();
    return image;
}

} // namespace throng
