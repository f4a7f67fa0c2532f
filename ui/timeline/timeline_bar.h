#pragma once

#include <QCoreApplication>
#include <QToolBar>

#include <array>
#include <functional>

class QToolButton;

namespace throng::ui {

class Document;
class Player;

inline constexpr std::array playbackSpeeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};
inline constexpr std::array frameRates{24.0, 25.0, 30000.0 / 1001, 30.0, 60.0};

QString frameRateText(double fps);

/// The buttons, clock and track below the canvas, and the progress of long tasks.
class TimelineBar : public QToolBar {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::TimelineBar)

public:
    struct Actions {
        QAction* start;
        QAction* reset;
        QAction* frameBack;
        QAction* frameForward;
        QAction* simulateAhead;
        QAction* cancelTask;
        std::function<void()> openProperties;
    };

    TimelineBar(Document& document, Player& player, const Actions& actions);

private:
    QToolButton* addLabelled(QAction* action);
    void addClock();
    void addChoices();
    void addProgress(const Actions& actions);

    Player& _player;
};

} // namespace throng::ui
