#include "ui/canvas/canvas.h"
#include "ui/document/actor_edits.h"
#include "ui/document/obstacle_edits.h"
#include "ui/document/text.h"
#include "ui/document/waiting.h"
#include "ui/timeline/player.h"
#include "ui/window/menus.h"

#include <QMenu>

namespace throng::ui {
namespace {

/// Acquaintances grow as the square of this.
constexpr std::size_t mostIntroduced = 300;

void addAlignment(const Workspace& w, QMenu* menu) {
    const auto align = [&](const char* id, const QString& text, Qt::Key key, Axis axis, double share) {
        w.add(
            menu, {id, text, Qt::CTRL | Qt::SHIFT | key},
            [&w, axis, share] {
                w.document.apply(Text::tr("Align"),
                                 aligned(w.canvas.stage().movableSelection(), axis, share));
            },
            [&w] { return w.document.selection().size() > 1; });
    };
    align("alignLeft", Text::tr("Align &Left"), Qt::Key_L, Axis::X, 0);
    align("alignCentres", Text::tr("Align &Centres"), Qt::Key_C, Axis::X, 0.5);
    align("alignRight", Text::tr("Align &Right"), Qt::Key_R, Axis::X, 1);
    align("alignTop", Text::tr("Align &Top"), Qt::Key_T, Axis::Y, 1);
    align("alignMiddles", Text::tr("Align M&iddles"), Qt::Key_M, Axis::Y, 0.5);
    align("alignBottom", Text::tr("Align &Bottom"), Qt::Key_B, Axis::Y, 0);
    menu->addSeparator();
    const auto distribute = [&](const char* id, const QString& text, Axis axis) {
        w.add(
            menu, {id, text},
            [&w, axis] {
                w.document.apply(Text::tr("Distribute"),
                                 distributed(w.canvas.stage().movableSelection(), axis));
            },
            [&w] { return w.document.selection().size() > 2; });
    };
    distribute("distributeX", Text::tr("Distribute &Horizontally"), Axis::X);
    distribute("distributeY", Text::tr("Distribute &Vertically"), Axis::Y);
}

void addNudges(const Workspace& w, QMenu* menu) {
    // A nudge from the menu has no key whose release would end it.
    QObject::connect(menu, &QMenu::aboutToHide, &w.document, &Document::commit, Qt::QueuedConnection);
    const auto nudge = [&](const QString& text, const QKeySequence& keys, Vec2 offset) {
        QAction* action = w.add(menu, {"nudge", text, keys}, [&w, offset] {
            // The canvas ends the gesture when the key is let go.
            w.document.preview(Text::tr("Nudge"), moved(w.canvas.stage().movableSelection(), offset));
        });
        // Elsewhere the arrow keys move through lists.
        action->setShortcutContext(Qt::WidgetShortcut);
        w.canvas.addAction(action);
        w.enableWhen(action, [&w] { return !w.document.selection().empty(); });
    };
    for (const double metres : {0.1, 1.0}) {
        const Qt::KeyboardModifiers held = metres < 1 ? Qt::NoModifier : Qt::ShiftModifier;
        nudge(Text::tr("Left %1").arg(metresText(metres)), held | Qt::Key_Left, {-metres, 0});
        nudge(Text::tr("Right %1").arg(metresText(metres)), held | Qt::Key_Right, {metres, 0});
        nudge(Text::tr("Up %1").arg(metresText(metres)), held | Qt::Key_Up, {0, metres});
        nudge(Text::tr("Down %1").arg(metresText(metres)), held | Qt::Key_Down, {0, -metres});
    }
}

void introduce(const Workspace& w) {
    if (countSelected<Agent>(w.document) > mostIntroduced)
        w.warn(Text::tr("Cannot Introduce"),
               Text::tr("At most %1 people can be introduced at once.").arg(mostIntroduced));
    else
        w.document.apply(Text::tr("Introduce"), introduced(w.document.selectedActors()));
}

void breakUp(const Workspace& w) {
    const Stage& stage = w.canvas.stage();
    // In a run, the new people would jump back to where the crowd began.
    if (w.player.time() > 0)
        return w.say(Text::tr("A crowd can be broken up only at time 0. Press Reset first."));
    const std::vector<Actor> crowds = stage.movableSelection();
    const Frame start = w.player.isSettled() && !stage.isPreRolled() ? stage.frame() : Frame{};
    w.document.building(); // made here, since the canvas may ask for it meanwhile
    w.document.apply(Text::tr("Break Up Crowd"),
                     awaited([&] { return brokenUp(w.document, crowds, start); }));
}

} // namespace

void addArrangeCommands(const Workspace& w, QMenu* menu) {
    w.add(
        menu,
        {"introduce", Text::tr("Introduce to &Each Other"), Qt::Key_I, "crowd",
         Text::tr("Makes friends of the selected people.")},
        [&w] { introduce(w); }, [&w] { return countSelected<Agent>(w.document) > 1; });
    w.add(
        menu,
        {"breakUp", Text::tr("Break &Up Crowd"), Qt::Key_U, "person",
         Text::tr("Turns the selected crowds into single people.")},
        [&w] { breakUp(w); }, [&w] { return countSelected<Crowd>(w.document) > 0; });
    menu->addSeparator();
    const auto hasObstacles = [&w] { return countSelected<Obstacle>(w.document) > 1; };
    w.add(
        menu,
        {"merge", Text::tr("&Merge Obstacles"), Qt::CTRL | Qt::Key_M, "merge",
         Text::tr("Joins the selected obstacles where they touch.")},
        [&w] { w.document.apply(Text::tr("Merge"), mergedSelection(w.document)); }, hasObstacles);
    w.add(
        menu,
        {"subtract", Text::tr("&Subtract Obstacles"), Qt::CTRL | Qt::Key_K, "subtract",
         Text::tr("Cuts the other selected obstacles out of the largest.")},
        [&w] { w.document.apply(Text::tr("Subtract"), subtractedSelection(w.document)); }, hasObstacles);
    menu->addSeparator();
    addAlignment(w, menu);
    menu->addSeparator();
    addNudges(w, menu->addMenu(Text::tr("&Nudge")));
}

} // namespace throng::ui
