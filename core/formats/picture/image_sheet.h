#pragma once

#include "core/formats/atomic_file.h"
#include "core/formats/picture/sheet.h"

#include <QImage>
#include <QPainter>

namespace throng::picture {

/// Draws into an image of the view's size, while it lives.
class ImageSheet : public Sheet {
public:
    ImageSheet(QImage& image, const View& shown);

    void shape(std::span<const Ring> rings, const Style& style, std::string_view title) override;
    void line(std::span<const Vec2> points, const Style& style, std::string_view title) override;
    void disc(Vec2 centre, double radius, const Style& style) override;
    void text(Vec2 place, std::string_view words, Align align) override;

private:
    void use(const Style& style);
    QPointF pixelOf(Vec2 place) const;
    QPolygonF pixelsOf(std::span<const Vec2> points) const;

    bool _hasFonts;
    QPainter _painter;
};

/// Blank paper. Throws std::bad_alloc.
QImage imageFor(const View& view);

/// Throws WriteError.
void writePng(const QImage& image, AtomicFile& file);

} // namespace throng::picture
