#pragma once

#include "ui/document/autosave.h"
#include "ui/document/file_watch.h"
#include "ui/workspace/workspace.h"

#include <QCoreApplication>

namespace throng::ui {

class NoticeBar;

/// The File menu: opening, saving, reloading and recovering, none of which may lose work.
class FileCommands {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::FileCommands)

public:
    FileCommands(const Workspace& workspace, QMenu* menu, NoticeBar& notice,
                 const std::function<void()>& newWindow);

    /// Opens a scene file or an example, after asking about unsaved changes.
    void open(const QString& file);

    /// Asks what to do with unsaved changes, if there are any. False if the user wants to stay.
    bool mayDiscard();

    /// Asks whether to recover the copy, to delete it or to leave it for later. True for the first.
    bool wantsRecovered(const RecoveryCopy& copy) const;
    void recover(RecoveryCopy copy);
    void leaveRecoveryCopy() { _autosave.leaveCopy(); }

    const QList<QAction*>& examples() const { return _examples; }
    static QStringList recentFiles();

private:
    bool load(const QString& source, const QString& file, const QString& name);
    bool save(QString file);
    void watch(Fingerprint known);
    void reviewFile();
    void reload(std::string content);
    void tellOfFile(const QString& text, std::initializer_list<const char*> commands);
    void remember(const QString& file) const;
    void fillRecent(QMenu* menu);
    void showTitle() const;

    const Workspace& _w;
    NoticeBar& _notice;
    FileWatch _watch;
    Autosave _autosave;
    QList<QAction*> _examples;
};

} // namespace throng::ui
