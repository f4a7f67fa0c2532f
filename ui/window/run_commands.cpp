#include "core/formats/property_text.h"
#include "ui/document/text.h"
#include "ui/timeline/player.h"
#include "ui/widgets/widgets.h"
#include "ui/window/menus.h"

#include <QMenu>

namespace throng::ui {
namespace {

void addPlayback(const Workspace& w, QMenu* menu) {
    Player& player = w.player;
    QAction* start = w.add(menu, {"start", Text::tr("&Start"), Qt::Key_Space, "play"},
                           [&player] { player.isPlaying() ? player.pause() : player.play(); });
    start->setToolTip(Text::tr("Start or pause (Space)"));
    QObject::connect(&player, &Player::stateChanged, start, [&w, start, wasPlaying = false]() mutable {
        if (std::exchange(wasPlaying, w.player.isPlaying()) == w.player.isPlaying())
            return;
        start->setText(wasPlaying ? Text::tr("&Pause") : Text::tr("&Start"));
        start->setIcon(iconNamed(wasPlaying ? "pause" : "play"));
        if (!wasPlaying && w.player.hasEnded() && w.player.time() >= w.player.recorded())
            w.say(w.player.recorded() > 0
                      ? Text::tr("The run has ended. Start plays it again.")
                      : Text::tr("Nobody has anywhere to go. Drag from a person to a goal."));
    });
    w.add(menu,
          {"reset", Text::tr("&Reset"), Qt::SHIFT | Qt::Key_Space, "reset",
           Text::tr("Returns to time 0 and keeps your edits.")},
          [&player] { player.reset(); });
    menu->addSeparator();
    w.add(menu, {"frameBack", Text::tr("Frame &Back"), Qt::Key_Comma, "frame-back"},
          [&player] { player.stepFrames(-1); });
    w.add(menu, {"frameForward", Text::tr("Frame &Forward"), Qt::Key_Period, "frame-forward"},
          [&player] { player.stepFrames(1); });
    w.add(menu, {"secondBack", Text::tr("Second Bac&k"), Qt::Key_PageUp},
          [&player] { player.stepFrames(-qRound(player.frameRate())); });
    w.add(menu, {"secondForward", Text::tr("Second For&ward"), Qt::Key_PageDown},
          [&player] { player.stepFrames(qRound(player.frameRate())); });
    w.add(menu, {"toBeginning", Text::tr("Go to Be&ginning"), Qt::Key_Home}, [&player] { player.seek(0); });
    w.add(menu, {"toEnd", Text::tr("Go to &End"), Qt::Key_End},
          [&player] { player.seek(player.recorded()); });
    menu->addSeparator();
    w.add(menu, {"slower", Text::tr("S&lower"), Qt::Key_BracketLeft},
          [&player] { player.setSpeed(std::max(player.speed() / 2, playbackSpeeds.front())); });
    w.add(menu, {"faster", Text::tr("Fas&ter"), Qt::Key_BracketRight},
          [&player] { player.setSpeed(std::min(player.speed() * 2, playbackSpeeds.back())); });
}

void addLoop(const Workspace& w, QMenu* menu) {
    static constexpr double usualLoop = 10;
    Document& document = w.document;
    QAction* loop =
        w.add(menu,
              {"loop", Text::tr("Loo&p"), Qt::SHIFT | Qt::Key_W, "loop",
               Text::tr("The crowd repeats without a seam. Properties has the length of a round.")},
              [&document] {
                  Settings settings = document.scene().settings;
                  const Property<Settings>& range = *findProperty(settingsProperties(), "loop");
                  if (!std::exchange(settings.loop, {}))
                      settings.loop =
                          std::clamp(settings.duration.value_or(usualLoop), range.least, range.most);
                  document.apply(Text::tr("Loop"), {.settings = settings});
              });
    loop->setCheckable(true);
    loop->setIconVisibleInMenu(false);
    QObject::connect(&document, &Document::changed, loop,
                     [&document, loop] { loop->setChecked(document.scene().settings.loop.has_value()); });
}

void addTasks(const Workspace& w, QMenu* menu) {
    Player& player = w.player;
    QAction* ahead = w.add(menu,
                           {"simulateAhead", Text::tr("Simulate &Ahead"), Qt::CTRL | Qt::Key_R, "ahead",
                            Text::tr("Works out the rest of the run without waiting for playback.")},
                           [&player] { player.simulateAhead(); });
    QAction* cancel = w.add(
        menu,
        {"cancelTask", Text::tr("&Cancel Simulating or Exporting"), Qt::CTRL | Qt::Key_Period, "remove"},
        [&player] { player.cancelTask(); });
    QObject::connect(&player, &Player::stateChanged, ahead, [&player, ahead, cancel] {
        ahead->setEnabled(player.task() == Player::Task::None);
        cancel->setEnabled(player.task() != Player::Task::None);
    });
}

void addRange(const Workspace& w, QMenu* menu) {
    Player& player = w.player;
    w.add(menu, {"rangeFrom", Text::tr("Export Fr&om Here"), Qt::CTRL | Qt::Key_BracketLeft},
          [&player] { player.setRange(player.time(), player.rangeTo()); });
    w.add(menu, {"rangeTo", Text::tr("Export &Up to Here"), Qt::CTRL | Qt::Key_BracketRight}, [&player] {
        player.setRange(player.rangeFrom() < player.time() ? player.rangeFrom() : 0, player.time());
    });
    w.add(menu, {"wholeRange", Text::tr("Export the W&hole Run")}, [&player] { player.setRange(0, {}); });

    QMenu* rates = menu->addMenu(Text::tr("Fra&me Rate"));
    for (const double fps : frameRates) {
        QAction* rate =
            w.add(rates, {"frameRate", frameRateText(fps)}, [&player, fps] { player.setFrameRate(fps); });
        rate->setCheckable(true);
        QObject::connect(rates, &QMenu::aboutToShow, rate,
                         [&player, rate, fps] { rate->setChecked(player.frameRate() == fps); });
    }
}

} // namespace

void addRunCommands(const Workspace& w, QMenu* menu) {
    addPlayback(w, menu);
    addLoop(w, menu);
    menu->addSeparator();
    addTasks(w, menu);
    menu->addSeparator();
    addRange(w, menu);
    addTimelineBar(w);
}

} // namespace throng::ui
