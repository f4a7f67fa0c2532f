#pragma once

// What pictures are painted on, so that SVG, PNG and video show the same.

#include "core/formats/atomic_file.h"
#include "core/formats/export_options.h"
#include "core/render/colours.h"
#include "core/render/shapes.h"

namespace throng::picture {

/// Which ground a picture shows, with north up, above a footer for the scale. All but its size is in
/// points, so that lines and letters grow with the picture.
struct View {
    /// All of `ground` is in view. With no size, the picture takes the ground's proportions.
    View(const Box& ground, std::optional<PixelSize> wanted);

    PixelSize size;
    double point = 1;  ///< In pixels.
    double footer = 0; ///< A very small picture has none.
    Framing framing;
};

/// A painter that works in points, and what formats add to painting.
class Sheet {
public:
    static constexpr double letterHeight = 12;

    enum class Align : std::uint8_t { Left, Centre, Right };

    explicit Sheet(const View& shown) : view(shown) {}
    virtual ~Sheet() = default;

    virtual void beginLayer(std::string_view /*name*/) {}

    /// Names the next shape, where the format can.
    virtual void title(std::string_view /*name*/) {}

    virtual void longLine(const QPolygonF& line) { painter.drawPolyline(line); }

    /// `place` is halfway up the letters.
    virtual void text(QPointF place, std::string_view words, Align align) = 0;

    const View view;
    const Colours& look = lightColours();
    QPainter painter;

protected:
    void begin(QPaintDevice& device);
};

/// Writes SVG as it is painted, with a group for each layer. Throws WriteError.
/// QSvgGenerator would keep the whole file in memory, and has neither groups nor titles for shapes.
void writeSvg(AtomicFile& file, const View& view, const std::function<void(Sheet&)>& draw);

} // namespace throng::picture
