#include "core/formats/import/clipping.h"
#include "core/formats/import/layer_names.h"
#include "core/formats/import/svg_shapes.h"

namespace throng {
namespace {

/// The width of a strip with the same area and the same length of border.
double thicknessOf(std::span<const Polygon> shapes) {
    double area = 0;
    double border = 0;
    for (const Polygon& shape : shapes) {
        area += areaOf(shape);
        forEachSide(shape, [&](const Segment& side) { border += distance(side.from, side.to); });
    }
    return border > 0 ? 2 * area / border : 0;
}

std::vector<Box> boxesOf(std::span<const SvgShape> shapes) {
    std::vector<Box> boxes;
    boxes.reserve(shapes.size());
    for (const SvgShape& shape : shapes)
        boxes.push_back(shape.drawing.hidden ? Box{} : boundsOf(shape.drawing).grown(shape.strokeWidth / 2));
    return boxes;
}

class Overpainter {
public:
    Overpainter(std::span<SvgShape> shapes, const QColor& paper)
        : _shapes(shapes), _paper(paper), _boxes(boxesOf(shapes)), _index(_boxes) {
        for (const SvgShape& shape : shapes)
            _thicknesses.push_back(shape.drawing.fills.empty() ? shape.strokeWidth
                                                               : thicknessOf(shape.drawing.fills));
    }

    void apply() {
        std::map<std::size_t, std::vector<std::size_t>> coversByShape;
        for (std::size_t i = 0; i < _shapes.size(); ++i) {
            if (!addIfCover(i))
                continue;
            for (const std::size_t below : shapesUnder(i, _boxes[i]))
                if (!_covers.contains(below) || hasInkRim(_shapes[below]))
                    coversByShape[below].push_back(i);
        }
        for (const auto& entry : coversByShape)
            cut(entry.first, entry.second);
        // What lies on a floor of another colour and covers nothing there can be seen, as a table can.
        for (const auto& [i, cover] : _covers)
            _shapes[i].isPaper = !hasInkRim(_shapes[i]) && (cover.hasCut || cover.blendsIn);
    }

private:
    struct Cover {
        std::vector<Polygon> area;
        bool blendsIn;
        bool hasCut = false;
    };

    bool isPaper(const SvgPaint& paint) const {
        return paint.looksLike(_paper) || (SvgPaint{_paper}.isLight() && paint.looksLike(Qt::white));
    }

    bool hasInkRim(const SvgShape& shape) const {
        return !shape.rim.strokes.empty() && !isPaper(shape.stroke) &&
               !shape.stroke.looksLike(shape.fill.colour);
    }

    std::vector<std::size_t> shapesUnder(std::size_t top, const Box& box) const {
        std::vector<std::size_t> found = _index.overlapping(box);
        found.erase(std::ranges::lower_bound(found, top), found.end());
        return found;
    }

    /// Walls are dark or thin, and floors light and broad.
    bool isFloorOf(std::size_t shape, std::size_t top) const {
        return !_shapes[shape].drawing.fills.empty() && _shapes[shape].fill.isLight() &&
               _thicknesses[shape] > 2.5 * _thicknesses[top];
    }

    /// The paint of the uppermost floor under the point, or else the paper's.
    SvgPaint groundAt(Vec2 point, std::size_t top) const {
        SvgPaint ground{_paper};
        for (const std::size_t i : shapesUnder(top, {point, point}))
            if (isFloorOf(i, top) && std::ranges::any_of(_shapes[i].drawing.fills, [&](const Polygon& fill) {
                    return contains(fill, point);
                }))
                ground = _shapes[i].fill;
        return ground;
    }

    bool addIfCover(std::size_t i) {
        const SvgShape& shape = _shapes[i];
        const SvgPaint& paint = shape.mainPaint();
        const bool isWhite = isPaper(paint);
        if (shape.drawing.hidden || !(isWhite || (paint.isLight() && paint.isOpaque() && !hasInkRim(shape))))
            return false;
        const Ring corners = rectangle(_boxes[i]).outline;
        const auto blendsInAt = [&](Vec2 point) { return groundAt(point, i).looksLike(paint.colour); };
        // A door in an outer wall is only half on the floor.
        if (!isWhite && std::ranges::count_if(corners, blendsInAt) < 2)
            return false;
        // The box behind a label only keeps that legible.
        const bool isBehindNote = isAnnotation(shape.drawing.name);
        Cover cover{isBehindNote ? std::vector<Polygon>() : shape.drawing.fills,
                    std::ranges::all_of(corners, blendsInAt)};
        if (!isBehindNote && shape.stroke.looksLike(paint.colour))
            std::ranges::move(shape.strokeArea(), std::back_inserter(cover.area));
        _covers.emplace(i, std::move(cover));
        return true;
    }

    /// Returns whether the covers took anything from the drawing.
    bool erase(Layer& drawing, std::span<const std::size_t> covers) {
        std::vector<Polygon> area;
        std::vector<std::size_t> owners;
        for (const std::size_t i : covers) {
            std::ranges::copy(_covers.at(i).area, std::back_inserter(area));
            owners.resize(area.size(), i);
        }
        const std::vector<std::size_t> used = Erasers(std::move(area)).erase(drawing);
        for (const std::size_t piece : used)
            _covers.at(owners[piece]).hasCut = true;
        return !used.empty();
    }

    void cut(std::size_t i, std::vector<std::size_t> covers) {
        SvgShape& shape = _shapes[i];
        const bool isRimCut = hasInkRim(shape) && erase(shape.rim, covers);
        const std::size_t spared = std::erase_if(covers, [&](std::size_t top) {
            return _covers.contains(i) || isFloorOf(i, top) ||
                   shape.mainPaint().looksLike(_shapes[top].mainPaint().colour);
        });
        shape.hasGapInRim = isRimCut && spared > 0;
        erase(shape.drawing, covers);
    }

    std::span<SvgShape> _shapes;
    QColor _paper;
    std::vector<Box> _boxes;
    BoxIndex _index;
    std::vector<double> _thicknesses;
    std::map<std::size_t, Cover> _covers;
};

} // namespace

void applyOverpaint(std::span<SvgShape> shapes, const QColor& paper) {
    // A drawing in white was made for a dark screen.
    const auto isWhite = [](const SvgPaint& paint) { return !paint.shows() || paint.looksLike(Qt::white); };
    std::size_t shown = 0;
    std::size_t white = 0;
    std::size_t whiteLines = 0;
    for (const SvgShape& shape : shapes) {
        const bool counts = !shape.drawing.hidden && isWhite(shape.mainPaint()) && isWhite(shape.stroke);
        shown += shape.drawing.hidden ? 0 : 1;
        white += counts ? 1 : 0;
        whiteLines += counts && shape.drawing.fills.empty() ? 1 : 0;
    }
    if (!SvgPaint{paper}.isLight() || (white < shown && 10 * whiteLines <= 9 * shown))
        Overpainter(shapes, paper).apply();
}

} // namespace throng
