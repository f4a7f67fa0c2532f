#include "core/formats/import/clipping.h"
#include "core/formats/import/outlines.h"
#include "core/formats/import/readers.h"
#include "core/formats/import/svg_tracer.h"

#include <QColor>

#include <set>

namespace throng {
namespace {

constexpr double metresPerPixel = 0.0254 / 96;

/// A group with more colours than this is a picture, and not layers.
constexpr std::size_t mostColours = 12;

struct Page {
    QSizeF viewport;            ///< What percentages refer to.
    QTransform toPlan;          ///< To user units from the lower left corner, with y up.
    Box bounds;                 ///< Empty if the drawing gives no size.
    std::optional<double> unit; ///< In metres.
};

Page pageOf(const SvgElement& root) {
    const std::optional<QRectF> viewBox = viewBoxOf(root);
    // A percentage is of a window, which there is none of.
    QSizeF size(svgLength(root["width"], 0).value_or(0), svgLength(root["height"], 0).value_or(0));
    if (viewBox && size.isEmpty()) {
        const double zoom = std::max(size.width() / viewBox->width(), size.height() / viewBox->height());
        size = viewBox->size() * (zoom > 0 ? zoom : 1);
    }
    const QTransform toPixels = fittedInto(size, root);
    const double zoom = toPixels.m11();
    Page page{viewBox ? viewBox->size() : size,
              toPixels * QTransform(1 / zoom, 0, 0, -1 / zoom, 0, size.height() / zoom),
              {},
              {}};
    if (!size.isEmpty())
        page.bounds = {{}, Vec2{size.width(), size.height()} / zoom};
    if (isPhysicalLength(root["width"]) || isPhysicalLength(root["height"]))
        page.unit = zoom * metresPerPixel;
    return page;
}

std::string colourOf(const SvgStyle& style) {
    const QString& paint = style.isFilled() ? style.fill : style.stroke;
    const QColor colour(paint);
    return (colour.isValid() ? colour.name() : paint.startsWith("url") ? "pattern" : paint).toStdString();
}

Layer drawingOf(const SvgCopy::Shape& shape, TracedShape& traced) {
    Layer drawing{shape.group.toStdString()};
    drawing.hidden = !shape.style.displayed || !shape.style.visible;
    std::vector<Ring> rings;
    for (std::vector<Vec2>& line : traced.lines) {
        Stroke stroke{std::move(line), shape.style.isStroked() ? shape.strokeWidth * traced.scale : 0};
        // Black is the default fill, so many an open line has one by oversight.
        if (shape.style.isFilled() && stroke.points.size() > 2 &&
            (stroke.isClosed() || !shape.style.isStroked()))
            rings.push_back(std::move(stroke.points));
        else
            drawing.strokes.push_back(std::move(stroke));
    }
    drawing.fills = nested(rings, shape.style.evenOdd ? FillRule::EvenOdd : FillRule::NonZero);
    return drawing;
}

/// The regions that a drawing's clipping paths let show.
class ClipPaths {
public:
    /// Whatever its paint, a part counts as filled.
    void addPart(const SvgCopy::Shape& shape, std::size_t path, std::vector<Ring> rings) {
        if (!shape.style.displayed || !shape.style.visible)
            return;
        std::erase_if(rings, [](const Ring& ring) { return ring.size() < 3; });
        Layer part{.name = {},
                   .fills = nested(rings, shape.style.clipsEvenOdd ? FillRule::EvenOdd : FillRule::NonZero)};
        cut(part, shape);
        std::ranges::move(part.fills, std::back_inserter(_regions[path]));
    }

