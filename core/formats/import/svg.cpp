#include "core/formats/import/readers.h"
#include "core/formats/import/svg_shapes.h"
#include "core/formats/import/svg_style.h"

#include <array>
#include <set>

namespace throng {
namespace {

constexpr double metresPerPixel = 0.0254 / 96;

/// A group with more colours than this is a picture, and not layers.
constexpr std::size_t mostColours = 12;

SvgPage pageOf(const SvgElement& root) {
    const std::optional<QRectF> viewBox = viewBoxOf(root);
    // A percentage is of a window, which there is none of.
    QSizeF size(svgLength(root["width"], 0).value_or(0), svgLength(root["height"], 0).value_or(0));
    if (viewBox && size.isEmpty()) {
        const double zoom = std::max(size.width() / viewBox->width(), size.height() / viewBox->height());
        size = viewBox->size() * (zoom > 0 ? zoom : 1);
    }
    const QTransform toPixels = fittedInto(size, root);
    const double zoom = toPixels.m11();
    SvgPage page{viewBox ? viewBox->size() : size,
                 toPixels * QTransform(1 / zoom, 0, 0, -1 / zoom, 0, size.height() / zoom),
                 {},
                 {}};
    if (!size.isEmpty())
        page.bounds = {{}, Vec2{size.width(), size.height()} / zoom};
    if (isPhysicalLength(root["width"]) || isPhysicalLength(root["height"]))
        page.unit = zoom * metresPerPixel;
    return page;
}

bool isBackground(const Layer& drawing, const Box& page) {
    return !page.empty() && drawing.fills.size() == 1 && drawing.fills[0].outline.size() <= 5 &&
           areaOf(drawing.fills[0]) > 0.99 * page.size().x * page.size().y;
}

/// Hides the page's background and what lies off the page. Returns the colour of the paper.
QColor setAsideThePage(std::span<SvgShape> shapes, const SvgElement& root, const Box& page) {
    const SvgStyle style = SvgStyleSheet(root).styleOf(std::array{&root}, {});
    const QString background = style[style["background"].isEmpty() ? "background-color" : "background"];
    SvgPaint paper = svgPaint(background.isEmpty() ? "white" : background.toLower(), 1);
    for (SvgShape& shape : shapes) {
        Layer& drawing = shape.drawing;
        if (&shape == shapes.data() && shapes.size() > 1 && shape.rim.strokes.empty() &&
            isBackground(drawing, page)) {
            paper = drawing.hidden ? paper : shape.fill;
            drawing = {"page background", {}, drawing.fills, true};
        } else if (!page.empty() && !page.grown(1e-6).overlaps(boundsOf(drawing))) {
            drawing = {"off the page", drawing.strokes, drawing.fills, true};
        }
    }
    return paper.isOpaque() ? paper.colour : QColor(Qt::white);
}

/// A large, light shape with a dark line round it is a floor and its walls.
bool isWalledFloor(const SvgShape& shape, Vec2 planSize) {
    double area = 0;
    for (const Polygon& fill : shape.drawing.fills)
        area += areaOf(fill);
    return area > planSize.x * planSize.y / 100 && shape.fill.isLight() && !shape.stroke.isLight() &&
           !shape.rim.strokes.empty() && shape.strokeWidth > length(planSize) / 2000;
}

/// Sorts shapes into layers: by group, and within one by colour, which is all that is left of the layers
/// of a drawing that came through PDF.
class Sorter {
public:
    void add(Layer drawing, const SvgPaint& paint, bool isPaper = false) {
        if (!drawing.hidden)
            _colours[drawing.name].insert(paint.name());
        const std::string part = drawing.hidden ? "hidden" : isPaper ? "paper" : paint.name();
        drawing.hidden = drawing.hidden || isPaper;
        _drawings.emplace_back(std::move(drawing), part);
    }

    std::vector<Layer> layers() {
        std::map<std::string, Layer> byName;
        for (auto& [drawing, colour] : _drawings) {
            const std::size_t colours = _colours[drawing.name].size();
            const bool isApart = drawing.hidden ? colours > 0 : colours > 1 && colours <= mostColours;
            const std::string name =
                (drawing.name.empty() ? "ungrouped" : drawing.name) + (isApart ? '/' + colour : "");
            Layer& layer =
                byName.try_emplace(name, Layer{.name = name, .hidden = drawing.hidden}).first->second;
            moveShapes(drawing, layer);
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
    const SvgPage page = pageOf(root);
    Plan plan{.layers = {}, .unit = page.unit, .isPicture = true};
    std::vector<SvgShape> shapes = shapesIn(root, page, file, plan);
    applyOverpaint(shapes, setAsideThePage(shapes, root, page.bounds));

    Box bounds;
    for (const SvgShape& shape : shapes)
        bounds.add(shape.drawing.hidden ? Box{} : boundsOf(shape.drawing));
    Sorter sorter;
    for (SvgShape& shape : shapes) {
        const bool isFloor = !shape.drawing.hidden && isWalledFloor(shape, bounds.size());
        if (isFloor || shape.hasGapInRim)
            sorter.add({shape.drawing.name, std::move(shape.rim.strokes)}, shape.stroke);
        if (shape.hasGapInRim && (!isFloor || shape.fill.looksLike(Qt::white)))
            shape.drawing.fills.clear();
        const SvgPaint paint = shape.mainPaint();
        if (!boundsOf(shape.drawing).empty())
            sorter.add(std::move(shape.drawing), paint, shape.isPaper);
    }
    plan.layers = sorter.layers();
    return plan;
}

} // namespace throng
