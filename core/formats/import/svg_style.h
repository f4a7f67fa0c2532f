#pragma once

// The cascade of CSS. Qt SVG lets attributes override a style sheet, where the standard has it the other way
// round.

#include "core/formats/import/svg_tree.h"

#include <QColor>
#include <QMultiHash>

#include <span>
#include <string>

namespace throng {

/// A colour of CSS, and what a fill or a stroke in it shows.
struct SvgPaint {
    QColor colour = Qt::transparent;
    bool isPattern = false; ///< Or a gradient. It counts as a mid grey.

    /// The areas that only catch clicks are often not quite clear.
    bool shows() const { return colour.alphaF() > 0.02; }
    bool isOpaque() const { return colour.alphaF() > 0.9 && !isPattern; }
    bool isLight() const { return qGray(colour.rgb()) > 170; }
    bool looksLike(const QColor& other) const;

    /// "#f2f2f2" or "pattern".
    std::string name() const { return isPattern ? "pattern" : colour.name().toStdString(); }
};

/// From a value in lower case. One that is not understood is black, so that no wall is lost.
SvgPaint svgPaint(const QString& value, double opacity);

struct SvgStyle {
    QMap<QString, QString> own = {}; ///< The element's attributes, with what its styles make of them.
    QMap<QString, QString> inherited = {{"fill", "black"}, {"stroke", "none"}};
    double opacity = 1; ///< With that of the groups round it.
    bool displayed = true;

    QString operator[](const char* name) const { return own.value(QLatin1String(name)); }

    /// In lower case, for a property that an element passes on to those within it.
    QString passedOn(const QString& name) const { return inherited.value(name).toLower(); }

    /// For "fill" or "stroke".
    SvgPaint paint(const QString& name) const;
    bool isHidden() const;
};

/// The rules of a document's style elements that select by type, class, id, attributes and ancestry.
class SvgStyleSheet {
public:
    explicit SvgStyleSheet(const SvgElement& root);

    /// That of the last of `lineage`, which runs down from the root.
    SvgStyle styleOf(std::span<const SvgElement* const> lineage, SvgStyle parent) const;

    /// How many rules select in other ways, and are ignored.
    std::size_t unreadRules() const { return _unreadRules; }

private:
    struct Rule {
        std::vector<QStringList> steps; ///< Each of parts such as "rect", ".wall" and "#north", or ">" alone.
        int specificity;
        QString declarations;
    };

    void collect(const SvgElement& element);
    void addRule(const QString& selector, const QString& declarations);

    std::vector<Rule> _rules;
    QMultiHash<QString, std::size_t> _rulesByPart; ///< By a part of the last step.
    std::size_t _unreadRules = 0;
};

} // namespace throng
