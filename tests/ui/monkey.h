#pragma once

#include "core/scene/random_stream.h"
#include "tests/ui/editor_driver.h"

class QMenu;

namespace throng::ui {

/// A user who does anything at all, except open files and windows. It finds tools, commands and fields
/// in the window, so new ones are tried without being listed here.
class Monkey {
public:
    /// One who is patient waits for the worker and plays by whole frames, so a seed always does the same.
    /// One who is hasty plays by the clock and never waits.
    enum class Temper { Patient, Hasty };

    Monkey(EditorDriver& editor, std::uint64_t seed, Temper temper);

    void makeGesture();

    /// Pauses, and waits for the worker. A task that takes very long is cancelled.
    void rest();

    /// What it has done, with the latest last.
    const QStringList& log() const { return _log; }

private:
    void draw();
    void select();
    void dragActor();
    void dragHandle();
    void runCommand();
    void undoOrRedo();
    void pressKey();
    void useContextMenu();
    void editProperty();
    void useOutline();
    void useLevels();
    void dragOnTimeline();
    void moveOn();
    void exportRun();
    void keepSceneModest();

    void drag(Vec2 from, Vec2 to);
    void trigger(QAction* action);
    void chooseFrom(QMenu* menu);
    void operate(QWidget* widget);

    Vec2 anywhere();
    Vec2 inView(Vec2 place);
    Vec2 atSomething();
    Qt::KeyboardModifiers modifiers();
    bool chance(double share) { return _random.uniform() < share; }
    std::size_t below(std::size_t count) { return _random.bits() % count; }

    template <class Choices>
    auto oneOf(const Choices& choices) {
        return choices[below(choices.size())];
    }

    EditorDriver& _editor;
    RandomStream _random;
    Temper _temper;
    QList<QAction*> _tools;
    QList<QAction*> _commands;
    QStringList _log;
    ScratchFolder _folder;
};

} // namespace throng::ui
