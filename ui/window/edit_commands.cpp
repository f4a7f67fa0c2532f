#include "core/formats/errors.h"
#include "core/scene/crowd_members.h"
#include "ui/canvas/canvas.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/clipboard.h"
#include "ui/document/text.h"
#include "ui/window/menus.h"

#include <QMenu>

namespace throng::ui {
namespace {

void addHistory(const Workspace& w, QMenu* menu) {
    QAction* undo =
        w.add(menu, {"undo", Text::tr("&Undo"), QKeySequence::Undo, "undo"}, [&w] { w.document.undo(); });
    QAction* redo = w.add(menu, {"redo", Text::tr("&Redo"), Qt::CTRL | Qt::SHIFT | Qt::Key_Z, "redo"},
                          [&w] { w.document.redo(); });
    redo->setShortcuts({redo->shortcut(), Qt::CTRL | Qt::Key_Y});
    w.enableWhen(undo, [&w] { return w.document.canUndo(); });
    w.enableWhen(redo, [&w] { return w.document.history().canRedo(); });
    QObject::connect(&w.document, &Document::statusChanged, undo, [&w, undo, redo] {
        undo->setText(Text::tr("&Undo %1").arg(plainMenuText(w.document.history().undoText())).trimmed());
        redo->setText(Text::tr("&Redo %1").arg(plainMenuText(w.document.history().redoText())).trimmed());
    });
}

void removeSelection(const Workspace& w, const QString& step) {
    std::vector<ActorId> ids = narrowedSelection(w.document);
    const std::size_t locked =
        std::erase_if(ids, [&](ActorId id) { return w.document.find(ownerOf(id))->locked; });
    // Their crowd must not stay selected, for a second Delete to take.
    if (!ids.empty() && !w.document.singledOut().empty())
        w.document.select({});
    w.document.apply(step, removalOf(w.document.scene(), ids));
    if (locked > 0)
        w.say(Text::tr("What is locked has been left. Unlock it in the outline."));
}

void paste(const Workspace& w, std::optional<Vec2> place) {
    try {
        if (!clipboardHasActors())
            w.say(Text::tr("There are no actors on the clipboard."));
        else if (const QStringList missing = paste(w.document, place); !missing.isEmpty())
            w.say(Text::tr("Pasted without what this scene lacks: %1").arg(missing.join(", ")));
    } catch (const InputError& error) {
        w.warn(Text::tr("Cannot Paste"), toQt(error.what()));
    }
}

void duplicate(const Workspace& w) {
    const double step = std::max(0.5, w.canvas.stage().framing.gridStep());
    duplicateSelection(w.document, {step, -step});
}

/// Of the level in hand.
void selectAll(const Stage& stage, std::optional<Kind> kind) {
    Document& document = stage.document;
    std::vector<ActorId> ids;
    for (const Actor& actor : document.scene().actors)
        if (!actor.hidden && !actor.locked && isInLayout(actor, document.scene().settings) &&
            stage.levelOf(actor.id) == document.level() && (!kind || kindOf(actor) == kind))
            ids.push_back(actor.id);
    document.select(ids);
}

void setFlag(Document& document, const QString& step, std::vector<Actor> actors, bool Actor::*flag,
             bool isOn) {
    std::erase_if(actors, [&](const Actor& actor) { return actor.*flag == isOn; });
    for (Actor& actor : actors)
        actor.*flag = isOn;
    document.apply(step, putting(std::move(actors)));
}

} // namespace

void addEditCommands(const Workspace& w, QMenu* menu) {
    Document& document = w.document;
    const auto onSelection = [&](const Command& command, const std::function<void()>& act) {
        w.add(menu, command, act, [&document] { return !document.selection().empty(); });
    };
    addHistory(w, menu);
    menu->addSeparator();
    onSelection({"cut", Text::tr("Cu&t"), QKeySequence::Cut}, [&w] {
        if (!w.document.singledOut().empty()) {
            w.say(Text::tr("A member cannot be cut alone. Pin them first, or delete them."));
            return;
        }
        copySelection(w.document);
        removeSelection(w, Text::tr("Cut"));
    });
    onSelection({"copy", Text::tr("&Copy"), QKeySequence::Copy}, [&w] { copySelection(w.document); });
    w.add(menu, {"paste", Text::tr("&Paste"), QKeySequence::Paste},
          [&w] { paste(w, w.canvas.pointerPlace().value_or(w.canvas.stage().framing.centre)); });
    w.add(menu, {"pasteInPlace", Text::tr("Paste &in Place"), Qt::CTRL | Qt::SHIFT | Qt::Key_V},
          [&w] { paste(w, {}); });
    onSelection({"duplicate", Text::tr("Dup&licate"), Qt::CTRL | Qt::Key_D}, [&w] { duplicate(w); });
    onSelection({"delete", Text::tr("&Delete"), Qt::Key_Delete},
                [&w] { removeSelection(w, Text::tr("Delete")); });

    menu->addSeparator();
    w.add(menu, {"selectAll", Text::tr("Select &All"), QKeySequence::SelectAll},
          [&w] { selectAll(w.canvas.stage(), {}); });
    QMenu* kinds = menu->addMenu(Text::tr("Select All of a &Kind"));
    for (const Kind kind : allKinds())
        if (kind != Kind::Level)
            w.add(kinds, {"selectKind", pluralOf(kind)}, [&w, kind] { selectAll(w.canvas.stage(), kind); });
    onSelection({"selectSameKind", Text::tr("Select Sa&me Kind"), Qt::SHIFT | Qt::Key_A}, [&w] {
        selectAll(w.canvas.stage(), kindOf(*w.document.find(w.document.selection().front())));
    });
    onSelection({"selectNone", Text::tr("Select &None"), Qt::CTRL | Qt::SHIFT | Qt::Key_A},
                [&document] { document.select({}); });

    menu->addSeparator();
    onSelection({"hide", Text::tr("&Hide"), Qt::Key_H}, [&document] {
        setFlag(document, Text::tr("Hide"), document.selectedActors(), &Actor::hidden, true);
    });
    w.add(menu, {"showAll", Text::tr("&Show All"), Qt::SHIFT | Qt::Key_H}, [&document] {
        setFlag(document, Text::tr("Show All"), document.scene().actors, &Actor::hidden, false);
    });
    onSelection({"lock", Text::tr("L&ock"), Qt::Key_L}, [&document] {
        setFlag(document, Text::tr("Lock"), document.selectedActors(), &Actor::locked, true);
    });
    w.add(menu, {"unlockAll", Text::tr("Unlock All"), Qt::SHIFT | Qt::Key_L}, [&document] {
        setFlag(document, Text::tr("Unlock All"), document.scene().actors, &Actor::locked, false);
    });
}

} // namespace throng::ui
