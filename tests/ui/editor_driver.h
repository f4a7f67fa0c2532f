#pragma once

#include "tests/support/scratch_folder.h"
#include "ui/document/actor_shapes.h"
#include "ui/window/main_window.h"

#include <QTest>

#include <deque>

namespace throng::ui {

/// Works an editor window as a user would, with events that enter where the window system's do.
/// Settings and recovery copies go to a folder of the test program's own.
class EditorDriver {
public:
    /// The view is of the origin at 20 pixels to the metre, where the grid is 0.5 m.
    explicit EditorDriver(const Scene& scene = {});
    ~EditorDriver();

    /// Forgets all settings and recovery copies. Call it before each test.
    static void startAfresh();

    MainWindow& window() { return *_window; }
    Document& document() { return _window->workspace().document; }
    Player& player() { return _window->workspace().player; }
    Canvas& canvas() { return _window->workspace().canvas; }
    const Scene& scene() { return document().scene(); }
    int undoSteps() { return document().history().index(); }

    /// Throws if there is none of this name.
    const Actor& actor(const std::string& name);
    const Actor& lastActor() { return scene().actors.at(scene().actors.size() - 1); }
    QStringList selectedNames();

    void activate();

    /// Like `clickOn`, it then settles, unless the run is playing or `hurry` has been called.
    void key(Qt::Key key, Qt::KeyboardModifiers held = {});
    void hurry() { _hurries = true; }

    /// It does not wait, so that a test can meet the task that it starts.
    void trigger(const char* command);

    // On the canvas, in metres.
    void hover(Vec2 place);
    void click(Vec2 place, Qt::KeyboardModifiers held = {});
    void clickEach(const std::vector<Vec2>& places);
    void doubleClick(Vec2 place);
    void press(Vec2 place, Qt::KeyboardModifiers held = {}, Qt::MouseButton button = Qt::LeftButton);
    void moveTo(Vec2 place, Qt::KeyboardModifiers held = {});
    void release(Vec2 place, Qt::KeyboardModifiers held = {}, Qt::MouseButton button = Qt::LeftButton);
    void drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers held = {});

    /// The visible widget of this name, in the dock of that name if one is given. Throws if there is none.
    template <class Widget = QWidget>
    Widget* find(const QString& name, const QString& dock = {}, int which = 0) {
        return static_cast<Widget*>(widgetNamed(Widget::staticMetaObject, name, dock, which));
    }

    void clickOn(QWidget* widget, std::optional<QPoint> pixel = {});

    /// Replaces the text of a field key by key, and presses Enter if `enters`.
    void type(QWidget* field, const QString& text, bool enters = true);

    /// Opens a combo box and chooses an entry.
    void choose(QWidget* comboBox, const QString& entry);

    /// Says how to answer the next dialog: a button's text, or a file name or other text to enter.
    /// A dialog with no answer waiting fails the test.
    void expectDialog(const QString& answer) { _answers.push_back(answer); }
    void leaveDialogsToTheTest() { _dialogWatch.stop(); }
    bool allDialogsCame() const { return _answers.empty(); }
    const QStringList& messages() const { return _messages; }

    /// Runs the event loop until the condition holds. Throws if that takes absurdly long.
    static void waitUntil(const std::function<bool()>& condition);

    /// Until the worker has nothing left to do.
    void settle();

    /// Moves the playhead on, and settles.
    void runFor(double seconds);

private:
    QPoint inWindow(Vec2 place);
    QWidget* widgetNamed(const QMetaObject& type, const QString& name, const QString& dock, int which);
    void answerDialog();
    void settleAfterInput();

    std::unique_ptr<MainWindow> _window;
    QTimer _dialogWatch;
    std::deque<QString> _answers;
    QStringList _messages;
    bool _hurries = false;
};

Scene sceneFrom(const std::string& actorsAsJson);

/// To a tenth of a millimetre.
bool near(Vec2 a, Vec2 b);
bool near(const Box& a, const Box& b);

} // namespace throng::ui
