#include "core/formats/import/svg_style.h"
#include "core/formats/import/svg_tree.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

QColor colourIn(const QString& value) {
    static const QRegularExpression separator(R"([\s,/()]+)");
    const QStringList parts = value.split(separator, Qt::SkipEmptyParts);
    const auto share = [&](int index, double whole) {
        return static_cast<float>(
            std::clamp(svgLength(parts.value(index), whole).value_or(whole) / whole, 0.0, 1.0));
    };
    if (value.startsWith("rgb"))
        return QColor::fromRgbF(share(1, 255), share(2, 255), share(3, 255), share(4, 1));
    if (value.startsWith("hsl")) {
        const double turns = svgAngle(parts.value(1)) / 360;
        return QColor::fromHslF(static_cast<float>(turns - std::floor(turns)), share(2, 100), share(3, 100),
                                share(4, 1))
            .toRgb();
    }
    QString name = parts.value(0);
    if (name.startsWith('#') && name.size() == 5)
        name.replace(QRegularExpression("(\\w)"), "\\1\\1");
    if (name.startsWith('#') && name.size() == 9) // Qt has the alpha first
        name = '#' + name.right(2) + name.mid(1, 6);
    const QColor named(name == "none" ? "transparent" : name);
    return named.isValid()
               ? named
               : QColor::fromRgbF(0, 0, 0,
                                  value.contains('/') ? share(static_cast<int>(parts.size()) - 1, 1) : 1);
}

} // namespace

bool SvgPaint::looksLike(const QColor& other) const {
    return isOpaque() &&
           std::max({std::abs(colour.red() - other.red()), std::abs(colour.green() - other.green()),
                     std::abs(colour.blue() - other.blue())}) <= 3;
}

SvgPaint svgPaint(const QString& value, double opacity) {
    const bool isPattern = value.startsWith("url");
    QColor colour = isPattern ? QColor(Qt::darkGray) : colourIn(value);
    colour.setAlphaF(colour.alphaF() * static_cast<float>(opacity));
    return {colour, isPattern};
}

} // namespace throng
