#include "ui/window/file_commands.h"

#include "core/formats/errors.h"
#include "core/formats/linked_files.h"
#include "core/formats/scene_file.h"
#include "core/formats/text_file.h"
#include "ui/canvas/canvas.h"
#include "ui/document/text.h"
#include "ui/document/waiting.h"
#include "ui/exporting/export_commands.h"
#include "ui/importing/import_commands.h"
#include "ui/timeline/player.h"
#include "ui/window/notice_bar.h"

#include <QApplication>
#include <QDir>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>

namespace throng::ui {
namespace {

QString sceneFilter() {
    return Text::tr("Throng scenes (*.throng)");
}

constexpr qsizetype mostRecent = 10;

} // namespace

FileCommands::FileCommands(const Workspace& workspace, QMenu* menu, NoticeBar& notice,
                           const std::function<void()>& newWindow)
    : _w(workspace), _notice(notice), _autosave(workspace.document, _watch) {
    _w.add(menu, {"new", tr("&New"), QKeySequence::New, "new"}, [this] {
        if (!mayDiscard())
            return;
        _w.document.setTitle(tr("Untitled"));
        _w.document.replace({});
        watch(0);
        _w.canvas.fitAll();
    });
    _w.add(menu, {"newWindow", tr("New &Window"), Qt::CTRL | Qt::SHIFT | Qt::Key_N}, newWindow);
    _w.add(menu, {"open", tr("&Open…"), QKeySequence::Open, "open"}, [this] {
        open(_w.chooseFile(Workspace::FileUse::Read, tr("Open"), {sceneFilter(), tr("All files (*)")}, {}));
    });
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    recent->setObjectName("recent");
    QObject::connect(recent, &QMenu::aboutToShow, recent, [this, recent] { fillRecent(recent); });
    QMenu* examples = menu->addMenu(tr("Open Exa&mple"));
    for (const QFileInfo& example : QDir(":/examples").entryInfoList({"*.throng"}, QDir::Files, QDir::Name)) {
        const QString name = example.baseName().replace('-', ' ');
        _examples.append(_w.add(examples, {"example", capitalised(name)},
                                [this, file = example.filePath()] { open(file); }));
        _examples.back()->setData(":/pictures/" + example.baseName() + ".jpg");
    }
    _w.add(
        menu,
        {"reload",
         tr("Re&load"),
         {},
         nullptr,
         tr("Takes what the file holds now. Undo brings back what you had.")},
        [this] {
            try {
                reload(readFile(toPath(_w.document.file())));
            } catch (const InputError& error) {
                _w.warn(tr("Cannot Reload"), toQt(error.what()));
            }
        },
        [this] { return !_w.document.file().isEmpty(); });
    menu->addSeparator();
    _w.add(menu, {"save", tr("&Save"), QKeySequence::Save, "save"}, [this] { save(_w.document.file()); });
    _w.add(menu, {"saveAs", tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { save({}); });
    menu->addSeparator();
    addImportCommands(_w, menu);
    addExportCommands(_w, menu);
    menu->addSeparator();
    _w.add(menu, {"close", tr("&Close Window"), Qt::CTRL | Qt::Key_W}, [this] { _w.window.close(); });
    _w.add(menu, {"quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q}, QApplication::closeAllWindows);

    QObject::connect(&_w.document, &Document::statusChanged, &_autosave, [this] { showTitle(); });
    QObject::connect(&_watch, &FileWatch::touched, &_watch, [this] { reviewFile(); });
    QObject::connect(&_autosave, &Autosave::failed, &_autosave,
                     [this](const QString& cause) { _w.say(tr("Autosave failed: %1").arg(cause)); });
    showTitle();
}

void FileCommands::open(const QString& file) {
    if (file.isEmpty() || !mayDiscard())
        return;
    const QFileInfo info(file);
    const bool isExample = file.startsWith(":/");
    if (load(file, isExample ? QString() : info.absoluteFilePath(), info.completeBaseName()) && !isExample)
        remember(info.absoluteFilePath());
}

bool FileCommands::mayDiscard() {
    _w.document.commit();
    if (!_w.document.isModified())
        return true;
    const int answer = _w.ask(tr("Unsaved Changes"), tr("Save the changes to “%1”?").arg(_w.document.title()),
                              {tr("&Save"), tr("&Discard"), tr("Cancel")});
    return answer == 0 ? save(_w.document.file()) : answer == 1;
}

bool FileCommands::wantsRecovered(const RecoveryCopy& copy) const {
    const QString original = copy.originalFile();
    const int answer = _w.ask(tr("Recover Unsaved Work"),
                              tr("Throng stopped while “%1” had unsaved changes. A copy was kept at %2.")
                                  .arg(original.isEmpty() ? tr("Untitled") : QFileInfo(original).fileName(),
                                       QLocale().toString(copy.savedAt(), QLocale::ShortFormat)),
                              {tr("&Recover"), tr("&Discard"), tr("&Later")});
    if (answer == 1)
        copy.remove();
    return answer == 0;
}

void FileCommands::recover(RecoveryCopy copy) {
    const QString original = copy.originalFile();
    if (!load(copy.sceneFile(), original,
              original.isEmpty() ? tr("Untitled") : QFileInfo(original).completeBaseName()))
        return;
    _w.document.markModified();
    watch(copy.originalFingerprint());
    _autosave.adopt(std::move(copy));
}

bool FileCommands::load(const QString& source, const QString& file, const QString& name) {
    LoadedScene loaded;
    Fingerprint fingerprint = 0;
    try {
        await([&] {
            std::string content = readFile(toPath(source));
            fingerprint = fingerprintOf(content);
            loaded = parseScene(std::move(content), source.toStdString());
        });
    } catch (const InputError& error) {
        _w.warn(tr("Cannot Open"), toQt(error.what()));
        return false;
    }
    _w.document.setTitle(name);
    _w.document.replace(withAbsoluteFiles(std::move(loaded.scene), toPath(source)), file,
                        std::move(loaded.annotation));
    watch(fingerprint);
    _w.canvas.fitAll();
    QStringList warnings;
    for (const Problem& warning : loaded.warnings)
        warnings.append(toQt(warning.message));
    if (!warnings.isEmpty())
        _w.warn(tr("Opened with Warnings"),
                tr("Saving keeps unknown keys and comments.\n\n%1").arg(warnings.join('\n')));
    return true;
}

bool FileCommands::save(QString file) {
    _w.document.commit();
    Fingerprint fingerprint = 0;
    while (true) {
        if (file.isEmpty())
            file = _w.chooseFile(Workspace::FileUse::Write, tr("Save As"), {sceneFilter()},
                                 _w.document.file().isEmpty() ? _w.document.title() + ".throng"
                                                              : _w.document.file());
        if (file.isEmpty())
            return false;
        if (QFileInfo(file) == QFileInfo(_w.document.file()) &&
            awaited([&] { return _watch.holdsSomethingElse(); })) {
            const int answer =
                _w.ask(tr("Changed on Disk"),
                       tr("Another program has changed “%1”. Overwriting it loses those changes.")
                           .arg(QFileInfo(file).fileName()),
                       {tr("Save &As…"), tr("&Overwrite"), tr("Cancel")});
            if (answer == 2)
                return false;
            if (answer == 0) {
                file.clear();
                continue;
            }
        }
        try {
            fingerprint = awaited([&] {
                return saveScene(withRelativeFiles(_w.document.scene(), toPath(file)), toPath(file),
                                 _w.document.annotation());
            });
            break;
        } catch (const WriteError& error) {
            if (_w.ask(tr("Cannot Save"), tr("The scene has not been saved: %1").arg(toQt(error.what())),
                       {tr("Save &As…"), tr("Cancel")}) != 0)
                return false;
            file.clear();
        }
    }
    _w.document.setTitle(QFileInfo(file).completeBaseName());
    _w.document.markSaved(file);
    watch(fingerprint);
    remember(file);
    _w.say(tr("Saved %1").arg(QFileInfo(file).fileName()));
    return true;
}

void FileCommands::watch(Fingerprint known) {
    _watch.watch(_w.document.file(), known);
    _notice.hide();
}

void FileCommands::reviewFile() {
    // Nothing changes under the user's hands, or under an export.
    if (isAwaiting() || QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
        QApplication::mouseButtons() != Qt::NoButton || _w.canvas.isInGesture() || !_w.player.canStartJob()) {
        _watch.remind();
        return;
    }
    const QFileInfo file(_w.document.file());
    if (!file.isFile()) {
        tellOfFile(tr("“%1” has been deleted or moved.").arg(file.fileName()), {"save", "saveAs"});
        return;
    }
    try {
        std::string content = awaited([path = toPath(file.filePath())] { return readFile(path); });
        if (awaited([&] { return fingerprintOf(content); }) == _watch.known()) {
            _w.document.setFileChanged(false);
            _notice.hide();
        } else if (_w.document.isEdited()) {
            tellOfFile(tr("“%1” has changed on disk, and you have unsaved changes.").arg(file.fileName()),
                       {"reload", "saveAs"});
        } else {
            reload(std::move(content));
        }
    } catch (const InputError& error) {
        tellOfFile(tr("The file has changed on disk, and cannot be reloaded: %1").arg(toQt(error.what())),
                   {"saveAs"});
    }
}

/// Throws InputError.
void FileCommands::reload(std::string content) {
    const QFileInfo file(_w.document.file());
    Fingerprint fingerprint = 0;
    LoadedScene loaded = awaited([&, name = file.fileName().toStdString()] {
        fingerprint = fingerprintOf(content);
        return parseScene(std::move(content), name);
    });
    const bool wasEmpty = _w.document.scene().actors.empty();
    _w.document.reload(withAbsoluteFiles(std::move(loaded.scene), toPath(file.filePath())),
                       std::move(loaded.annotation));
    watch(fingerprint);
    if (wasEmpty)
        _w.canvas.fitAll();
    _w.say(loaded.warnings.empty()
               ? tr("Reloaded %1. Undo brings back what you had.").arg(file.fileName())
               : tr("Reloaded, with a warning: %1").arg(toQt(loaded.warnings.front().message)));
}

void FileCommands::tellOfFile(const QString& text, std::initializer_list<const char*> commands) {
    _w.document.setFileChanged(true);
    QList<QAction*> answers;
    for (const char* id : commands)
        answers.append(_w.action(id));
    _notice.tell(text, answers);
}

QStringList FileCommands::recentFiles() {
    return QSettings().value("recent").toStringList();
}

void FileCommands::remember(const QString& file) const {
    QStringList recent = recentFiles();
    recent.removeAll(file);
    recent.prepend(file);
    QSettings().setValue("recent", recent.mid(0, mostRecent));
}

void FileCommands::fillRecent(QMenu* menu) {
    menu->clear();
    for (const QString& file : recentFiles())
        menu->addAction(plainMenuText(QDir::toNativeSeparators(file)), menu, [this, file] { open(file); });
    if (menu->isEmpty())
        menu->addAction(tr("None yet"))->setEnabled(false);
}

void FileCommands::showTitle() const {
    // Qt shows a doubled placeholder as it is.
    _w.window.setWindowTitle(tr("%1[*] — Throng").arg(QString(_w.document.title()).replace("[*]", "[*][*]")));
    _w.window.setWindowModified(_w.document.isModified());
}

} // namespace throng::ui
