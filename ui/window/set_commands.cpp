#include "core/formats/sets/set_file.h"
#include "ui/document/document.h"
#include "ui/document/file_watch.h"
#include "ui/document/text.h"
#include "ui/importing/errand.h"
#include "ui/importing/import_commands.h"
#include "ui/window/menus.h"
#include "ui/window/notice_bar.h"

#include <QAction>
#include <QFileInfo>
#include <QMainWindow>

namespace throng::ui {
namespace {

/// Says so when the scene's set has changed on the disk, or is gone.
class SetWatch : public QObject {
public:
    SetWatch(const Workspace& workspace, NoticeBar& notice)
        : QObject(&notice), _w(workspace), _notice(notice) {
        connect(&_file, &FileWatch::touched, this, &SetWatch::look);
        connect(&_w.document, &Document::changed, this, [this] {
            if (_w.document.scene().set == _set)
                return;
            _set = _w.document.scene().set;
            _file.watch(toQt(_set.file), 0);
            _notice.hide();
            look();
        });
    }

private:
    void look() {
        _errand.start([this, set = _set](const std::stop_token&) -> Errand::Sequel {
            return [this, isStale = problemOfSet(set, {}).has_value()] {
                const QFileInfo file(toQt(_set.file));
                if (!isStale)
                    _notice.hide();
                else if (file.isFile())
                    _notice.tell(Text::tr("The set “%1” has changed.").arg(file.fileName()),
                                 {_w.action("updateGround")});
                else
                    _notice.tell(
                        Text::tr("The set “%1” is missing. The scene runs without it.").arg(file.filePath()),
                        {_w.action("importSet")});
            };
        });
    }

    const Workspace& _w;
    NoticeBar& _notice;
    Set _set;
    FileWatch _file;
    Errand _errand;
};

} // namespace

void addSetCommands(const Workspace& w, QMenu* menu, NoticeBar& notice) {
    const auto hasSet = [&w] { return !w.document.scene().set.file.empty(); };
    w.add(
        menu,
        {"updateGround",
         Text::tr("Update &Ground from Set"),
         {},
         nullptr,
         Text::tr("Finds the ground of the set again. People, goals and pins stay.")},
        [&w] { updateGround(w); }, hasSet);
    w.add(
        menu,
        {"setOptions",
         Text::tr("Set &Options…"),
         {},
         nullptr,
         Text::tr("Changes the unit of the set, what people can climb, or the marks on its objects.")},
        [&w] { importSet(w, toQt(w.document.scene().set.file)); }, hasSet);
    new SetWatch(w, notice);
}

} // namespace throng::ui
