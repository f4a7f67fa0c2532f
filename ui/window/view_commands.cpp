#include "ui/canvas/canvas.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/text.h"
#include "ui/timeline/player.h"
#include "ui/window/menus.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>

namespace throng::ui {
namespace {

void addZooms(const Workspace& w, QMenu* menu) {
    Canvas& canvas = w.canvas;
    w.add(menu, {"zoomIn", Text::tr("Zoom &In")}, [&canvas] {
         canvas.zoom(1.5);
     })->setShortcuts({Qt::Key_Plus, Qt::Key_Equal, QKeySequence::ZoomIn});
    w.add(menu, {"zoomOut", Text::tr("Zoom &Out")}, [&canvas] {
         canvas.zoom(1 / 1.5);
     })->setShortcuts({Qt::Key_Minus, QKeySequence::ZoomOut});
    w.add(menu, {"fitAll", Text::tr("&Fit All"), Qt::Key_F, "fit"}, [&canvas] { canvas.fitAll(); });
    w.add(
        menu, {"fitSelection", Text::tr("Fit &Selection"), Qt::SHIFT | Qt::Key_F},
        [&w] {
            const std::vector<Actor> shown = w.canvas.stage().movableSelection();
            w.canvas.fit(boundsOf(shown.empty() ? w.document.selectedActors() : shown));
        },
        [&w] { return !w.document.selection().empty(); });

    QMenu* pans = menu->addMenu(Text::tr("Pa&n"));
    const auto pan = [&](const QString& text, Qt::Key key, Vec2 way) {
        w.add(pans, {"pan", text, Qt::CTRL | key}, [&canvas, way] {
            const Framing& framing = canvas.stage().framing;
            canvas.look(framing.centre + way * (100 / framing.scale), framing.scale);
        });
    };
    pan(Text::tr("&Left"), Qt::Key_Left, {-1, 0});
    pan(Text::tr("&Right"), Qt::Key_Right, {1, 0});
    pan(Text::tr("&Up"), Qt::Key_Up, {0, 1});
    pan(Text::tr("&Down"), Qt::Key_Down, {0, -1});
}

void addOptions(const Workspace& w, QMenu* menu) {
    const auto option = [&](const char* id, const QString& text, Qt::Key key, bool ViewOptions::*flag) {
        w.addToggle(menu, {id, text, key}, ViewOptions{}.*flag, [&w, flag](bool isOn) {
            ViewOptions options = w.canvas.stage().options;
            options.*flag = isOn;
            w.canvas.setOptions(options);
            w.player.showRoutesAndTrails(options.routes, options.trails);
        });
    };
    option("trails", Text::tr("&Trails"), Qt::Key_1, &ViewOptions::trails);
    option("routes", Text::tr("&Routes"), Qt::Key_2, &ViewOptions::routes);
    option("goalLinks", Text::tr("Goal &Links"), Qt::Key_3, &ViewOptions::goalLinks);
    option("attractionLinks", Text::tr("&Attraction Links"), Qt::Key_4, &ViewOptions::attractionLinks);
    option("velocity", Text::tr("&Velocity"), Qt::Key_5, &ViewOptions::velocity);
    option("acceleration", Text::tr("A&cceleration"), Qt::Key_6, &ViewOptions::acceleration);
    option("personalSpace", Text::tr("P&ersonal Space"), Qt::Key_7, &ViewOptions::personalSpace);
    option("names", Text::tr("Na&mes"), Qt::Key_8, &ViewOptions::names);
    option("grid", Text::tr("&Grid"), Qt::Key_9, &ViewOptions::grid);
    option("pinnedPaths", Text::tr("Pinne&d Paths"), Qt::Key_0, &ViewOptions::pinnedPaths);
}

void addThemes(const Workspace& w, QMenu* menu) {
    auto* group = new QActionGroup(menu);
    const auto offer = [&](const char* id, const QString& text, Theme theme) {
        QAction* action = group->addAction(w.add(menu, {id, text}, [id, theme] {
            QSettings().setValue("theme", id);
            applyTheme(theme);
        }));
        action->setCheckable(true);
        const auto isChosen = [id] { return QSettings().value("theme", "systemTheme") == id; };
        QObject::connect(menu, &QMenu::aboutToShow, action, [=] { action->setChecked(isChosen()); });
        if (isChosen())
            applyTheme(theme);
    };
    offer("systemTheme", Text::tr("As the &System"), Theme::System);
    offer("lightTheme", Text::tr("&Light"), Theme::Light);
    offer("darkTheme", Text::tr("&Dark"), Theme::Dark);
}

} // namespace

void addViewCommands(const Workspace& workspace, QMenu* menu) {
    addZooms(workspace, menu);
    addFollowing(workspace, menu);
    menu->addSeparator();
    addOptions(workspace, menu);
    menu->addSeparator();
    addThemes(workspace, menu->addMenu(Text::tr("T&heme")));
}

} // namespace throng::ui
