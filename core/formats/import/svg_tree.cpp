#include "core/formats/import/svg_tree.h"

#include "core/formats/import/import_file.h"

#include <QHash>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <algorithm>
#include <numbers>

namespace throng {
namespace {

constexpr std::size_t deepestElements = 200;

const QHash<QString, double>& physicalUnits() {
    static const QHash<QString, double> perUnit{{"in", 96},         {"cm", 96 / 2.54}, {"mm", 96 / 25.4},
                                                {"pt", 96.0 / 72},  {"pc", 96.0 / 6},  {"q", 96 / 101.6},
                                                {"m", 96 / 0.0254}, {"ft", 96 * 12}};
    return perUnit;
}

/// The letters or the per cent sign at the end.
QString unitIn(const QString& length) {
    qsizetype start = length.size();
    while (start > 0 && (length[start - 1].isLetter() || length[start - 1] == '%'))
        --start;
    return length.mid(start).toLower();
}

SvgElement elementAt(const QXmlStreamReader& reader, const QString& svgPrefix) {
    SvgElement element{reader.qualifiedName().toString()};
    if (element.name.startsWith(svgPrefix))
        element.name.remove(0, svgPrefix.size());
    for (const QXmlStreamAttribute& attribute : reader.attributes()) {
        const QString name = attribute.qualifiedName().toString();
        element.attributes[name.endsWith(":href") ? "href" : name] = attribute.value().trimmed().toString();
    }
    return element;
}

} // namespace

bool SvgElement::isText() const {
    // Inkscape and Cairo leave these marks on their outlines.
    const SvgElement& element = *this;
    return name == "text" || name == "flowRoot" || element["href"].startsWith("#glyph") ||
           (element["id"].startsWith("text") && !element["aria-label"].isEmpty());
}

SvgElement parseSvg(const ImportFile& file) {
    // By the tags that open, before they take any memory.
    const auto tags = std::ranges::count(file.text, '<') - QByteArrayView(file.text).count("</");
    DrawingSize{static_cast<double>(tags)}.check(file);

    // XML allows nothing before its declaration, but files that were pasted together have it.
    const std::size_t start = std::min(file.text.find_first_not_of(" \t\r\n"), file.text.size());
    QXmlStreamReader reader(QString::fromUtf8(std::string_view(file.text).substr(start)));
    reader.setNamespaceProcessing(false);
    const auto fail = [&](const std::string& cause) {
        file.failOnLine(reader.lineNumber() + std::count(file.text.data(), &file.text[start], '\n'), cause);
    };

    QString svgPrefix = "svg:";
    std::vector<SvgElement> open;
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isStartElement()) {
            if (open.empty() && reader.qualifiedName().endsWith(u":svg"))
                svgPrefix = reader.qualifiedName().chopped(3).toString();
            open.push_back(elementAt(reader, svgPrefix));
            if (open.front().name != "svg")
                fail("this is no SVG, for it begins with the element " + excerpt(open[0].name.toStdString()));
            if (open.size() > deepestElements)
                fail("the nesting is too deep");
        } else if (reader.isCharacters() && !open.empty() && open.back().name == "style") {
            open.back().text += reader.text();
        } else if (reader.isEndElement()) {
            SvgElement closed = std::move(open.back());
            open.pop_back();
            if (open.empty())
                return closed;
            open.back().children.push_back(std::move(closed));
        }
    }
    fail(reader.error() == QXmlStreamReader::PrematureEndOfDocumentError
             ? "the file is cut off before the end of the drawing"
             : "this is no SVG, or is damaged: " + reader.errorString().toStdString());
    return {};
}

std::optional<double> svgLength(const QString& text, double whole) {
    const QString unit = unitIn(text);
    const auto number = plainNumber(text.chopped(unit.size()).trimmed().toStdString());
    if (!number)
        return {};
    constexpr double usualFontSize = 16;
    return *number * (unit == "%"    ? whole / 100
                      : unit == "em" ? usualFontSize
                                     : physicalUnits().value(unit, 1));
}

double svgAngle(const QString& text) {
    static const QHash<QString, double> perUnit{
        {"rad", 180 / std::numbers::pi}, {"grad", 0.9}, {"turn", 360}};
    const QString unit = unitIn(text);
    return std::clamp(plainNumber(text.chopped(unit.size()).toStdString()).value_or(0), -1e9, 1e9) *
           perUnit.value(unit, 1);
}

bool isPhysicalLength(const QString& text) {
    return physicalUnits().contains(unitIn(text));
}

std::optional<QRectF> viewBoxOf(const SvgElement& element) {
    static const QRegularExpression separator(R"([\s,]+)");
    const QStringList parts = element["viewBox"].split(separator, Qt::SkipEmptyParts);
    if (parts.size() != 4)
        return {};
    const auto number = [&](int i) { return svgLength(parts[i], 0).value_or(0); };
    const QRectF box(number(0), number(1), number(2), number(3));
    return box.isValid() ? std::optional(box) : std::nullopt;
}

QTransform fittedInto(QSizeF viewport, const SvgElement& element) {
    const std::optional<QRectF> box = viewBoxOf(element);
    if (!box)
        return {};
    const QString rule = element["preserveAspectRatio"];
    double across = viewport.width() / box->width();
    double down = viewport.height() / box->height();
    if (!rule.contains("none"))
        across = down = rule.contains("slice") ? std::max(across, down) : std::min(across, down);
    const auto share = [&](const char* least, const char* most) {
        return rule.contains(least) ? 0 : rule.contains(most) ? 1 : 0.5;
    };
    const double left = (viewport.width() - box->width() * across) * share("xMin", "xMax");
    const double top = (viewport.height() - box->height() * down) * share("YMin", "YMax");
    return {across, 0, 0, down, left - box->x() * across, top - box->y() * down};
}

} // namespace throng
