#include "core/formats/import/svg_style.h"

#include <QRegularExpression>

namespace throng {
namespace {

/// Each part of a selector that fits the element.
QStringList partsFitting(const SvgElement& element) {
    QStringList parts{"*", element.name, '#' + element["id"]};
    for (const QString& name : element["class"].simplified().split(' ', Qt::SkipEmptyParts))
        parts.append('.' + name);
    return parts;
}

bool fits(const QStringList& step, const SvgElement& element) {
    const QStringList parts = partsFitting(element);
    return std::ranges::all_of(step, [&](const QString& part) { return parts.contains(part); });
}

bool selects(std::span<const QStringList> steps, std::span<const SvgElement* const> lineage) {
    if (!fits(steps.back(), *lineage.back()))
        return false;
    auto step = steps.begin();
    for (const SvgElement* ancestor : lineage.first(lineage.size() - 1))
        if (step + 1 != steps.end() && fits(*step, *ancestor))
            ++step;
    return step + 1 == steps.end();
}

void declare(QMap<QString, QString>& values, const QString& declarations) {
    for (const QString& declaration : declarations.split(';', Qt::SkipEmptyParts))
        values[declaration.section(':', 0, 0).trimmed().toLower()] =
            declaration.section(':', 1).remove("!important").trimmed();
}

} // namespace

SvgStyleSheet::SvgStyleSheet(const SvgElement& root) {
    collect(root);
}

void SvgStyleSheet::collect(const SvgElement& element) {
    for (const SvgElement& child : element.children)
        collect(child);
    if (element.name != "style")
        return;
    static const QRegularExpression commentOrAtRule(R"((?s)/\*.*?\*/|@[^{;]*(;|(\{([^{}]++|(?2))*\})))");
    for (const QString& rule : QString(element.text).remove(commentOrAtRule).split('}'))
        for (const QString& selector : rule.section('{', 0, 0).split(','))
            addRule(selector, rule.section('{', 1));
}

void SvgStyleSheet::addRule(const QString& selector, const QString& declarations) {
    static const QRegularExpression partStart("(?=[.#])");
    Rule rule{{}, static_cast<int>(100 * selector.count('#') + 10 * selector.count('.')), declarations};
    for (const QString& step :
         QString(selector).replace('>', ' ').simplified().split(' ', Qt::SkipEmptyParts)) {
        rule.steps.push_back(step.split(partStart, Qt::SkipEmptyParts));
        rule.specificity += step.front().isLetter() ? 1 : 0;
    }
    if (rule.steps.empty())
        return;
    _rulesByLastPart.insert(rule.steps.back().back(), _rules.size());
    _rules.push_back(std::move(rule));
}

SvgStyle SvgStyleSheet::styleOf(std::span<const SvgElement* const> lineage, SvgStyle inherited) const {
    const SvgElement& element = *lineage.back();
    std::vector<std::pair<int, std::size_t>> chosen;
    for (const QString& part : partsFitting(element))
        for (const std::size_t rule : _rulesByLastPart.values(part))
            if (selects(_rules[rule].steps, lineage))
                chosen.emplace_back(_rules[rule].specificity, rule);
    std::ranges::sort(chosen);

    QMap<QString, QString> values = element.attributes;
    for (const auto& entry : chosen)
        declare(values, _rules[entry.second].declarations);
    declare(values, element["style"]);

    const auto ifSet = [&](const char* name, const auto& take) {
        if (const QString value = values.value(QLatin1String(name)).toLower();
            !value.isEmpty() && value != "inherit")
            take(value);
    };
    const auto isZero = [](const QString& value) { return svgLength(value, 1) == 0; };
    SvgStyle style = std::move(inherited);
    style.transform = values.value("transform").remove("px").remove("deg").remove("none").simplified();
    style.clipPath = values.value("clip-path");
    ifSet("fill", [&](const QString& value) { style.fill = value; });
    ifSet("stroke", [&](const QString& value) { style.stroke = value; });
    ifSet("stroke-width", [&](const QString& value) { style.strokeWidth = value; });
    ifSet("vector-effect",
          [&](const QString& value) { style.strokeWidth = value == "none" ? style.strokeWidth : ""; });
    ifSet("fill-rule", [&](const QString& value) { style.evenOdd = value == "evenodd"; });
    ifSet("fill-opacity", [&](const QString& value) { style.clearFill = isZero(value); });
    ifSet("visibility", [&](const QString& value) { style.visible = value == "visible"; });
    ifSet("display", [&](const QString& value) { style.displayed = style.displayed && value != "none"; });
    ifSet("opacity", [&](const QString& value) { style.displayed = style.displayed && !isZero(value); });
    ifSet("clip-rule", [&](const QString& value) { style.clipsEvenOdd = value == "evenodd"; });
    ifSet("mask", [&](const QString& value) { style.masked = style.masked || value != "none"; });
    return style;
}

} // namespace throng
