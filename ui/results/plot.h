#pragma once

#include <QWidget>

#include <functional>
#include <optional>

namespace throng::ui {

/// Points by rising x, joined by straight lines. One whose y is not a number makes a gap.
using Curve = std::vector<QPointF>;

/// One measure of the present run as a solid line, and of the baseline as a dashed one, over seconds.
class Plot : public QWidget {
    Q_OBJECT

public:
    /// `seek` is called with the x that the user presses or drags at. A plot of counts has whole ticks.
    Plot(const QString& title, const QString& xTitle, bool isOfCounts, std::function<void(double)> seek = {});

    void setCurves(Curve current, Curve baseline);
    void setMark(std::optional<double> x);

    const Curve& current() const { return _current; }
    const Curve& baseline() const { return _baseline; }
    std::optional<double> mark() const { return _mark; }

    QSize minimumSizeHint() const override { return {150, 120}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Axis {
        double low = 0;
        double high = 1;
        double tick = 1;
    };

    QRectF field() const;
    QPointF toPixel(QPointF point) const;
    void paintAxes(QPainter& painter) const;
    void paintCurve(QPainter& painter, const Curve& curve, const QPen& pen) const;
    void paintHeading(QPainter& painter) const;

    QString _xTitle;
    bool _isOfCounts;
    std::function<void(double)> _seek;
    Curve _current;
    Curve _baseline;
    Axis _x;
    Axis _y;
    std::optional<double> _mark;
};

} // namespace throng::ui
