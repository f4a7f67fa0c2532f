#pragma once

#include "ui/results/measurer.h"

namespace throng::ui {

/// What the Results panel and the overlay show: the present run's results beside those of a baseline.
class Comparison : public QObject {
    Q_OBJECT

public:
    Comparison(Document& document, Player& player);

    // Either may be null.
    const std::shared_ptr<const Results>& current() const { return _measurer.results(); }
    const std::shared_ptr<const Results>& baseline() const { return _baseline; }

    bool isUpToDate() const { return _measurer.isUpToDate(); }
    void setBaseline(std::shared_ptr<const Results> baseline);

    /// The index in `heatKinds` of the map that lies on the canvas.
    std::optional<std::size_t> overlay() const { return _overlay; }
    void setOverlay(std::optional<std::size_t> kind);
    void setPanelVisible(bool isVisible);

    /// The same for both runs, so that equal colours mean equal values.
    double topOfScale(std::size_t kind) const;

signals:
    void changed();

private:
    Measurer _measurer;
    std::shared_ptr<const Results> _baseline;
    std::optional<std::size_t> _overlay;
    bool _isPanelVisible = false;
};

/// The reading of the gauge of that name, which pairs it with its like in another run. Null if there is none.
const GaugeReading* gaugeNamed(const Results* results, const std::string& name);

} // namespace throng::ui
