#include "core/formats/decimals.h"
#include "core/formats/picture/sheet.h"

#include <QPaintEngine>
#include <QPainterPath>

#include <fmt/format.h>

namespace throng::picture {
namespace {

std::string asXmlText(std::string_view words) {
    QString text = QString::fromStdString(std::string(words));
    // XML has no way at all to hold these.
    for (QChar& letter : text)
        if (letter.unicode() < 0x20 || letter.unicode() >= 0xfffe)
            letter = ' ';
    return text.toHtmlEscaped().toStdString();
}

std::string paintOf(const char* what, const QColor& colour, double opacity) {
    opacity *= colour.alphaF();
    return fmt::format(R"( {}="#{:06x}")", what, colour.rgb() & 0xffffffU) +
           (opacity < 1 ? fmt::format(R"( {}-opacity="{:.2f}")", what, opacity) : "");
}

/// Turns shapes into elements. Qt makes paths of the shapes that it does not take itself.
class SvgEngine : public QPaintEngine, public QPaintDevice {
public:
    SvgEngine() : QPaintEngine(AllFeatures) {}

    std::string elements;
    std::string title;

private:
    QPaintEngine* paintEngine() const override { return const_cast<SvgEngine*>(this); }
    int metric(PaintDeviceMetric which) const override {
        return which == PdmDevicePixelRatioScaled ? QPaintDevice::metric(which) : 1;
    }
    Type type() const override { return User; }
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {
        qFatal("SVG exports hold no images");
    }

    void drawPath(const QPainterPath& path) override {
        std::string steps;
        for (int i = 0; i < path.elementCount(); ++i)
            addStep(steps, std::string_view("MLC ")[path.elementAt(i).type], path.elementAt(i));
        addPath(steps, true, path.fillRule() == Qt::OddEvenFill);
    }

    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        std::string steps;
        for (int i = 0; i < count; ++i)
            addStep(steps, i == 0 ? 'M' : 'L', points[i]);
        addPath(mode == PolylineMode ? steps : steps + 'Z', mode != PolylineMode, mode == OddEvenMode);
    }

    void drawLines(const QLineF* lines, int count) override {
        std::string steps;
        for (const QLineF& line : std::span(lines, count)) {
            addStep(steps, 'M', line.p1());
            addStep(steps, 'L', line.p2());
        }
        addPath(steps, false, false);
    }

    void drawEllipse(const QRectF& box) override {
        const QPointF centre = painter()->transform().map(box.center());
        if (box.width() != box.height())
            QPaintEngine::drawEllipse(box);
        else
            add("circle",
                fmt::format(R"(cx="{:.2f}" cy="{:.2f}" r="{:.2f}")", centre.x(), centre.y(),
                            box.width() / 2 * scale()),
                true);
    }

    double scale() const { return std::sqrt(std::abs(painter()->transform().determinant())); }

    void addStep(std::string& steps, char command, QPointF point) const {
        const QPointF pixel = painter()->transform().map(point);
        appendDecimal<2>(steps += command, pixel.x());
        appendDecimal<2>(steps += ' ', pixel.y());
    }

    void addPath(const std::string& steps, bool isArea, bool hasHoles) {
        add("path", "d=\"" + steps + (hasHoles ? R"(" fill-rule="evenodd")" : "\""), isArea);
    }

    void add(const char* tag, std::string attributes, bool isArea) {
        // A hatch becomes a tint.
        if (const QBrush& brush = painter()->brush(); isArea && brush.style() != Qt::NoBrush)
            attributes += paintOf("fill", brush.color(),
                                  painter()->opacity() * (brush.style() == Qt::SolidPattern ? 1 : 0.4));
        if (const QPen& pen = painter()->pen(); pen.style() != Qt::NoPen) {
            const double width = pen.isCosmetic() ? 1 : pen.widthF() * scale();
            attributes += paintOf("stroke", pen.color(), painter()->opacity()) +
                          fmt::format(R"( stroke-width="{:.2f}")", width);
            if (pen.capStyle() == Qt::RoundCap)
                attributes += R"( stroke-linecap="round")";
            if (pen.joinStyle() == Qt::MiterJoin)
                attributes += R"( stroke-linejoin="miter")";
            std::string dashes;
            for (const double length : pen.dashPattern())
                dashes += fmt::format("{}{:.1f}", dashes.empty() ? "" : " ", length * width);
            if (!dashes.empty())
                attributes += fmt::format(R"( stroke-dasharray="{}")", dashes);
        }
        elements += title.empty() ? fmt::format("<{} {}/>\n", tag, attributes)
                                  : fmt::format("<{0} {1}><title>{2}</title></{0}>\n", tag, attributes,
                                                std::exchange(title, {}));
    }
};

class SvgSheet : public Sheet {
public:
    SvgSheet(AtomicFile& file, const View& shown) : Sheet(shown), _file(file) {
        const Vec2 corner = view.framing.toPlace({});
        write(fmt::format(
            R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" fill="none" )"
            R"(stroke-linejoin="round" stroke-miterlimit="5" font-family="sans-serif" font-size="{2:.1f}">
<desc>{3:.9g} pixels to the metre. The top left corner is at x {4:.4f}, y {5:.4f}.</desc>
<g id="paper">
<rect width="{0}" height="{1}"{6}/>
)",
            view.size.width, view.size.height, letterHeight * view.point, view.framing.scale * view.point,
            corner.x, corner.y, paintOf("fill", look.paper, 1)));
        begin(_engine);
    }

    ~SvgSheet() override { painter.end(); }

    void beginLayer(std::string_view name) override {
        title({});
        write(fmt::format("</g>\n<g id=\"{}\">\n", name));
    }

    void title(std::string_view name) override {
        write({});
        _engine.title = asXmlText(name);
    }

    void text(QPointF place, std::string_view words, Align align) override {
        static constexpr std::array anchors{"start", "middle", "end"};
        const QPointF pixel = (place + QPointF(0, 0.35 * letterHeight)) * view.point;
        write(fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\"{}>{}</text>\n", pixel.x(),
                          pixel.y(), anchors.at(static_cast<std::size_t>(align)),
                          paintOf("fill", look.ink, 1), asXmlText(words)));
    }

    /// After what has been painted. The engine cannot write, as no exception may pass through Qt.
    void write(std::string_view text) { _file.write(std::exchange(_engine.elements, {}).append(text)); }

private:
    AtomicFile& _file;
    SvgEngine _engine;
};

} // namespace

void writeSvg(AtomicFile& file, const View& view, const std::function<void(Sheet&)>& draw) {
    SvgSheet sheet(file, view);
    draw(sheet);
    sheet.write("</g>\n</svg>\n");
}

} // namespace throng::picture
