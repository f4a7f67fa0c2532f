#pragma once

// What pictures are drawn on, so that SVG, PNG and video show the same.

#include "core/formats/export_options.h"

namespace throng::picture {

/// Which ground a picture shows, with north up, above a footer for the scale.
class View {
public:
    /// All of `ground` is in view. With no size, the picture takes the ground's proportions.
    View(const Box& ground, std::optional<PixelSize> size);

    PixelSize size() const { return _size; }
    double pixelsPerMetre() const { return _scale; }

    /// The pixels in a point, which is the unit of lines and letters.
    double point() const;

    /// In pixels. A very small picture has none.
    double footer() const;

    /// Pixels count from the top left corner.
    Vec2 toPixel(Vec2 place) const {
        return {(place.x - _corner.x) * _scale, (_corner.y - place.y) * _scale};
    }
    Vec2 toGround(Vec2 pixel) const { return _corner + Vec2{pixel.x, -pixel.y} / _scale; }

    /// All that the picture covers.
    Box ground() const { return {toGround({0, 1.0 * _size.height}), toGround({1.0 * _size.width, 0})}; }

private:
    PixelSize _size;
    double _scale = 1;
    Vec2 _corner;
};

struct Style {
    std::optional<Colour> fill = {};
    std::optional<Colour> ink = {};
    double width = 1; ///< In points.
    double opacity = 1;
    bool dashed = false;
};

/// Takes the scene's coordinates. A title names a shape, where the format can.
class Sheet {
public:
    static constexpr double letterHeight = 12; ///< In points.
    static constexpr Colour paper = 0xfcfbf8;
    static constexpr Colour ink = 0x23272e;

    enum class Align : std::uint8_t { Left, Centre, Right };

    explicit Sheet(const View& shown) : view(shown) {}
    virtual ~Sheet() = default;

    virtual void beginLayer(std::string_view /*name*/) {}

    /// A ring within another is a hole.
    virtual void shape(std::span<const Ring> rings, const Style& style, std::string_view title) = 0;
    virtual void line(std::span<const Vec2> points, const Style& style, std::string_view title) = 0;
    virtual void disc(Vec2 centre, double radius, const Style& style) = 0;

    /// `place` is halfway up the letters.
    virtual void text(Vec2 place, std::string_view words, Align align) = 0;

    const View view;
};

} // namespace throng::picture
