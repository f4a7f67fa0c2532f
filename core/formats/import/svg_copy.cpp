#include "core/formats/import/svg_copy.h"

#include "core/formats/import/svg_links.h"

#include <QRegularExpression>
#include <QXmlStreamWriter>

namespace throng {
namespace {

/// More groups than this that only a program has named are no use as layers.
constexpr std::ptrdiff_t mostNumberedGroups = 40;

/// Qt cuts a path off after 32,767 points, and a point takes at least two letters.
constexpr qsizetype longPath = 20'000;

/// The attributes that give each kind of shape its geometry.
const QHash<QString, QStringList>& shapeAttributes() {
    static const QHash<QString, QStringList> byName{
        {"rect", {"x", "y", "width", "height", "rx", "ry"}},
        {"circle", {"cx", "cy", "r"}},
        {"ellipse", {"cx", "cy", "rx", "ry"}},
        {"line", {"x1", "y1", "x2", "y2"}},
        {"polyline", {"points"}},
        {"polygon", {"points"}},
        {"path", {"d"}},
    };
    return byName;
}

/// Empty if only a program has named it, such as "g1696".
QString givenNameOf(const SvgElement& group) {
    static const QRegularExpression numbered(R"(^(g|svg|surface|path|use)?[-_\d]*$)");
    for (const char* key : {"inkscape:label", "data-name", "serif:id"})
        if (!group[key].isEmpty())
            return group[key];
    return group["id"].contains(numbered) ? QString() : group["id"];
}

QString exactly(double number) {
    return QString::number(number, 'g', 17);
}

/// A path's whole segments before its first stray character. Newer releases of Qt would drop them too.
QString soundPartOf(const QString& data) {
    static const QRegularExpression stray(R"((?i)[^mzlhvcsqtae\d.,+\-\s])");
    static const QRegularExpression command("(?i)[mzlhvcsqta]");
    static const QRegularExpression number(R"((?i)[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)");
    static const QMap<QChar, int> numbersInSegment{{'m', 2}, {'l', 2}, {'h', 1}, {'v', 1}, {'c', 6},
                                                   {'s', 4}, {'q', 4}, {'t', 2}, {'a', 7}};
    const qsizetype damage = data.indexOf(stray);
    if (damage < 0)
        return data;
    const QString start = data.left(damage);
    qsizetype end = start.lastIndexOf(command);
    if (end < 0)
        return {};
    const int needed = numbersInSegment.value(start[end].toLower());
    if (needed == 0)
        return start.left(end + 1);
    int count = 0;
    for (const QRegularExpressionMatch& match : number.globalMatch(start, end))
        if (++count % needed == 0)
            end = match.capturedEnd();
    return start.left(end);
}

/// Parts a long path where it moves to an absolute place.
QStringList piecesOfPath(const QString& data) {
    QStringList pieces;
    qsizetype start = 0;
    for (qsizetype end = 0; (end = data.indexOf('M', start + longPath)) >= 0; start = end)
        pieces.append(data.mid(start, end - start));
    return pieces << data.mid(start);
}

class Copier {
public:
    Copier(const SvgElement& root, const ImportFile& file)
        : _file(file), _sheet(root), _links(root), _writer(&_copy.content) {
        _links.sizeOf(root).check(file);
        const auto numbered = std::ranges::count_if(root.children, [](const SvgElement& child) {
            return child.name == "g" && givenNameOf(child).isEmpty();
        });
        _takesNumberedGroups = numbered <= mostNumberedGroups;
        _lineage.push_back(&root);
    }

    SvgCopy copy(QSizeF viewport) {
        _writer.writeStartElement("svg");
        _writer.writeDefaultNamespace("http://www.w3.org/2000/svg");
        _writer.writeAttribute("viewBox", "0 0 1 1");
        _writer.writeAttribute("fill", "none");
        addChildren(*_lineage.front(), {{}, _sheet.styleOf(_lineage, {}), viewport});
        _writer.writeEndElement();
        return std::move(_copy);
    }

private:
    struct Context {
        QString group;
        SvgStyle style;
        QSizeF viewport;
        bool isUsed = false; ///< Within a use, whose layer it shares.
        QList<std::size_t> clips = {};
        std::optional<std::size_t> partOf = {};

        double length(const QString& attribute, const QString& text, double otherwise = 0) const {
            const double diagonal = std::hypot(viewport.width(), viewport.height()) / std::sqrt(2);
            const double whole = attribute.contains('x') || attribute == "width"    ? viewport.width()
                                 : attribute.contains('y') || attribute == "height" ? viewport.height()
                                                                                    : diagonal;
            return svgLength(text, whole).value_or(otherwise);
        }
    };

    void openGroup(const QTransform& t) {
        _writer.writeStartElement("g");
        const QStringList numbers{exactly(t.m11()), exactly(t.m12()), exactly(t.m21()),
                                  exactly(t.m22()), exactly(t.dx()),  exactly(t.dy())};
        _writer.writeAttribute("transform", "matrix(" + numbers.join(' ') + ')');
    }

    void addChildren(const SvgElement& element, const Context& context) {
        for (const SvgElement& child : element.children)
            add(child, context);
    }

