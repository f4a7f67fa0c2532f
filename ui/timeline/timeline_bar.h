#pragma once

#include <QCoreApplication>
#include <QToolBar>

#include <functional>

class QToolButton;

namespace throng::ui {

class Document;
class Player;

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
