#include "ui/document/text.h"
#include "ui/timeline/marker_lane.h"
#include "ui/timeline/player.h"
#include "ui/timeline/time_ruler.h"
#include "ui/window/menus.h"

#include <QComboBox>
#include <QLabel>
#include <QMainWindow>
#include <QProgressBar>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace throng::ui {
namespace {

class TimelineBar : public QToolBar {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::TimelineBar)

public:
    explicit TimelineBar(const Workspace& w) : QToolBar(tr("Timeline")), _player(w.player) {
        setObjectName("timeline");
        setMovable(false);
        toggleViewAction()->setVisible(false);
        addLabelled(w.action("start"))->setAutoRaise(false);
        addLabelled(w.action("reset"));
        addAction(w.action("frameBack"));
        addAction(w.action("frameForward"));
        addClock();
        auto* ruler = new TimeRuler(_player);
        ruler->setObjectName("ruler");
        auto* tracks = new QWidget;
        auto* column = new QVBoxLayout(tracks);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(
            markerLane(w.document, _player, *ruler, [&w] { w.action("openProperties")->trigger(); }));
        column->addWidget(ruler);
        addWidget(tracks);
        addAction(w.action("loop"));
        addProgress(w);
        addChoices();
    }

private:
    QToolButton* addLabelled(QAction* action) {
        addAction(action);
        auto* button = static_cast<QToolButton*>(widgetForAction(action));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setMinimumSize(button->sizeHint() + QSize(14, 4));
        return button;
    }

    void addClock() {
        auto* clock = new QLabel;
        clock->setObjectName("clock");
        clock->setAlignment(Qt::AlignCenter);
        // A fixed size spares the window a new layout at each frame.
        clock->setFixedSize(fontMetrics().size(0, tr("%1\nframe %2").arg(clockText(0), "0000000")) +
                            QSize(8, 2));
        addWidget(clock);
        auto* poll = new QTimer(this);
        const auto follow = [this, clock, poll] {
            const std::optional<double> achieved = _player.achievedSpeed();
            const std::optional<double> rolled = _player.preRollShare();
            const QString note = rolled ? tr("pre-roll %1%").arg(qRound(100 * *rolled))
                                 : achieved
                                     ? tr("only %1×").arg(numberText(*achieved))
                                     : tr("frame %1").arg(qRound64(_player.time() * _player.frameRate()));
            clock->setText(clockText(_player.time()) + '\n' + note);
            if (_player.isSettled())
                poll->stop();
            else if (!poll->isActive())
                poll->start(200);
        };
        connect(poll, &QTimer::timeout, clock, follow);
        connect(&_player, &Player::stateChanged, clock, follow);
    }

    void addChoices() {
        const auto addChoice = [this](const QString& name, std::span<const double> values,
                                      QString (*textOf)(double), double (Player::*get)() const,
                                      void (Player::*set)(double)) {
            auto* box = new QComboBox;
            box->setToolTip(name);
            box->setAccessibleName(name);
            box->setFocusPolicy(Qt::TabFocus);
            for (const double value : values)
                box->addItem(textOf(value), value);
            addWidget(box);
            connect(box, &QComboBox::activated, box,
                    [this, values, set](int index) { (_player.*set)(values[index]); });
            connect(&_player, &Player::stateChanged, box, [this, box, get, textOf] {
                const int index = box->findData((_player.*get)());
                if (index < 0)
                    box->setPlaceholderText(textOf((_player.*get)()));
                box->setCurrentIndex(index);
            });
        };
        addChoice(
            tr("Playback speed"), playbackSpeeds,
            [](double speed) { return tr("%1×").arg(numberText(speed, 3)); }, &Player::speed,
            &Player::setSpeed);
        addChoice(tr("Frame rate of steps and exports"), frameRates, frameRateText, &Player::frameRate,
                  &Player::setFrameRate);
    }

    void addProgress(const Workspace& w) {
        auto* bar = new QProgressBar;
        bar->setFixedWidth(160);
        QAction* progress = addWidget(bar);
        auto* cancelButton = new QToolButton;
        cancelButton->setAutoRaise(true);
        cancelButton->setDefaultAction(w.action("cancelTask"));
        QAction* cancel = addWidget(cancelButton);
        addAction(w.action("simulateAhead"));

        auto* poll = new QTimer(this);
        const auto follow = [this, bar, progress, cancel, poll] {
            const bool isWorking = _player.task() != Player::Task::None;
            progress->setVisible(isWorking);
            cancel->setVisible(isWorking);
            bar->setFormat(_player.taskText());
            bar->setValue(qRound(100 * _player.taskShare()));
            isWorking ? poll->start(100) : poll->stop();
        };
        connect(poll, &QTimer::timeout, this, follow);
        connect(&_player, &Player::stateChanged, this, follow);
    }

    Player& _player;
};

} // namespace

void addTimelineBar(const Workspace& w) {
    w.window.addToolBar(Qt::BottomToolBarArea, new TimelineBar(w));
}

} // namespace throng::ui