    /// A symbol or a nested svg, at the size that `user` gives it, or else at its own.
    void addViewport(const SvgElement& element, const SvgElement& user, Context context) {
        const auto side = [&](const char* name) {
            return context.length(name, user[name],
                                  context.length(name, element[name], context.length(name, "100%")));
        };
        const QSizeF size(side("width"), side("height"));
        openGroup(fittedInto(size, element) * offsetOf(element, context));
        context.viewport = viewBoxOf(element).value_or(QRectF({}, size)).size();
        addChildren(element, context);
        _writer.writeEndElement();
    }

    static QTransform offsetOf(const SvgElement& element, const Context& context) {
        return QTransform::fromTranslate(context.length("x", element["x"]),
                                         context.length("y", element["y"]));
    }

    void addUse(const SvgElement& use, Context context) {
        const SvgElement* target = _links.targetOf(use["href"]);
        if (!target || std::ranges::count(_lineage, target) > 0) {
            ++_copy.skipped["links to other files or to nothing"];
            return;
        }
        context.isUsed = true;
        openGroup(offsetOf(use, context));
        add(*target, context, &use);
        _writer.writeEndElement();
    }

    /// Draws the element's clipping path, and puts the context under it. One of another kind counts as a
    /// mask.
    void addClip(const SvgElement& element, Context& context) {
        static const QRegularExpression link(R"(^url\(\s*['"]?(#[^'")\s]+))");
        const SvgElement* path = _links.targetOf(link.match(context.style.clipPath).captured(1));
        if (!path || path->name != "clipPath" || (*path)["clipPathUnits"] == "objectBoundingBox" ||
            std::ranges::count(_lineage, path) > 0) {
            context.style.masked = true;
            return;
        }
        context.clips.append(_clipCount++);
        openGroup(element.name == "use" ? offsetOf(element, context) : QTransform());
        add(*path, {.group = {}, .style = {}, .viewport = context.viewport, .partOf = context.clips.back()},
            &element);
        _writer.writeEndElement();
    }

    void addShape(const SvgElement& element, const Context& context) {
        const QString colour = QString("#%1").arg(_copy.shapes.size(), 6, 16, QChar('0'));
        _copy.shapes.push_back({context.group, context.style, context.length({}, context.style.strokeWidth),
                                context.clips, context.partOf});
        const QString data = soundPartOf(element["d"]);
        _copy.skipped["damaged ends of paths"] += data != element["d"] ? 1 : 0;
        for (const QString& piece : piecesOfPath(data)) {
            _writer.writeEmptyElement(element.name);
            _writer.writeAttribute("stroke", colour);
            for (const QString& name : shapeAttributes()[element.name]) {
                const QString value = name == "d" ? piece : element.attributes.value(name);
                if (name == "d" || name == "points")
                    _writer.writeAttribute(name, value.simplified());
                else if (!value.isEmpty())
                    _writer.writeAttribute(name, exactly(context.length(name, value)));
            }
        }
    }

    void enterGroup(const SvgElement& group, Context& context) const {
        QString name = givenNameOf(group);
        if (name.isEmpty() && _takesNumberedGroups && _lineage.size() == 2)
            name = group["id"];
        if (!name.isEmpty() && !context.isUsed)
            context.group += (context.group.isEmpty() ? "" : "/") + name;
    }

    void add(const SvgElement& element, Context context, const SvgElement* user = nullptr) {
        if (_lineage.size() > deepestSvgUse)
            _file.fail("the nesting of its groups is too deep");
        DrawingSize{++_elements, static_cast<double>(_copy.content.size())}.check(_file);
        _lineage.push_back(&element);
        context.style = _sheet.styleOf(_lineage, context.style);
        const bool isTransformed = !context.style.transform.isEmpty();
        if (isTransformed) {
            _writer.writeStartElement("g");
            _writer.writeAttribute("transform", context.style.transform);
        }
        if (!context.style.clipPath.isEmpty() && context.style.clipPath != "none")
            addClip(element, context);

        if (element.isText()) {
            ++_copy.skipped["texts"];
        } else if (element.name == "image") {
            ++_copy.skipped["pictures"];
        } else if (element.name == "use") {
            addUse(element, context);
        } else if (element.name == "svg" || (element.name == "symbol" && user)) {
            addViewport(element, user ? *user : element, context);
        } else if (element.isGroup() || (element.name == "clipPath" && context.partOf)) {
            if (element.name == "g")
                enterGroup(element, context);
            addChildren(element, context);
        } else if (shapeAttributes().contains(element.name)) {
            addShape(element, context);
        }

        if (isTransformed)
            _writer.writeEndElement();
        _lineage.pop_back();
    }

    const ImportFile& _file;
    SvgStyleSheet _sheet;
    SvgLinks _links;
    SvgCopy _copy;
    QXmlStreamWriter _writer;
    std::vector<const SvgElement*> _lineage;
    double _elements = 0;
    std::size_t _clipCount = 0;
    bool _takesNumberedGroups = false;
};

} // namespace

SvgCopy copyForQt(const SvgElement& root, QSizeF viewport, const ImportFile& file) {
    return Copier(root, file).copy(viewport);
}

} // namespace throng
