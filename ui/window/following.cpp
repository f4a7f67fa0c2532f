#include "ui/canvas/canvas.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"
#include "ui/timeline/player.h"
#include "ui/window/menus.h"

#include <QMenu>
#include <QScopedValueRollback>

namespace throng::ui {
namespace {

/// Keeps someone in view and their level in hand, until the user turns to another level.
class Follower : public QObject {
public:
    Follower(const Workspace& workspace, QMenu* menu) : QObject(menu), _w(workspace) {
        _action = _w.add(menu,
                         {"follow", Text::tr("F&ollow Selected Person"), Qt::SHIFT | Qt::Key_V, nullptr,
                          Text::tr("The view stays with them, on whatever level.")},
                         [this] { follow(_action->isChecked() ? firstSelected() : 0); });
        _action->setCheckable(true);
        _w.enableWhen(_action, [this] { return isWanted(); });
        // Queued, so that the canvas has the moment by then.
        connect(&_w.player, &Player::momentChanged, this, &Follower::keepUp, Qt::QueuedConnection);
        connect(&_w.document, &Document::replaced, this, [this] { follow(0); });
        connect(&_w.document, &Document::levelChanged, this, [this] {
            if (!_isTurning)
                follow(0);
        });
    }

private:
    bool isWanted() const {
        return _person != 0 || anySelected(_w.document, [](const Actor& actor) { return intentOf(actor); });
    }

    /// Of a crowd or a source, the member who is singled out, or else the first who is present.
    ActorId firstSelected() const {
        if (!_w.document.singledOut().empty())
            return _w.document.singledOut().front();
        const Frame& frame = _w.canvas.stage().frame();
        for (const Pose& pose : frame.poses)
            if (const ActorId id = (*frame.cast)[pose.member].id; _w.document.isSelected(ownerOf(id)))
                return id;
        _w.say(Text::tr("None of the selected people is present now."));
        return 0;
    }

    void follow(ActorId person) {
        _person = person;
        _action->setChecked(person != 0);
        _action->setEnabled(isWanted());
        keepUp();
    }

    void keepUp() {
        const Pose* pose = _w.canvas.stage().poseOf(_person);
        if (!pose || _w.canvas.isInGesture())
            return;
        const QScopedValueRollback turning(_isTurning, true);
        _w.canvas.keepInView(pose->position);
        turnToLevel(_w.document, _w.document.levelMeant(pose->level));
    }

    const Workspace& _w;
    QAction* _action = nullptr;
    ActorId _person = 0;
    bool _isTurning = false;
};

} // namespace

void addFollowing(const Workspace& workspace, QMenu* menu) {
    new Follower(workspace, menu);
}

} // namespace throng::ui