    void cut(Layer& drawing, const SvgCopy::Shape& shape) {
        for (const std::size_t path : shape.clips)
            clip(drawing, _regions[path]);
    }

private:
    std::map<std::size_t, std::vector<Polygon>> _regions;
};

bool isBackground(const Layer& drawing, const Box& page) {
    return !page.empty() && drawing.fills.size() == 1 && drawing.fills[0].outline.size() <= 5 &&
           areaOf(drawing.fills[0]) > 0.99 * page.size().x * page.size().y;
}

/// Sorts shapes into layers: by group, and within one by colour, which is all that is left of the layers
/// of a drawing that came through PDF.
class Sorter {
public:
    void add(Layer drawing, const std::string& colour) {
        if (!drawing.hidden)
            _colours[drawing.name].insert(colour);
        _drawings.emplace_back(std::move(drawing), colour);
    }

    std::vector<Layer> layers() {
        std::map<std::string, Layer> byName;
        for (auto& [drawing, colour] : _drawings) {
            const std::size_t colours = _colours[drawing.name].size();
            const std::string part = drawing.hidden                          ? (colours > 0 ? "hidden" : "")
                                     : colours > 1 && colours <= mostColours ? colour
                                                                             : "";
            const std::string name =
                (drawing.name.empty() ? "ungrouped" : drawing.name) + (part.empty() ? "" : '/' + part);
            Layer& layer =
                byName.try_emplace(name, Layer{.name = name, .hidden = drawing.hidden}).first->second;
            std::ranges::move(drawing.strokes, std::back_inserter(layer.strokes));
            std::ranges::move(drawing.fills, std::back_inserter(layer.fills));
        }
        std::vector<Layer> all;
        all.reserve(byName.size());
        for (auto& entry : byName)
            all.push_back(std::move(entry.second));
        return all;
    }

private:
    std::vector<std::pair<Layer, std::string>> _drawings;
    std::map<std::string, std::set<std::string>> _colours; ///< Of what each group shows.
};

} // namespace

Plan readSvg(const ImportFile& file, const std::stop_token& /*stop*/) {
    const SvgElement root = parseSvg(file);
    const Page page = pageOf(root);
    const SvgCopy copy = copyForQt(root, page.viewport, file);
    std::vector<TracedShape> traced =
        traceSvg(copy, page.toPlan, page.bounds.empty() ? 0 : length(page.bounds.size()));

    Plan plan{.layers = {}, .unit = page.unit, .skipped = copy.skipped};
    Sorter sorter;
    ClipPaths clipPaths;
    const bool isAlone =
        std::ranges::count_if(copy.shapes, [](const auto& shape) { return !shape.partOf; }) == 1;
    bool isFirst = true;
    std::size_t masked = 0;
    for (std::size_t i = 0; i < traced.size(); ++i) {
        const SvgCopy::Shape& shape = copy.shapes[i];
        const SvgStyle& style = shape.style;
        if (shape.partOf) {
            clipPaths.addPart(shape, *shape.partOf, std::move(traced[i].lines));
            continue;
        }
        if (traced[i].lines.empty() || (!style.isFilled() && !style.isStroked())) {
            ++plan.skipped["shapes that draw nothing"];
            continue;
        }
        plan.skipped["ends of paths with over 32,767 points"] += traced[i].isCutShort ? 1 : 0;
        Layer drawing = drawingOf(shape, traced[i]);
        clipPaths.cut(drawing, shape);
        if (boundsOf(drawing).empty()) {
            ++plan.skipped["shapes that are clipped away"];
            continue;
        }
        const bool mayBeBackground = std::exchange(isFirst, false) && !isAlone && !style.isStroked();
        if (mayBeBackground && isBackground(drawing, page.bounds))
            drawing = {"page background", {}, drawing.fills, true};
        else if (!page.bounds.empty() && !page.bounds.grown(1e-6).overlaps(boundsOf(drawing)))
            drawing = {"off the page", drawing.strokes, drawing.fills, true};
        masked += style.masked && !drawing.hidden ? 1 : 0;
        sorter.add(std::move(drawing), colourOf(style));
    }
    plan.layers = sorter.layers();
    if (masked > 0)
        plan.warnings.push_back("shapes under a mask or an unusual clipping path (" + std::to_string(masked) +
                                ") are taken whole");
    return plan;
}

} // namespace throng
