#include "core/scene/limits.h"
#include "ui/canvas/canvas.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"
#include "ui/window/menus.h"

#include <QMenu>

namespace throng::ui {
namespace {

void addStorey(const Workspace& w, const QString& step, const Storeys& storeys) {
    const Edit edit = putting(storeys.additions);
    Scene grown = w.document.scene();
    applyEdit(grown, edit);
    if (const auto excess = excessIn(grown)) {
        w.say(capitalised(toQt(*excess)));
        return;
    }
    w.document.apply(step, edit);
    w.document.select({});
    w.document.setLevel(storeys.to);
}

void removeLevel(const Workspace& w) {
    const QString name = w.document.nameOf(w.document.level());
    const Edit edit = levelRemoved(w.document);
    w.document.apply(Text::tr("Remove Level"), edit);
    if (edit.remove.size() > 1)
        w.say(Text::tr("Removed %1 and what was on it or led there (%2). Undo brings it all back.")
                  .arg(name, QString::number(edit.remove.size() - 1)));
}

} // namespace

void addLevelCommands(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    const auto addTurn = [&](const Command& command, Toward way) {
        w.add(
            menu, command, [&document, way] { turnToLevel(document, nextShownLevel(document, way)); },
            [&document, way] { return nextShownLevel(document, way) != 0; });
    };
    addTurn({"levelAbove", Text::tr("Go &Up"), Qt::CTRL | Qt::Key_PageUp}, Toward::Up);
    addTurn({"levelBelow", Text::tr("Go &Down"), Qt::CTRL | Qt::Key_PageDown}, Toward::Down);
    menu->addSeparator();

    const auto addNew = [&](const Command& command, Toward way) {
        w.add(menu, command, [&w, way] { addStorey(w, Text::tr("Add Level"), newStorey(w.document, way)); });
    };
    addNew({"addLevel",
            Text::tr("&Add Level on Top"),
            {},
            "level",
            Text::tr("It has the outline of the one below.")},
           Toward::Up);
    addNew({"addBasement", Text::tr("Add &Basement"), {}, "basement", Text::tr("A level below all others.")},
           Toward::Down);
    w.add(menu,
          {"copyLevel",
           Text::tr("&Copy Level"),
           {},
           "copy",
           Text::tr("Puts a copy on top of the building, with all that is on it and its stairs from below.")},
          [&w] { addStorey(w, Text::tr("Copy Level"), levelCopied(w.document)); });
    const auto addMove = [&](const Command& command, Toward way) {
        w.add(
            menu, command,
            [&document, way] { document.apply(Text::tr("Move Level"), levelMoved(document, way)); },
            [&document, way] {
                return document.level() != 0 &&
                       document.level() !=
                           (way == Toward::Up ? document.levels().back() : document.levels().front());
            });
    };
    addMove({"raiseLevel",
             Text::tr("Move Level U&p"),
             {},
             "up",
             Text::tr("It changes places with the one above.")},
            Toward::Up);
    addMove({"lowerLevel",
             Text::tr("Move Level Do&wn"),
             {},
             "down",
             Text::tr("It changes places with the one below.")},
            Toward::Down);
    w.add(
        menu,
        {"removeLevel",
         Text::tr("&Remove Level"),
         {},
         "remove",
         Text::tr("With all that is on it, and the links that lead there.")},
        [&w] { removeLevel(w); }, [&document] { return document.levels().size() > 1; });
}

} // namespace throng::ui
