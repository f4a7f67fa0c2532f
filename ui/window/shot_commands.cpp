#include "ui/canvas/canvas.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/cameras.h"
#include "ui/document/text.h"
#include "ui/view/shot_view.h"
#include "ui/window/menus.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMainWindow>
#include <QMenu>
#include <QSplitter>
#include <QToolBar>

namespace throng::ui {
namespace {

/// The 3-D view under a bar of its commands. It shares the middle of the window with the plan.
class ShotPane : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::ShotPane)

public:
    ShotPane(const Workspace& workspace, QMenu* menu)
        : _w(workspace), _view(new ShotView(_w.canvas.stage(), _w.player)), _bar(new QToolBar),
          _vantages(new QComboBox) {
        setObjectName("shotPane");
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(_bar);
        column->addWidget(_view, 1);
        _bar->setIconSize({18, 18});
        hide();
        addShowing(menu);
        addVantages(menu);
        addCameraCommands(menu);
        connect(_view, &ShotView::propertiesRequested, this,
                [this] { _w.action("openProperties")->trigger(); });
        connect(_view, &ShotView::menuRequested, this, [this](QPoint place) { showMenu(place); });
    }

private:
    using Mode = Vantage::Mode;

    void addShowing(QMenu* menu) {
        _beside = _w.add(
            menu, {"showShot", tr("&Show"), Qt::Key_F3, "cube", tr("The scene in 3-D, beside the plan.")},
            [this] { arrange(_beside->isChecked(), false); });
        _beside->setIconText(tr("3-D View"));
        _beside->setToolTip(tr("3-D View (%1)").arg(_beside->shortcut().toString(QKeySequence::NativeText)));
        _alone = _w.add(menu, {"shotOnly", tr("In &Place of the Plan"), Qt::Key_F4},
                        [this] { arrange(true, _alone->isChecked()); });
        for (QAction* action : {_beside, _alone}) {
            action->setCheckable(true);
            action->setIconVisibleInMenu(false);
        }
        menu->addSeparator();
    }

    void arrange(bool isShown, bool isAlone) {
        const bool opens = isShown && isHidden();
        _beside->setChecked(isShown);
        _alone->setChecked(isAlone);
        setVisible(isShown);
        const bool shares = std::exchange(_wasAlone, isAlone) && !isAlone;
        _w.canvas.setVisible(!isAlone);
        if (auto* splitter = qobject_cast<QSplitter*>(parent()); splitter && (opens || shares)) {
            // Plans and shots are wide, so only a wide room is split into left and right.
            const bool isWide = 2 * splitter->width() > 3 * splitter->height();
            splitter->setOrientation(isWide ? Qt::Horizontal : Qt::Vertical);
            splitter->setSizes({splitter->width(), splitter->width()});
        }
        (isShown ? static_cast<QWidget*>(_view) : &_w.canvas)->setFocus();
    }

    void open() { arrange(true, _alone->isChecked()); }

