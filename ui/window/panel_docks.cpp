#include "ui/canvas/canvas.h"
#include "ui/canvas/traces.h"
#include "ui/document/character_shelf.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"
#include "ui/panels/characters_panel.h"
#include "ui/panels/description.h"
#include "ui/panels/levels_panel.h"
#include "ui/panels/outline_panel.h"
#include "ui/panels/problems_panel.h"
#include "ui/properties/form.h"
#include "ui/properties/properties_panel.h"
#include "ui/properties/sections.h"
#include "ui/results/results.h"
#include "ui/timeline/player.h"
#include "ui/window/menus.h"
#include "ui/window/panel_layouts.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QPlainTextEdit>

namespace throng::ui {
namespace {

void bringForward(QDockWidget* dock) {
    dock->show();
    dock->raise();
    if (dock->isFloating())
        dock->activateWindow();
}

void goTo(const Workspace& w, const Problem& problem) {
    if (problem.kind == Problem::Kind::BadCharacter && problem.actor == 0) {
        auto* dock = w.window.findChild<QDockWidget*>("characters");
        bringForward(dock);
        static_cast<CharactersPanel*>(dock->widget())->goTo(problem);
        return;
    }
    const Stage& stage = w.canvas.stage();
    const std::optional<Vec2> place = problem.gap     ? lerp(problem.gap->from, problem.gap->to, 0.5)
                                      : problem.place ? problem.place
                                                      : stage.placeOf(problem.actor);
    w.player.pause();
    w.player.seek(problem.time.value_or(0));
    w.document.select({ownerOf(problem.actor)});
    w.document.setLevel(levelOf(problem, stage));
    if (place)
        w.canvas.closeInOn(*place);
}

void addOutline(const Workspace& w, QMenu* menu) {
    auto* outline = new OutlinePanel(w.document, [&w](const QString& message) { w.say(message); });
    QDockWidget* dock = w.addDock("outline", Text::tr("Outline"), outline, Qt::LeftDockWidgetArea);
    w.add(menu, {"find", Text::tr("&Find"), QKeySequence::Find}, [dock, outline] {
        bringForward(dock);
        outline->search();
    });
    w.add(
        menu, {"rename", Text::tr("R&ename"), Qt::Key_F2},
        [dock, outline] {
            bringForward(dock);
            outline->renameSelected();
        },
        [&w] { return w.document.selection().size() == 1; });
}

void addProblems(const Workspace& w, QMenu* menu, const CharacterShelf* shelf) {
    auto* list = new ProblemsPanel([&w](const Problem& problem) { goTo(w, problem); });
    QDockWidget* dock = w.addDock("problems", Text::tr("Problems"), list, Qt::LeftDockWidgetArea);
    w.add(menu, {"nextProblem", Text::tr("Go to Ne&xt Problem"), Qt::Key_F8}, [list] { list->goToNext(); });
    const auto follow = [&w, list, dock, shelf] {
        std::vector<Problem> problems = shelf->problems();
        problems.insert(problems.end(), w.player.problems().begin(), w.player.problems().end());
        list->setProblems(problems);
        w.canvas.setProblems(w.player.problems());
        dock->setWindowTitle(problems.empty() ? Text::tr("Problems")
                                              : Text::tr("Problems (%1)").arg(problems.size()));
    };
    QObject::connect(&w.player, &Player::problemsChanged, dock, follow);
    QObject::connect(shelf, &CharacterShelf::problemsChanged, dock, follow);
}

void addCharacters(const Workspace& w, QMenu* menu, CharacterShelf* shelf) {
    auto* panel = new CharactersPanel(
        w.document, *shelf, [&w](const QString& title, const QString& filter, const QString& suggestion) {
            return w.chooseFile(Workspace::FileUse::Read, title, {filter}, suggestion);
        });
    shelf->setParent(panel);
    QDockWidget* dock = w.addDock("characters", Text::tr("Characters"), panel, Qt::RightDockWidgetArea);
    w.window.tabifyDockWidget(w.window.findChild<QDockWidget*>("properties"), dock);
    dock->hide();
    w.add(menu,
          {"openCharacters",
           Text::tr("Ri&gged Characters"),
           {},
           nullptr,
           Text::tr("Your own rigged figures, which play people in 3-D.")},
          [dock] { bringForward(dock); });
}

/// Returns what opens the panel if the scene has levels, and shuts it if not.
std::function<void()> addLevels(const Workspace& w, QMenu* menu) {
    QList<QAction*> commands;
    for (const char* id : {"addLevel", "addBasement", "copyLevel", "raiseLevel", "lowerLevel", "removeLevel"})
        commands.append(w.action(id));
    auto* list = new LevelsPanel(w.document, commands, [&w](const QString& message) { w.say(message); });
    QDockWidget* dock = w.addDock("levels", Text::tr("Levels"), list, Qt::RightDockWidgetArea);
    w.add(menu, {"renameLevel", Text::tr("Re&name Level")}, [dock, list] {
        bringForward(dock);
        list->rename();
    });
    QObject::connect(&w.canvas, &Canvas::carriedTo, list, [&w, list](QPoint place) {
        if (const ActorId level = list->levelAt(place))
            w.document.setLevel(level);
    });
    const auto suitScene = [&w, dock] { dock->setVisible(!w.document.levels().empty()); };
    QObject::connect(&w.document, &Document::changed, dock,
                     [&w, dock, suitScene, count = std::size_t(0)]() mutable {
                         const std::size_t before = std::exchange(count, w.document.levels().size());
                         if ((before == 0) != (count == 0))
                             suitScene();
                         // Behind a tab it shares its height with other panels.
                         if (count > before && dock->height() < dock->sizeHint().height() &&
                             w.window.tabifiedDockWidgets(dock).isEmpty())
                             w.window.resizeDocks({dock}, {dock->sizeHint().height()}, Qt::Vertical);
                     });
    suitScene();
    return suitScene;
}

void addProperties(const Workspace& w, QMenu* menu) {
    auto* properties = new PropertiesPanel(w.document);
    QDockWidget* dock = w.addDock("properties", Text::tr("Properties"), properties, Qt::RightDockWidgetArea);
    QAction* open = w.add(menu, {"openProperties", Text::tr("Propert&ies"), Qt::ALT | Qt::Key_Return},
                          [dock, properties] {
                              bringForward(dock);
                              properties->enter();
                          });
    QObject::connect(&w.canvas, &Canvas::propertiesRequested, open, &QAction::trigger);
}

QWidget* constantsPanel(Document& document) {
    auto* form = new Form(document);
    addConstants(*form);
    form->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    QObject::connect(&document, &Document::changed, form, &Form::refresh);
    return form;
}

QWidget* descriptionPanel(Canvas& canvas) {
    auto* area = new QPlainTextEdit;
    area->setAccessibleName(Text::tr("Under the pointer"));
    area->setReadOnly(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setFixedHeight(5 * area->fontMetrics().lineSpacing() + 14);
    area->viewport()->setAutoFillBackground(false);
    area->document()->setDocumentMargin(6);
    // Text that changed at every frame could not be read, and would slow playback.
    auto* pause = new QTimer(area);
    pause->setSingleShot(true);
    QObject::connect(pause, &QTimer::timeout, area, [&canvas, area] {
        if (const QString text = descriptionOf(canvas.stage(), canvas.hovered()); text != area->toPlainText())
            area->setPlainText(text);
    });
    QObject::connect(&canvas, &Canvas::pointerChanged, pause, [pause] {
        if (!pause->isActive())
            pause->start(80);
    });
    // Panels behind tabs have one height, which the area's own would fix.
    auto* panel = new QWidget;
    panel->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->addWidget(area);
    return panel;
}

} // namespace

PanelLayouts* addPanels(const Workspace& w, QWidget* toolBox, QMenu* editMenu, QMenu* levelsMenu,
                        QMenu* viewMenu, QMenu* resultsMenu) {
    QMenu* panels = viewMenu->addMenu(Text::tr("&Panels"));
    panels->setObjectName("panels");
    editMenu->addSeparator();
    w.addDock("tools", Text::tr("Tools"), toolBox, Qt::LeftDockWidgetArea);
    addOutline(w, editMenu);
    auto* shelf = new CharacterShelf(w.document);
    addProblems(w, editMenu, shelf);
    const auto suitLevels = addLevels(w, levelsMenu);
    addProperties(w, editMenu);
    w.addDock("constants", Text::tr("Constants"), constantsPanel(w.document), Qt::RightDockWidgetArea);
    w.addDock("description", Text::tr("Under the Pointer"), descriptionPanel(w.canvas),
              Qt::RightDockWidgetArea);
    addCharacters(w, editMenu, shelf);
    addResults(w, resultsMenu);
    panels->addSeparator();
    auto* layouts = new PanelLayouts(w.window);
    w.add(panels, {"resetLayout", Text::tr("&Reset Layout")}, [layouts] { layouts->reset(); });
    QObject::connect(layouts, &PanelLayouts::chosen, layouts, suitLevels);
    return layouts;
}

} // namespace throng::ui
