#include "core/formats/import/svg_outline.h"

#include <QRegularExpression>
#include <QtMath>

namespace throng {
namespace {

/// Numbers need no blank between them where a sign or a second point parts them.
QStringList valuesIn(const QString& text) {
    static const QRegularExpression value(R"([+-]?(\d*\.\d+|\d+\.?)(e[+-]?\d+)?[a-z%]*|[a-z]+)");
    QStringList values;
    for (const QRegularExpressionMatch& match : value.globalMatch(text))
        values.append(match.captured());
    return values;
}

/// One function such as rotate(30deg), as seen from the front. Percentages are of `whole`.
QTransform stepOf(const QString& name, const QStringList& values, QSizeF whole) {
    const auto number = [&](int i, double otherwise = 0) {
        return svgLength(values.value(i), 1).value_or(otherwise);
    };
    const auto length = [&](int i, double side) { return svgLength(values.value(i), side).value_or(0); };
    const auto radians = [&](int i) { return qDegreesToRadians(svgAngle(values.value(i))); };
    if (name == "matrix" && values.size() == 6)
        return {number(0), number(1), number(2), number(3), number(4), number(5)};
    if (name == "matrix3d" && values.size() == 16)
        return {number(0), number(1), number(4), number(5), number(12), number(13)};
    if (name == "translate" || name == "translate3d" || name == "translatex")
        return QTransform::fromTranslate(length(0, whole.width()), length(1, whole.height()));
    if (name == "translatey")
        return QTransform::fromTranslate(0, length(0, whole.height()));
    if (name == "scale" || name == "scale3d")
        return QTransform::fromScale(number(0, 1), number(1, number(0, 1)));
    if (name == "scalex" || name == "rotatey")
        return QTransform::fromScale(name == "scalex" ? number(0, 1) : std::cos(radians(0)), 1);
    if (name == "scaley" || name == "rotatex")
        return QTransform::fromScale(1, name == "scaley" ? number(0, 1) : std::cos(radians(0)));
    if (name == "skew" || name == "skewx")
        return {1, std::tan(radians(1)), std::tan(radians(0)), 1, 0, 0};
    if (name == "skewy")
        return {1, std::tan(radians(0)), 0, 1, 0, 0};
    if (name == "rotate3d")
        return QTransform().rotate(svgAngle(values.value(3)) * (number(2) < 0 ? -1 : 1));
    if (name == "rotate" || name == "rotatez")
        return QTransform()
            .translate(number(1), number(2))
            .rotate(svgAngle(values.value(0)))
            .translate(-number(1), -number(2));
    return {};
}

QPointF originIn(const QRectF& box, const QString& text) {
    QStringList values = valuesIn(text.toLower());
    if (values.size() == 1)
        values.append("center");
    if (values.value(0) == "top" || values.value(0) == "bottom" || values.value(1) == "left" ||
        values.value(1) == "right")
        values.swapItemsAt(0, 1);
    const auto offset = [&](int i, double side) {
        static const QHash<QString, double> shares{{"center", 0.5}, {"right", 1}, {"bottom", 1}};
        return svgLength(values.value(i), side).value_or(shares.value(values.value(i)) * side);
    };
    return box.topLeft() + QPointF(offset(0, box.width()), offset(1, box.height()));
}

} // namespace

QTransform transformOf(const SvgStyle& style, QSizeF viewport,
                       const std::function<QRectF()>& boundsOfShapes) {
    QString steps;
    for (const char* property : {"translate", "rotate", "scale"})
        if (!style[property].isEmpty())
            steps += property + ('(' + style[property] + ')');
    steps += style["transform"];
    if (!steps.contains('('))
        return {};
    const bool isOfShapes = style["transform-box"].endsWith("-box") && style["transform-box"] != "view-box";
    const QRectF box = isOfShapes ? boundsOfShapes() : QRectF({}, viewport);
    const QPointF origin = originIn(box, style["transform-origin"]);

    static const QRegularExpression step(R"((\w+)\s*\(([^)]*)\))");
    QTransform transform = QTransform::fromTranslate(origin.x(), origin.y());
    for (const QRegularExpressionMatch& match : step.globalMatch(steps.toLower()))
        transform = stepOf(match.captured(1), valuesIn(match.captured(2)), box.size()) * transform;
    return transform.translate(-origin.x(), -origin.y());
}

} // namespace throng
