#pragma once

#include <QCoreApplication>
#include <QWidget>

namespace throng::ui {

class Player;

/// The timeline's track: what is recorded, live edits, the export range and the playhead.
/// Dragging scrubs, or moves an end of the range.
class TimeRuler : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::TimeRuler)

public:
    explicit TimeRuler(Player& player);

    double xOf(double time) const;

    /// On a whole frame. It is past the end of the ruler for a pixel that is.
    double timeAt(double x) const;

    /// Makes the ruler reach this time at least.
    void setLeastSpan(double time);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    enum class Grip { Playhead, RangeFrom, RangeTo };

    double span() const;
    double rangeEnd() const;
    Grip gripAt(QPointF pixel) const;

    Player& _player;
    Grip _grip = Grip::Playhead;
    double _leastSpan = 0;
};

} // namespace throng::ui
