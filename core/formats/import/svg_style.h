#pragma once

// The little of CSS that says whether an SVG shape is filled, stroked, clipped or hidden. Qt SVG lets
// attributes override a style sheet, where the standard has it the other way round.

#include "core/formats/import/svg_tree.h"

#include <QMultiHash>

#include <span>

namespace throng {

struct SvgStyle {
    QString fill = "black";
    QString stroke = "none";
    QString strokeWidth = {};
    QString transform = {}; ///< The element's own, as the attribute spells it.
    QString clipPath = {};  ///< The element's own.
    bool evenOdd = false;
    bool clipsEvenOdd = false;
    bool clearFill = false;
    bool visible = true;
    bool displayed = true;
    bool masked = false;

    bool isFilled() const { return fill != "none" && fill != "transparent" && !clearFill; }
    bool isStroked() const { return stroke != "none" && stroke != "transparent"; }
};

/// The rules of a document's style elements that select by type, class, id and ancestry.
class SvgStyleSheet {
public:
    explicit SvgStyleSheet(const SvgElement& root);

    /// That of the last of `lineage`, which runs down from the root.
    SvgStyle styleOf(std::span<const SvgElement* const> lineage, SvgStyle inherited) const;

private:
    struct Rule {
        std::vector<QStringList> steps; ///< Each of parts such as "rect", ".wall" and "#north".
        int specificity;
        QString declarations;
    };

    void collect(const SvgElement& element);
    void addRule(const QString& selector, const QString& declarations);

    std::vector<Rule> _rules;
    QMultiHash<QString, std::size_t> _rulesByLastPart;
};

} // namespace throng