    void addVantages(QMenu* menu) {
        _vantages->setObjectName("vantage");
        _vantages->setAccessibleName(tr("Seen from"));
        _vantages->setFocusPolicy(Qt::NoFocus);
        _vantages->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        _vantages->setMinimumContentsLength(12);
        _bar->addWidget(_vantages);
        connect(_vantages, &QComboBox::activated, this, [this] {
            if (const QVariant camera = _vantages->currentData(); camera.isValid())
                _view->lookFrom(camera.toULongLong() == 0 ? Mode::Free : Mode::Camera, camera.toULongLong());
        });
        connect(_view, &ShotView::vantageChanged, this, &ShotPane::listVantages);
        connect(&_w.document, &Document::statusChanged, this, &ShotPane::listVantages);
        listVantages();

        _w.add(menu, {"lookThroughCamera", tr("Look Through the &Camera"), Qt::CTRL | Qt::Key_0}, [this] {
            open();
            if (!_view->toggleCamera())
                _w.say(tr("The scene has no camera yet. Camera from the View makes one."));
        });
        const auto withPerson = [&](const Command& command, Mode mode) {
            _w.add(
                menu, command,
                [this, mode] {
                    open();
                    const ActorId person = _view->chosenPerson();
                    if (person == 0)
                        return _w.say(tr("None of the selected people is present now."));
                    const bool ends = _view->vantage().mode() == mode && _view->vantage().subject() == person;
                    _view->lookFrom(ends ? Mode::Free : mode, person);
                },
                [this] {
                    return anySelected(_w.document, [](const Actor& actor) { return intentOf(actor); });
                });
        };
        withPerson({"followInShot", tr("&Follow Selected Person"), {}, "person"}, Mode::Following);
        withPerson({"lookThroughEyes", tr("Look Through Their &Eyes"), {}, "shown"}, Mode::Eyes);
        _w.add(menu,
               {"walk", tr("&Walk"), {}, "walk", tr("Go through the scene with W, A, S, D and the mouse.")},
               [this] {
                   open();
                   _view->startWalking();
               });
        _w.addToggle(menu,
                     {"cutAway",
                      tr("Cut Away the &Levels Above"),
                      {},
                      "level",
                      tr("It shows into the level in hand.")},
                     true, [this](bool isOn) { _view->setCutsAway(isOn); });
        for (const char* id : {"followInShot", "lookThroughEyes", "walk", "cutAway"})
            _bar->addAction(_w.action(id));
    }

    void listVantages() {
        const Vantage& vantage = _view->vantage();
        _vantages->clear();
        _vantages->addItem(tr("Free view"), qulonglong{0});
        for (const Actor& actor : _w.document.scene().actors)
            if (actor.as<Camera>())
                _vantages->addItem(labelOf(actor), qulonglong{actor.id});
        _vantages->setCurrentIndex(_vantages->findData(qulonglong{vantage.subject()}));
        if (vantage.mode() == Mode::Following || vantage.mode() == Mode::Eyes) {
            const Stage& stage = _w.canvas.stage();
            const Pose* pose = stage.poseOf(vantage.subject());
            const QString name = pose ? toQt((*stage.frame().cast)[pose->member].name) : tr("someone absent");
            _vantages->addItem((vantage.mode() == Mode::Eyes ? tr("As %1") : tr("Following %1")).arg(name));
            _vantages->setCurrentIndex(_vantages->count() - 1);
        }
    }

    void addCameraCommands(QMenu* menu) {
        menu->addSeparator();
        _bar->addSeparator();
        _bar->addAction(_w.add(menu,
                               {"cameraFromView", tr("Camera from the &View"), Qt::CTRL | Qt::ALT | Qt::Key_0,
                                "camera", tr("Adds a camera that sees what this view does.")},
                               [this] {
                                   if (isHidden())
                                       return open(); // there is no view yet to take it from
                                   _w.document.apply(
                                       tr("Add Camera"),
                                       cameraAdded(_w.document, _view->viewpointFor(Camera().aspect)));
                                   _view->lookFrom(Mode::Camera, _w.document.selection().front());
                               }));
        QAction* moves =
            _w.add(menu,
                   {"moveCameraWithView",
                    tr("&Move the Camera with the View"),
                    {},
                    "locked",
                    tr("While you look through a camera, orbiting, panning, zooming and walking move it.")},
                   [] {});
        moves->setCheckable(true);
        moves->setIconVisibleInMenu(false);
        connect(moves, &QAction::toggled, _view, &ShotView::setMovesCamera);
        _bar->addAction(moves);
    }

    void showMenu(QPoint place) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const char* id : {"followInShot", "lookThroughEyes", "lookThroughCamera", "cameraFromView",
                               "keyCamera", "walk", "openProperties"})
            if (_w.action(id)->isEnabled())
                menu->addAction(_w.action(id));
        menu->popup(place);
    }

    const Workspace& _w;
    ShotView* _view;
    QToolBar* _bar;
    QComboBox* _vantages;
    QAction* _beside = nullptr;
    QAction* _alone = nullptr;
    bool _wasAlone = false;
};

} // namespace

QWidget* addShotCommands(const Workspace& workspace, QMenu* menu) {
    return new ShotPane(workspace, menu);
}

} // namespace throng::ui
