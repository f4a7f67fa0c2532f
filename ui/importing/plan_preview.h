#pragma once

#include "core/formats/import/conversion.h"
#include "core/render/framing.h"
#include "ui/importing/errand.h"
#include "ui/widgets/widgets.h"

#include <QImage>
#include <QWidget>

#include <memory>

namespace throng::ui {

/// A plan and what it would become. Any thread may draw it.
struct PlanPicture {
    std::shared_ptr<const Plan> plan;
    std::shared_ptr<const ConvertedPlan> converted;
    std::vector<LayerRole> roles;
    std::vector<std::size_t> selection; ///< Layers to bring out.

    Vec2 inMetres(Vec2 drawn) const { return drawn * converted->unit + converted->offset; }

    QImage draw(const Framing& framing, double pixelRatio, const Colours& look,
                const std::stop_token& stop) const;
};

/// Shows what a plan would become, beside a person. The wheel zooms and a drag pans. A click picks a layer,
/// or one of two points to measure between.
class PlanPreview : public QWidget {
    Q_OBJECT

public:
    PlanPreview();

    void setPicture(PlanPicture picture);
    void setSelection(std::vector<std::size_t> layers);
    void setMeasuring(bool isMeasuring);

    const Framing& framing() const { return _framing; }

    /// Whether it shows the latest picture from the latest view.
    bool isSettled() const { return _isSettled; }

signals:
    void layerClicked(std::optional<std::size_t> layer);

    /// In the plan's own unit.
    void measured(double length);

private:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

    Circle person() const;
    void fit();
    void redraw();
    void click(Vec2 place);

    PlanPicture _picture;
    Framing _framing;
    bool _followsPlan = true; ///< Until the user moves the view.
    QImage _image;
    Box _imageBounds;
    bool _isSettled = false;
    Errand _drawing;

    QPointF _grip;
    bool _isPanning = false;
    bool _isMeasuring = false;
    std::vector<Vec2> _marks; ///< In the plan's own unit.
};

} // namespace throng::ui
