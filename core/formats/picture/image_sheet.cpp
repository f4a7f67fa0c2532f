#include "core/formats/picture/image_sheet.h"

#include "core/formats/picture/fonts.h"

#include <QBuffer>
#include <QPainterPath>

namespace throng::picture {

ImageSheet::ImageSheet(QImage& image, const View& shown)
    : Sheet(shown), _hasFonts(provideFonts()), _painter(&image) {
    _painter.setRenderHint(QPainter::Antialiasing);
}

void ImageSheet::shape(std::span<const Ring> rings, const Style& style, std::string_view /*title*/) {
    QPainterPath path;
    for (const Ring& ring : rings) {
        path.addPolygon(pixelsOf(ring));
        path.closeSubpath();
    }
    use(style);
    _painter.drawPath(path);
}

void ImageSheet::line(std::span<const Vec2> points, const Style& style, std::string_view /*title*/) {
    // Qt's time for a wide line grows with the square of its crossings, so a long one goes in stretches.
    constexpr std::size_t stretch = 200;
    use(style);
    for (std::size_t first = 0; first + 1 < points.size(); first += stretch)
        _painter.drawPolyline(pixelsOf(points.subspan(first, std::min(stretch + 1, points.size() - first))));
}

void ImageSheet::disc(Vec2 centre, double radius, const Style& style) {
    use(style);
    _painter.drawEllipse(pixelOf(centre), radius * view.pixelsPerMetre(), radius * view.pixelsPerMetre());
}

void ImageSheet::text(Vec2 place, std::string_view words, Align align) {
    if (!_hasFonts)
        return;
    QFont font("sans-serif");
    font.setPixelSize(qRound(letterHeight * view.point()));
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    _painter.setFont(font);
    use({.ink = ink});
    const Qt::Alignment side = align == Align::Left    ? Qt::AlignLeft
                               : align == Align::Right ? Qt::AlignRight
                                                       : Qt::AlignHCenter;
    _painter.drawText(QRectF(pixelOf(place), QSizeF(0, 0)),
                      (side | Qt::AlignVCenter).toInt() | Qt::TextDontClip | Qt::TextSingleLine,
                      QString::fromStdString(std::string(words)));
}

void ImageSheet::use(const Style& style) {
    _painter.setOpacity(style.opacity);
    _painter.setBrush(style.fill ? QBrush(QColor::fromRgb(*style.fill)) : QBrush());
    if (style.ink)
        _painter.setPen(QPen(QColor::fromRgb(*style.ink), style.width * view.point(),
                             style.dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    else
        _painter.setPen(Qt::NoPen);
}

QPointF ImageSheet::pixelOf(Vec2 place) const {
    const Vec2 pixel = view.toPixel(place);
    return {pixel.x, pixel.y};
}

QPolygonF ImageSheet::pixelsOf(std::span<const Vec2> points) const {
    QPolygonF pixels;
    for (const Vec2 point : points)
        pixels.append(pixelOf(point));
    return pixels;
}

QImage imageFor(const View& view) {
    QImage image(view.size().width, view.size().height, QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(QColor::fromRgb(Sheet::paper));
    return image;
}

void writePng(const QImage& image, AtomicFile& file) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        file.fail("the picture could not be encoded");
    file.write({buffer.data().data(), static_cast<std::size_t>(buffer.size())});
}

} // namespace throng::picture
