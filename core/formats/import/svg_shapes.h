#pragma once

// The shapes that an SVG document paints, placed and clipped. Qt SVG would misplace uses, symbols and nested
// pages, and knows no clipping paths, masks or CSS transforms.

#include "core/formats/import/plan.h"
#include "core/formats/import/svg_style.h"
#include "core/formats/import/svg_tree.h"

namespace throng {

struct SvgShape {
    /// Its fills and its bare lines, under the names of the groups that it is in.
    Layer drawing;
    Layer rim = {}; ///< The lines round its fills.
    SvgPaint fill = {};
    SvgPaint stroke = {};
    double strokeWidth = 0;   ///< As it is painted. Its lines have that width only if the document gives one.
    bool isPaper = false;     ///< It only covers others.
    bool hasGapInRim = false; ///< Which makes it a room, though its fill is whole.

    const SvgPaint& mainPaint() const { return drawing.fills.empty() ? stroke : fill; }

    /// What its stroke covers.
    std::vector<Polygon> strokeArea() const;
};

struct SvgPage {
    QSizeF viewport;            ///< What percentages refer to.
    QTransform toPlan;          ///< To user units from the lower left corner, with y up.
    Box bounds;                 ///< Empty if the drawing gives no size.
    std::optional<double> unit; ///< In metres.
};

/// In the order of painting. Notes in `plan` what it leaves out. Throws InputError.
std::vector<SvgShape> shapesIn(const SvgElement& root, const SvgPage& page, const ImportFile& file,
                               Plan& plan);

/// Paint in the colour of the paper or of the floor is how many drawings make a gap in a wall.
/// Takes from each shape what such paint covers later, and marks the shapes that do nothing else.
void applyOverpaint(std::span<SvgShape> shapes, const QColor& paper);

} // namespace throng
