#include "tests/ui/editor_driver.h"

#include "core/formats/scene_file.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QMessageBox>
#include <QSettings>

namespace throng::ui {
namespace {

/// Child processes inherit it, and so share their parent's recovery copies.
constexpr const char* homeVariable = "THRONG_TEST_HOME";

QString testHome() {
    static const ScratchFolder folder;
    if (qEnvironmentVariableIsEmpty(homeVariable))
        qputenv(homeVariable, (folder / "home").c_str());
    QString home = qEnvironmentVariable(homeVariable);
    qputenv("XDG_DATA_HOME", home.toUtf8());
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home);
    QApplication::setOrganizationName("Throng tests");
    return home;
}

} // namespace

EditorDriver::EditorDriver(const Scene& scene) {
    testHome();
    _window = std::make_unique<MainWindow>();
    _window->resize(1440, 900);
    _window->show();
    activate();
    // In a view of even size, points of the grid fall on whole pixels.
    const QSize view = canvas().viewport()->size();
    _window->resize(_window->size() + QSize(view.width() % 2, view.height() % 2));
    QApplication::processEvents();
    document().replace(scene);
    canvas().look({}, 20);
    QObject::connect(&_dialogWatch, &QTimer::timeout, [this] { answerDialog(); });
    _dialogWatch.start(5);
    settle();
}

EditorDriver::~EditorDriver() = default;

void EditorDriver::startAfresh() {
    const QString home = testHome();
    QSettings().clear();
    QDir(home).removeRecursively();
}

const Actor& EditorDriver::actor(const std::string& name) {
    for (const Actor& actor : scene().actors)
        if (actor.name == name)
            return actor;
    throw std::out_of_range("no actor is called " + name);
}

QStringList EditorDriver::selectedNames() {
    QStringList names;
    for (const ActorId id : document().selection())
        names.append(document().nameOf(id));
    return names;
}

void EditorDriver::activate() {
    _window->activateWindow();
    waitUntil([this] { return QApplication::activeWindow() == _window.get(); });
}

void EditorDriver::key(Qt::Key key, Qt::KeyboardModifiers held) {
    activate();
    QTest::keyClick(_window->windowHandle(), key, held);
    settleAfterInput();
}

void EditorDriver::trigger(const char* command) {
    _window->workspace().action(command)->trigger();
}

void EditorDriver::hover(Vec2 place) {
    moveTo(place);
}

void EditorDriver::click(Vec2 place, Qt::KeyboardModifiers held) {
    hover(place);
    press(place, held);
    release(place, held);
}

void EditorDriver::clickEach(const std::vector<Vec2>& places) {
    for (const Vec2 place : places)
        click(place);
}

void EditorDriver::doubleClick(Vec2 place) {
    QTest::mouseDClick(_window->windowHandle(), Qt::LeftButton, {}, inWindow(place));
}

void EditorDriver::press(Vec2 place, Qt::KeyboardModifiers held, Qt::MouseButton button) {
    QTest::mousePress(_window->windowHandle(), button, held, inWindow(place));
}

void EditorDriver::moveTo(Vec2 place, Qt::KeyboardModifiers held) {
    QTest::mouseEvent(QTest::MouseMove, _window->windowHandle(), Qt::NoButton, held, inWindow(place));
}

void EditorDriver::release(Vec2 place, Qt::KeyboardModifiers held, Qt::MouseButton button) {
    QTest::mouseRelease(_window->windowHandle(), button, held, inWindow(place));
}

void EditorDriver::drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers held) {
    hover(from);
    press(from, held);
    for (const double share : {0.3, 0.7, 1.0})
        moveTo(lerp(from, to, share), held);
    release(to, held);
}

void EditorDriver::clickOn(QWidget* widget, std::optional<QPoint> pixel) {
    QTest::mouseClick(widget->window()->windowHandle(), Qt::LeftButton, {},
                      widget->mapTo(widget->window(), pixel.value_or(widget->rect().center())));
    settleAfterInput();
}

