#include "ui/results/comparison.h"

#include "ui/document/document.h"

namespace throng::ui {

Comparison::Comparison(Document& document, Player& player) : _measurer(document, player) {
    connect(&_measurer, &Measurer::changed, this, &Comparison::changed);
    connect(&document, &Document::levelChanged, this,
            [this, &document] { setBaseline(onLevel(_baseline, levelOfResults(document))); });
}

void Comparison::setBaseline(std::shared_ptr<const Results> baseline) {
    _baseline = std::move(baseline);
    emit changed();
}

void Comparison::setOverlay(std::optional<std::size_t> kind) {
    _overlay = kind;
    setPanelVisible(_isPanelVisible);
}

void Comparison::setPanelVisible(bool isVisible) {
    _isPanelVisible = isVisible;
    _measurer.setActive(isVisible || _overlay);
    emit changed();
}

double Comparison::topOfScale(std::size_t kind) const {
    double top = 0;
    for (const auto& results : {current(), _baseline})
        if (results)
            top = std::max(top, results->topsOfScales[kind]);
    return top;
}

const GaugeReading* gaugeNamed(const Results* results, const std::string& name) {
    if (!results)
        return nullptr;
    const auto found = std::ranges::find(results->measures.gauges, name, &GaugeReading::name);
    return found == results->measures.gauges.end() ? nullptr : &*found;
}

} // namespace throng::ui
