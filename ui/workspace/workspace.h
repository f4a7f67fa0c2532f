#pragma once

#include <QKeySequence>
#include <QString>

#include <functional>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;
class QWidget;

namespace throng::ui {

class Canvas;
class Document;
class Player;

/// Something that the user can do from a menu.
struct Command {
    const char* id; ///< The action's object name.
    QString text;
    QKeySequence shortcut = {};
    const char* icon = nullptr;
    QString tip = {};
};

/// The parts of one editor window, as its commands see them.
struct Workspace {
    QMainWindow& window;
    Document& document;
    Player& player;
    Canvas& canvas;

    /// `isEnabled`, if given, is passed to `enableWhen`.
    QAction* add(QMenu* menu, const Command& command, const std::function<void()>& act,
                 const std::function<bool()>& isEnabled = {}) const;

    /// A tick that is remembered from one start to the next. `set` is also called at once.
    QAction* addToggle(QMenu* menu, const Command& command, bool usual,
                       const std::function<void(bool)>& set) const;

    /// Keeps the action enabled while the test holds, as the selection, the level and the history change.
    void enableWhen(QAction* action, const std::function<bool()>& test) const;

    QAction* action(const char* id) const;

    /// Docks a panel, and lists it in View > Panels. The window deletes it before the player and the canvas.
    QDockWidget* addDock(const char* id, const QString& title, QWidget* content,
                         Qt::DockWidgetArea side) const;

    /// In the status bar, for a few seconds.
    void say(const QString& message) const;

    /// Shows plain text in a message box, and returns the index of the button that was pressed.
    /// The first button is the default, and the last is what Esc presses.
    int ask(const QString& title, const QString& text, const QStringList& buttons) const;
    void warn(const QString& title, const QString& text) const;

    /// Asks for a file; empty if the user gives up. Each filter is like "Scenes (*.throng)". A name to
    /// write that has the suffix of no filter gets that of the one in use.
    enum class FileUse { Read, Write };
    QString chooseFile(FileUse use, const QString& title, const QStringList& filters,
                       const QString& suggestion) const;
};

} // namespace throng::ui
