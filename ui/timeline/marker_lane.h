#pragma once

#include "ui/document/markers.h"

#include <QColor>
#include <QCoreApplication>
#include <QWidget>

namespace throng::ui {

class Player;
class TimeRuler;

/// The lane above the ruler: cues, the switches of doors, and the times of whoever is selected.
/// They are dragged to retime them, and a double-click adds one or opens its Properties.
class MarkerLane : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::MarkerLane)

public:
    MarkerLane(Document& document, Player& player, TimeRuler& ruler, std::function<void()> openProperties);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Shown {
        Marker marker;
        QString text;
        QColor colour;
        bool isSelected = false;
        std::optional<double> every;
    };

    struct Grip {
        Marker marker;
        Actor actor; ///< As it was at the press.
        double x = 0;
        bool hasMoved = false;
    };

    void follow();
    void letGo();
    const Shown* shownAt(double x) const;
    double labelRoomOf(const Shown& shown) const;
    QString tipFor(const Marker& marker, double time) const;

    Document& _document;
    Player& _player;
    TimeRuler& _ruler;
    std::function<void()> _openProperties;
    std::vector<Shown> _shown; ///< By time.
    std::optional<Grip> _grip;
    std::optional<Marker> _pressed; ///< The last one, which Delete removes.
};

} // namespace throng::ui
