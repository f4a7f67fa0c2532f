#include "core/formats/import/svg_tracer.h"

#include <QPaintEngine>
#include <QPainterPath>
#include <QSvgRenderer>

#include <climits>

namespace throng {
namespace {

/// Before 6.8, Qt SVG reads no more of one path.
constexpr int mostPathElements = QT_VERSION < QT_VERSION_CHECK(6, 8, 0) ? 0x7fff : INT_MAX;

class Tracer : public QPaintDevice, private QPaintEngine {
public:
    Tracer(std::vector<TracedShape>& shapes, const QTransform& transform, double pageSize)
        : QPaintEngine(AllFeatures), _shapes(shapes), _transform(transform), _pageSize(pageSize) {}

    QPaintEngine* paintEngine() const override { return const_cast<Tracer*>(this); }

private:
    int metric(PaintDeviceMetric which) const override {
        if (which == PdmDevicePixelRatioScaled)
            return static_cast<int>(devicePixelRatioFScale());
        return which == PdmDpiX || which == PdmDpiY ? 96 : 1;
    }

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}

    // Rectangles, ellipses and lines come through these two as well.
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        if (mode != PolylineMode)
            path.closeSubpath();
        trace(path);
    }

    void drawPath(const QPainterPath& path) override {
        if (TracedShape* shape = trace(path); shape && path.elementCount() > mostPathElements)
            shape->isCutShort = true;
    }

    using QPaintEngine::drawPolygon;

    TracedShape* trace(const QPainterPath& path) {
        const std::size_t index = painter()->pen().color().rgb() & RGB_MASK;
        if (painter()->pen().style() == Qt::NoPen || index >= _shapes.size())
            return nullptr;
        const QTransform toPlan = painter()->worldTransform() * _transform;
        TracedShape& shape = _shapes[index];
        shape.scale = std::sqrt(std::abs(toPlan.determinant()));

        // Qt flattens curves to within half a unit, so it gets them large.
        const QRectF box = path.controlPointRect();
        const double whole =
            std::max({_pageSize / std::max(shape.scale, 1e-9), box.width(), box.height(), 1e-9});
        const double zoom = 30'000 / whole;
        for (const QPolygonF& subpath : path.toSubpathPolygons(QTransform::fromScale(zoom, zoom))) {
            std::vector<Vec2>& line = shape.lines.emplace_back();
            for (const QPointF& point : subpath) {
                const QPointF place = toPlan.map(point / zoom);
                line.push_back({place.x(), place.y()});
            }
        }
        return &shape;
    }

    std::vector<TracedShape>& _shapes;
    QTransform _transform;
    double _pageSize;
};

} // namespace

std::vector<TracedShape> traceSvg(const SvgCopy& copy, const QTransform& transform, double pageSize) {
    std::vector<TracedShape> shapes(copy.shapes.size());
    Tracer tracer(shapes, transform, pageSize);
    QPainter painter(&tracer);
    QSvgRenderer renderer;
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    // Or it would drop a long path whole. The copy has only plain shapes, and is within our own limits.
    renderer.setOptions(QtSvg::AssumeTrustedSource);
#endif
    renderer.load(copy.content);
    renderer.render(&painter, QRectF(0, 0, 1, 1));
    return shapes;
}

} // namespace throng