void EditorDriver::type(QWidget* field, const QString& text, bool enters) {
    activate();
    field->setFocus();
    static_cast<QLineEdit*>(field)->selectAll();
    if (text.isEmpty())
        key(Qt::Key_Backspace);
    for (const QChar letter : text)
        QTest::keyClick(_window->windowHandle(), letter.toLatin1());
    if (enters)
        key(Qt::Key_Return);
}

void EditorDriver::choose(QWidget* comboBox, const QString& entry) {
    auto* box = static_cast<QComboBox*>(comboBox);
    box->showPopup();
    if (box->findText(entry) < 0)
        throw std::out_of_range("the list does not offer " + entry.toStdString());
    box->view()->setCurrentIndex(box->model()->index(box->findText(entry), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
}

void EditorDriver::waitUntil(const std::function<bool()>& condition) {
    const QDeadlineTimer deadline(120'000);
    for (QApplication::processEvents(); !condition(); QTest::qWait(1))
        if (deadline.hasExpired())
            throw std::runtime_error("what the test waits for never came");
}

void EditorDriver::settle() {
    waitUntil([this] { return player().isSettled() && player().task() == Player::Task::None; });
}

void EditorDriver::settleAfterInput() {
    if (!_hurries && !player().isPlaying())
        settle();
}

void EditorDriver::runFor(double seconds) {
    settle();
    player().stepFrames(qRound(seconds * player().frameRate()));
    settle();
}

QPoint EditorDriver::inWindow(Vec2 place) {
    return canvas().viewport()->mapTo(_window.get(), canvas().stage().framing.toPixel(place).toPoint());
}

QWidget* EditorDriver::widgetNamed(const QMetaObject& type, const QString& name, const QString& dock,
                                   int which) {
    // Panels follow the document, and lay themselves out, in later turns of the event loop.
    for (int turn = 0; turn < 3; ++turn)
        QApplication::processEvents();
    const QWidget* parent = dock.isEmpty() ? _window.get() : _window->findChild<QWidget*>(dock);
    for (QWidget* widget : parent->findChildren<QWidget*>())
        if (type.cast(widget) && widget->isVisible() && (name.isEmpty() || widget->objectName() == name) &&
            which-- == 0)
            return widget;
    throw std::out_of_range("no widget is called " + name.toStdString());
}

void EditorDriver::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog || dialog->parentWidget() != _window.get())
        return;
    const auto* box = qobject_cast<QMessageBox*>(dialog);
    if (box)
        _messages.append(box->detailedText().isEmpty() ? box->text() : box->detailedText());
    if (_answers.empty()) {
        dialog->close();
        QFAIL(qPrintable("unexpected dialog: " + (box ? box->text() : dialog->windowTitle())));
    }
    const QString answer = _answers.front();
    _answers.pop_front();
    for (QAbstractButton* button : dialog->findChildren<QAbstractButton*>()) {
        if (button->text().remove('&') == answer) {
            button->click();
            return;
        }
    }
    if (box) {
        dialog->close();
        QFAIL(qPrintable("no button is called " + answer));
    }
    for (QAbstractItemView* files : dialog->findChildren<QAbstractItemView*>())
        files->clearSelection(); // as typing does
    dialog->findChild<QLineEdit*>()->setText(answer);
    dialog->accept();
}

Scene sceneFrom(const std::string& actorsAsJson) {
    return parseScene(R"({"format": "throng-scene", "version": 1, )" + actorsAsJson + "}").scene;
}

bool near(Vec2 a, Vec2 b) {
    if (distance(a, b) >= 1e-4)
        qWarning("(%g, %g) is not (%g, %g)", a.x, a.y, b.x, b.y);
    return distance(a, b) < 1e-4;
}

bool near(const Box& a, const Box& b) {
    return near(a.low, b.low) && near(a.high, b.high);
}

} // namespace throng::ui
