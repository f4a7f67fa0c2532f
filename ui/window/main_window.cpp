#include "ui/window/main_window.h"

#include "ui/document/text.h"
#include "ui/importing/import_commands.h"
#include "ui/panels/guide.h"
#include "ui/panels/welcome.h"
#include "ui/widgets/widgets.h"
#include "ui/window/file_commands.h"
#include "ui/window/menus.h"
#include "ui/window/notice_bar.h"
#include "ui/window/panel_layouts.h"
#include "ui/window/tool_box.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QComboBox>
#include <QDockWidget>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace throng::ui {
namespace {

bool hasUseFor(const QWidget* focus, const QKeyEvent& key) {
    if (key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    const bool isChoice = qobject_cast<const QComboBox*>(focus);
    switch (key.key()) {
    case Qt::Key_Space: // a field decides for itself
        return isChoice || qobject_cast<const QAbstractButton*>(focus);
    case Qt::Key_Home:
    case Qt::Key_End:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        return isChoice || qobject_cast<const QAbstractItemView*>(focus);
    default: // Qt leaves out what is typed with AltGr
        return key.key() < Qt::Key_Escape && qobject_cast<const QLineEdit*>(focus);
    }
}

bool isInMenu(const QKeyEvent& key) {
    return QApplication::activePopupWidget() || (qobject_cast<QMenuBar*>(QApplication::focusWidget()) &&
                                                 !key.modifiers().testFlag(Qt::AltModifier));
}

/// Keeps the shortcuts, many of which are single keys, from taking a key that a menu or the widget in
/// focus has a use for.
class KeyRights : public QObject {
public:
    explicit KeyRights(QObject* parent) : QObject(parent) {
        // Menus and floating panels are windows of their own, so the editor's window never sees their keys.
        qApp->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*receiver*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride)
            return false;
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (isInMenu(key) || hasUseFor(QApplication::focusWidget(), key))
            event->accept();
        return false; // an open list acts on this very event
    }
};

QString droppedFile(const QMimeData& data) {
    return data.urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow() {
    setWindowIcon(iconNamed("throng"));
    setIconSize({20, 20});
    setAcceptDrops(true);
    new KeyRights(this);
    auto* notice = new NoticeBar;
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(notice);
    auto* setNotice = new NoticeBar;
    column->addWidget(setNotice);
    auto* views = new QSplitter;
    views->setChildrenCollapsible(false);
    views->addWidget(&_canvas);
    column->addWidget(views, 1);
    addMenusAndPanels(*notice, *setNotice);
    views->addWidget(_shotPane);
    addStatusBar();

    Welcome::Offers offers{
        {}, _files->examples(), FileCommands::recentFiles, [this](const QString& file) { open(file); }};
    for (const char* id : {"areaTool", "import", "importSet", "populateTool", "open"})
        offers.starts.append(_workspace.action(id));
    auto* guide = new Guide(*_canvas.viewport(), _document, new Welcome(std::move(offers)));
    connect(_tools.get(), &ToolBox::chosen, guide, [this, guide](const QString& /*hint*/, bool draws) {
        guide->setDrawing(draws);
        if (draws && _workspace.action("shotOnly")->isChecked()) // tools draw on the plan
            _workspace.action("shotOnly")->trigger();
    });
    connect(&_player, &Player::momentChanged, guide, [this, guide] {
        _canvas.setMoment(_player.moment());
        if (_canvas.stage().isLive())
            guide->dismiss();
    });
    connect(&_player, &Player::failed, guide,
            [this](const QString& cause) { _workspace.warn(tr("Stopped"), cause); });
    connect(&_canvas, &Canvas::menuRequested, this, &MainWindow::showContextMenu);
    _workspace.action("selectTool")->trigger();

    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(1440, 900);
    const QSize fitting = size().boundedTo(screen()->availableSize() - QSize(10, 40)); // less its frame
    _layouts->suit(isMaximized() ? screen()->availableSize() : fitting);
    if (!isMaximized())
        resize(fitting);
}

MainWindow::~MainWindow() {
    // Widgets refer to the members, which would otherwise be gone before them.
    hide();
    delete _shotPane;
    _tools.reset();
    qDeleteAll(findChildren<QDockWidget*>());
    qDeleteAll(findChildren<QToolBar*>());
}

MainWindow* MainWindow::openNew() {
    auto* window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    return window;
}

void MainWindow::open(const QString& file) {
    if (QStringList{"png", "jpg", "jpeg"}.contains(QFileInfo(file).suffix(), Qt::CaseInsensitive))
        _tools->addPicture(file);
    else if (!importIfPlan(_workspace, file))
        _files->open(file);
}

void MainWindow::offerRecovery() {
    for (RecoveryCopy& copy : abandonedCopies())
        if (_files->wantsRecovered(copy))
            (_document.scene().actors.empty() && !_document.isModified() ? this : openNew())
                ->_files->recover(std::move(copy));
}

void MainWindow::abandonAll() {
    std::vector<std::unique_ptr<MainWindow>> windows;
    for (QWidget* widget : QApplication::topLevelWidgets())
        if (auto* window = dynamic_cast<MainWindow*>(widget);
            window && window->testAttribute(Qt::WA_DeleteOnClose))
            windows.emplace_back(window)->_files->leaveRecoveryCopy();
}

bool MainWindow::event(QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    // After Enter or Esc in a field, letters choose tools again.
    if ((key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape) &&
        qobject_cast<QLineEdit*>(focusWidget()))
        _canvas.setFocus();
    return QMainWindow::event(event);
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    _layouts->suit(event->size());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const bool stays = _player.task() == Player::Task::Exporting &&
                       _workspace.ask(tr("Export Under Way"), tr("Closing the window cancels the export."),
                                      {tr("&Close"), tr("&Keep Exporting")}) != 0;
    event->setAccepted(!stays && _files->mayDiscard());
    QSettings().setValue("geometry", saveGeometry());
    _layouts->store();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, so that the program it came from does not wait for a question to be answered.
    QTimer::singleShot(0, this, [this, file = droppedFile(*event->mimeData())] { open(file); });
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::addMenusAndPanels(NoticeBar& notice, NoticeBar& setNotice) {
    _files = std::make_unique<FileCommands>(_workspace, menuBar()->addMenu(tr("&File")), notice, openNew);
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    addEditCommands(_workspace, edit);
    QMenu* tools = menuBar()->addMenu(tr("&Tools"));
    addArrangeCommands(_workspace, menuBar()->addMenu(tr("&Arrange")));
    QMenu* levels = menuBar()->addMenu(tr("&Levels"));
    addLevelCommands(_workspace, levels);

    addDirectCommands(_workspace, menuBar()->addMenu(tr("&Direct")));
    addRunCommands(_workspace, menuBar()->addMenu(tr("&Run")));
    QMenu* results = menuBar()->addMenu(tr("Re&sults"));
    QMenu* view = menuBar()->addMenu(tr("&View"));
    _shotPane = addShotCommands(_workspace, view->addMenu(tr("&3-D View")));
    view->addSeparator();
    addViewCommands(_workspace, view);
    addHelpCommands(_workspace, menuBar()->addMenu(tr("&Help")));

    QToolBar* bar = addCommandBar();
    const QList<QAction*> commands = bar->actions();
    _tools = std::make_unique<ToolBox>(_workspace, tools, bar);
    _layouts = addPanels(_workspace, _tools.get(), edit, levels, view, results);
    levels->addSeparator();
    addSetCommands(_workspace, levels, setNotice);

    // A small window has room for the tool's options only if the rarer commands keep to the menus.
    QAction* firstOption = bar->actions().at(commands.size());
    connect(_layouts, &PanelLayouts::chosen, bar, [this, bar, commands, firstOption](bool isCompact) {
        const QStringList essential{"save", "export", "undo", "redo"};
        for (QAction* command : commands)
            if (!isCompact || command == commands.last() || essential.contains(command->objectName()))
                bar->insertAction(firstOption, command);
            else
                bar->removeAction(command);
        static_cast<QToolButton*>(bar->widgetForAction(_workspace.action("export")))
            ->setToolButtonStyle(isCompact ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    });
}

QToolBar* MainWindow::addCommandBar() {
    QToolBar* bar = addToolBar(tr("Commands"));
    bar->setObjectName("commands");
    bar->setMovable(false);
    bar->toggleViewAction()->setVisible(false);
    for (const auto& group : {std::vector{"new", "open", "save", "export"},
                              {"undo", "redo"},
                              {"merge", "subtract"},
                              {"newTake", "contactSheet", "approve", "pin", "addCue"},
                              {"fitAll", "showShot"}}) {
        for (const char* id : group)
            bar->addAction(_workspace.action(id));
        bar->addSeparator();
    }
    return bar;
}

void MainWindow::addStatusBar() {
    QLabel* hint = plainLabel();
    hint->setObjectName("hint");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLabel* place = plainLabel();
    place->setObjectName("coordinates");
    place->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    place->setMinimumWidth(fontMetrics().horizontalAdvance("x -000.00   y -000.00 m"));
    statusBar()->addWidget(hint, 1);
    statusBar()->addPermanentWidget(place);
    connect(_tools.get(), &ToolBox::chosen, hint, [this, hint](const QString& text) {
        statusBar()->clearMessage();
        hint->setText(text);
    });
    connect(&_canvas, &Canvas::pointerChanged, place, [this, place] {
        const std::optional<Vec2> at = _canvas.pointerPlace();
        QLocale locale;
        locale.setNumberOptions(QLocale::OmitGroupSeparator);
        place->setText(
            at ? tr("x %1   y %2 m").arg(locale.toString(at->x, 'f', 2), locale.toString(at->y, 'f', 2))
               : QString());
    });
}

void MainWindow::showContextMenu(QPoint place) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const ActorId member = _canvas.hovered();
        ownerOf(member) != member && _document.singledOut().empty()) {
        const Stage& stage = _canvas.stage();
        const QString name = toQt((*stage.frame().cast)[stage.poseOf(member)->member].name);
        menu->addAction(tr("Pin Only %1").arg(plainMenuText(name)), this,
                        [this, member] { pin(_workspace, {member}); });
    }
    for (const auto& group :
         {std::vector{"keepClear", "pin", "unpin", "group", "ungroup", "shareQueue", "switchDoors"},
          {"openProperties", "introduce", "breakUp", "merge", "subtract"},
          {"cut", "copy", "paste", "duplicate", "delete"},
          {"follow", "selectSameKind", "hide", "lock"}}) {
        for (const char* id : group)
            if (_workspace.action(id)->isEnabled())
                menu->addAction(_workspace.action(id));
        menu->addSeparator();
    }
    menu->popup(place);
}

} // namespace throng::ui
