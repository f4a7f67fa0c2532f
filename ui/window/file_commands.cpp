#include "ui/window/file_commands.h"

#include "core/formats/errors.h"
#include "core/formats/scene_file.h"
#include "ui/canvas/canvas.h"
#include "ui/document/pictures.h"
#include "ui/document/text.h"
#include "ui/exporting/export_commands.h"
#include "ui/importing/import_commands.h"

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
constexpr std::size_t mostWarnings = 12;

} // namespace

FileCommands::FileCommands(const Workspace& workspace, QMenu* menu, const std::function<void()>& newWindow)
    : _w(workspace), _autosave(workspace.document) {
    _w.add(menu, {"new", tr("&New"), QKeySequence::New, "new"}, [this] {
        if (!mayDiscard())
            return;
        _w.document.setTitle(tr("Untitled"));
        _w.document.replace({});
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
    }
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
    _autosave.adopt(std::move(copy));
}

bool FileCommands::load(const QString& source, const QString& file, const QString& name) {
    LoadedScene loaded;
    try {
        loaded = loadScene(toPath(source));
    } catch (const InputError& error) {
        _w.warn(tr("Cannot Open"), toQt(error.what()));
        return false;
    }
    _w.document.setTitle(name);
    _w.document.replace(withAbsolutePictures(std::move(loaded.scene), source), file);
    _w.canvas.fitAll();
    QStringList warnings;
    for (const Problem& warning :
         std::span(loaded.warnings).first(std::min(loaded.warnings.size(), mostWarnings)))
        warnings.append(toQt(warning.message));
    if (loaded.warnings.size() > mostWarnings)
        warnings.append(tr("And %1 more.").arg(loaded.warnings.size() - mostWarnings));
    if (!warnings.isEmpty())
        _w.warn(tr("Opened with Warnings"),
                tr("Saving will leave out what could not be read:\n\n%1").arg(warnings.join('\n')));
    return true;
}

bool FileCommands::save(QString file) {
    _w.document.commit();
    while (true) {
        if (file.isEmpty())
            file = _w.chooseFile(Workspace::FileUse::Write, tr("Save As"), {sceneFilter()},
                                 _w.document.file().isEmpty() ? _w.document.title() + ".throng"
                                                              : _w.document.file());
        if (file.isEmpty())
            return false;
        try {
            saveScene(withRelativePictures(_w.document.scene(), file), toPath(file));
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
    remember(file);
    _w.say(tr("Saved %1").arg(QFileInfo(file).fileName()));
    return true;
}

void FileCommands::remember(const QString& file) const {
    QStringList recent = QSettings().value("recent").toStringList();
    recent.removeAll(file);
    recent.prepend(file);
    QSettings().setValue("recent", recent.mid(0, mostRecent));
}

void FileCommands::fillRecent(QMenu* menu) {
    menu->clear();
    for (const QString& file : QSettings().value("recent").toStringList())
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
