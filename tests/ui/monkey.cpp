#include "tests/ui/monkey.h"

#include "ui/document/actor_kinds.h"
#include "ui/exporting/export_commands.h"
#include "ui/tools/handles.h"

#include <QAbstractButton>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTreeView>

namespace throng::ui {
namespace {

constexpr std::size_t mostActors = 70;
constexpr std::size_t mostPeople = 250;

/// In simulated seconds. A scene in which people circle for ever would run for hours.
constexpr double longestRun = 40;

/// Those that need a dialog answered, act on more than this window's scene, or take the plan or the keys
/// away.
bool leavesTheScene(const QAction* action) {
    static const QStringList ids{"new",       "newWindow",    "example",  "save",   "close",
                                 "quit",      "scalePicture", "about",    "manual", "lightTheme",
                                 "darkTheme", "systemTheme",  "shotOnly", "walk"};
    return ids.contains(action->objectName()) || action->text().endsWith("…");
}

bool isControl(const QWidget* widget) {
    return widget->isVisible() && widget->isEnabled() && !widget->objectName().startsWith("qt_") &&
           (widget->inherits("QLineEdit") || widget->inherits("QComboBox") ||
            widget->inherits("QAbstractButton"));
}

} // namespace

Monkey::Monkey(EditorDriver& editor, std::uint64_t seed, Temper temper)
    : _editor(editor), _random(seed), _temper(temper) {
    editor.hurry(); // `rest` does the waiting
    for (QAction* action : editor.window().findChildren<QAction*>(Qt::FindDirectChildrenOnly))
        if (!leavesTheScene(action))
            (action->objectName().endsWith("Tool") ? _tools : _commands).append(action);
}

void Monkey::makeGesture() {
    static constexpr std::array gestures{
        &Monkey::draw,         &Monkey::draw,           &Monkey::draw,         &Monkey::select,
        &Monkey::select,       &Monkey::dragActor,      &Monkey::dragActor,    &Monkey::dragHandle,
        &Monkey::dragHandle,   &Monkey::runCommand,     &Monkey::runCommand,   &Monkey::runCommand,
        &Monkey::undoOrRedo,   &Monkey::pressKey,       &Monkey::editProperty, &Monkey::editProperty,
        &Monkey::editProperty, &Monkey::useContextMenu, &Monkey::useOutline,   &Monkey::dragOnTimeline,
        &Monkey::moveOn,       &Monkey::moveOn,         &Monkey::moveOn,       &Monkey::useLevels};
    (this->*(chance(0.005) ? &Monkey::exportRun : oneOf(gestures)))();
    keepSceneModest();
    if (_temper == Temper::Patient)
        rest();
    QApplication::processEvents();
}

void Monkey::rest() {
    Player& player = _editor.player();
    if (player.isPlaying())
        player.pause();
    const QDeadlineTimer patience(10'000);
    EditorDriver::waitUntil([&] {
        if (player.task() != Player::Task::None && patience.hasExpired())
            player.cancelTask();
        return player.isSettled() && player.task() == Player::Task::None;
    });
}

void Monkey::draw() {
    trigger(oneOf(_tools));
    for (auto* option : _editor.find("commands")->findChildren<QCheckBox*>())
        if (option->isVisible() && chance(0.2))
            operate(option);
    if (chance(0.5)) {
        const Vec2 from = chance(0.5) ? anywhere() : atSomething();
        drag(from, inView(from + (anywhere() - from) * _random.uniform(0, 0.5)));
        return;
    }
    for (std::size_t clicks = 1 + below(4); clicks > 0; --clicks) {
        const Vec2 place = chance(0.6) ? anywhere() : atSomething();
        _log << QString("click %1 %2").arg(place.x).arg(place.y);
        _editor.click(place, modifiers());
    }
    if (chance(0.8))
        _editor.key(Qt::Key_Return);
}

void Monkey::select() {
    _editor.trigger("selectTool");
    const Vec2 place = atSomething();
    _log << QString("select at %1 %2").arg(place.x).arg(place.y);
    chance(0.2) ? _editor.doubleClick(place) : _editor.click(place, modifiers());
}

void Monkey::dragActor() {
    _editor.trigger("selectTool");
    const Vec2 from = chance(0.8) ? atSomething() : anywhere();
    drag(from, chance(0.5) ? atSomething() : anywhere());
}

void Monkey::dragHandle() {
    _editor.trigger("selectTool");
    const Stage& stage = _editor.canvas().stage();
    const std::vector<Handle> handles = handlesOn(stage);
    if (handles.empty()) {
        select();
        return;
    }
    const Vec2 grip = inView(stage.framing.toPlace(oneOf(handles).pixel));
    if (chance(0.8)) {
        drag(grip, lerp(grip, anywhere(), 0.3));
        return;
    }
    _log << "click a handle and press Delete";
    _editor.click(grip);
    _editor.key(Qt::Key_Delete);
}

void Monkey::runCommand() {
    QList<QAction*> enabled = _commands;
    enabled.removeIf([](const QAction* action) { return !action->isEnabled(); });
    // Each name has the same chance, though a dozen commands may share it.
    QAction* action = oneOf(enabled);
    while (below(std::ranges::count(enabled, action->objectName(), &QAction::objectName)) > 0)
        action = oneOf(enabled);
    trigger(action);
}

void Monkey::undoOrRedo() {
    QAction* action = _editor.window().workspace().action(chance(0.6) ? "undo" : "redo");
    for (std::size_t steps = 1 + below(3); steps > 0; --steps)
        trigger(action);
}

void Monkey::pressKey() {
    const Qt::Key key = oneOf(std::array{Qt::Key_Escape, Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Return,
                                         Qt::Key_Left, Qt::Key_Up, Qt::Key_Z, Qt::Key_D, Qt::Key_Comma,
                                         Qt::Key_Home, Qt::Key_PageUp, Qt::Key_PageDown});
    const Qt::KeyboardModifiers held = modifiers();
    _log << "key " + QKeySequence(held | key).toString();
    _editor.key(key, held);
    chooseFrom(qobject_cast<QMenu*>(QApplication::activePopupWidget()));
}

void Monkey::useContextMenu() {
    QWidget* widget =
        chance(0.7) ? _editor.canvas().viewport() : _editor.window().findChild<QWidget*>("markers");
    QPoint pixel(static_cast<int>(below(widget->width())), 8);
    if (widget == _editor.canvas().viewport()) {
        const Vec2 place = atSomething();
        _editor.hover(place);
        pixel = _editor.canvas().stage().framing.toPixel(place).toPoint();
    }
    QContextMenuEvent event(QContextMenuEvent::Mouse, pixel, widget->mapToGlobal(pixel));
    QApplication::sendEvent(widget, &event);
    chooseFrom(qobject_cast<QMenu*>(QApplication::activePopupWidget()));
}

void Monkey::editProperty() {
    // A pin that lands would replace the field between its being found and used.
    if (_editor.player().task() == Player::Task::Pinning)
        rest();
    const QWidget* panel = _editor.find(chance(0.9) ? "properties" : "constants");
    QList<QWidget*> controls = panel->findChildren<QWidget*>();
    controls.removeIf(std::not_fn(isControl));
    operate(oneOf(controls));
}

void Monkey::useOutline() {
    const auto* list = _editor.find<QTreeView>({}, "outline");
    const int column = chance(0.7) ? 0 : 1 + static_cast<int>(below(2));
    const QModelIndex index = list->model()->index(static_cast<int>(below(mostActors / 3)), column);
    _log << QString("outline row %1, column %2").arg(index.row()).arg(column);
    if (const QPoint pixel = list->visualRect(index).center();
        index.isValid() && list->viewport()->rect().contains(pixel))
        _editor.clickOn(list->viewport(), pixel);
}

void Monkey::useLevels() {
    auto* list = _editor.window().findChild<QTreeView*>("levelList");
    const QModelIndex index =
        list->model()->index(static_cast<int>(below(list->model()->rowCount())), static_cast<int>(below(3)));
    _log << QString("levels row %1, column %2").arg(index.row()).arg(index.column());
    if (const QPoint pixel = list->visualRect(index).center();
        list->isVisible() && list->viewport()->rect().contains(pixel))
        _editor.clickOn(list->viewport(), pixel);
    if (chance(0.3))
        list->model()->setData(index.siblingAtColumn(1), oneOf(std::array{"0", "1", "2,5", "6", "-4", "x"}));
}

void Monkey::dragOnTimeline() {
    const QWidget* track = _editor.find(chance(0.5) ? "markers" : "ruler");
    const auto somewhere = [&] {
        const int x = static_cast<int>(squared(_random.uniform()) * track->width());
        return track->mapTo(&_editor.window(), QPoint(x, static_cast<int>(below(track->height()))));
    };
    const QPoint from = somewhere();
    const QPoint to = somewhere();
    _log << QString("drag on %1 from %2 to %3").arg(track->objectName()).arg(from.x()).arg(to.x());
    QWindow* window = _editor.window().windowHandle();
    if (chance(0.2))
        QTest::mouseDClick(window, Qt::LeftButton, {}, from);
    QTest::mousePress(window, Qt::LeftButton, {}, from);
    QTest::mouseMove(window, (from + to) / 2);
    if (chance(0.2))
        pressKey();
    QTest::mouseRelease(window, Qt::LeftButton, {}, to);
}

void Monkey::moveOn() {
    _log << "move on";
    Player& player = _editor.player();
    if (_temper == Temper::Patient || chance(0.3)) {
        player.stepFrames(qRound(_random.uniform(-0.5, 2) * player.frameRate()));
    } else {
        player.setSpeed(oneOf(std::array{1, 4, 16}));
        player.play();
    }
}

void Monkey::exportRun() {
    const std::string name = oneOf(std::array{"paths.csv", "paths.glb"});
    _log << "export " + QString::fromStdString(name);
    _editor.player().setRange(0, _random.uniform(1, 5));
    exportTo(_editor.window().workspace(), QString::fromStdString(_folder / name));
}

/// Copies of copies would soon make each gesture slow, and an empty canvas offers the examples.
void Monkey::keepSceneModest() {
    Document& document = _editor.document();
    if (document.scene().actors.size() > mostActors ||
        _editor.canvas().stage().frame().poses.size() > mostPeople) {
        _log << "delete a third";
        std::vector<ActorId> ids;
        for (const Actor& actor : document.scene().actors)
            if (chance(1.0 / 3))
                ids.push_back(actor.id);
        document.apply("Delete", removalOf(document.scene(), ids));
    }
    if (document.scene().settings.loop && chance(0.5)) // each edit weaves it anew
        _editor.trigger("loop");
    while (document.scene().actors.empty())
        document.undo();
    if (_editor.player().time() > longestRun)
        _editor.trigger("reset");
}

void Monkey::drag(Vec2 from, Vec2 to) {
    const Qt::KeyboardModifiers held = modifiers();
    _log << QString("drag %1 %2 to %3 %4").arg(from.x).arg(from.y).arg(to.x).arg(to.y);
    _editor.hover(from);
    _editor.press(from, held);
    _editor.moveTo(lerp(from, to, 0.5), held);
    if (chance(0.15))
        pressKey();
    // The run goes on under the pointer.
    if (_temper == Temper::Hasty)
        QApplication::processEvents();
    _editor.release(to, held);
}

void Monkey::trigger(QAction* action) {
    _log << action->text();
    action->trigger();
}

void Monkey::chooseFrom(QMenu* menu) {
    if (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
    if (QAction* action = menu ? oneOf(menu->actions()) : nullptr; action && !leavesTheScene(action))
        trigger(action);
}

void Monkey::operate(QWidget* widget) {
    _log << "use " + widget->objectName();
    if (qobject_cast<QLineEdit*>(widget)) {
        const QString text = oneOf(std::array{"0", "1", "2", "3", "8", "0,5", "0.05", "1.5", "-1", "-4.5", "",
                                              "-1e99", "Ada", "<b>&\"\\"});
        _log << "type " + text;
        _editor.type(widget, text, false);
        _editor.key(chance(0.85) ? Qt::Key_Return : Qt::Key_Escape);
    } else if (auto* box = qobject_cast<QComboBox*>(widget)) {
        box->showPopup();
        const QString entry = box->count() > 0 ? box->itemText(static_cast<int>(below(box->count()))) : "";
        box->hidePopup();
        _log << "choose " + entry;
        if (!entry.isEmpty())
            _editor.choose(box, entry);
    } else if (const auto* button = qobject_cast<QPushButton*>(widget); button && button->menu()) {
        chooseFrom(button->menu());
    } else {
        static_cast<QAbstractButton*>(widget)->click();
    }
}

Vec2 Monkey::anywhere() {
    const Box view = _editor.canvas().stage().framing.visible();
    return view.low +
           Vec2{view.size().x * _random.uniform(0.02, 0.98), view.size().y * _random.uniform(0.02, 0.98)};
}

Vec2 Monkey::inView(Vec2 place) {
    const Framing& framing = _editor.canvas().stage().framing;
    return framing.visible().grown(-3 / framing.scale).contains(place) ? place : anywhere();
}

/// A person, the middle of an actor, or a point of its outline.
Vec2 Monkey::atSomething() {
    const std::vector<Pose>& poses = _editor.canvas().stage().frame().poses;
    if (!poses.empty() && chance(0.3))
        return inView(oneOf(poses).position);
    const Actor actor = oneOf(_editor.scene().actors);
    std::vector<Vec2> places;
    forEachEdge(actor, [&](const Segment& side) { places.push_back(lerp(side.from, side.to, 0.4)); });
    return inView(!places.empty() && chance(0.5)
                      ? oneOf(places)
                      : _editor.canvas().stage().placeOf(actor.id).value_or(Vec2{}));
}

Qt::KeyboardModifiers Monkey::modifiers() {
    return chance(0.7) ? Qt::NoModifier : oneOf(std::array{Qt::ShiftModifier, Qt::ControlModifier});
}

} // namespace throng::ui
