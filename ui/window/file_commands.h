#pragma once

#include "ui/document/autosave.h"
#include "ui/window/workspace.h"

#include <QCoreApplication>

namespace throng::ui {

/// The File menu: opening, saving and recovering, none of which may lose work.
class FileCommands {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::FileCommands)

public:
    FileCommands(const Workspace& workspace, QMenu* menu, const std::function<void()>& newWindow);

    /// Opens a scene file or an example, after asking about unsaved changes.
    void open(const QString& file);

    /// Asks what to do with unsaved changes, if there are any. False if the user wants to stay.
    bool mayDiscard();

    /// Asks whether to recover the copy, to delete it or to leave it for later. True for the first.
    bool wantsRecovered(const RecoveryCopy& copy) const;
    void recover(RecoveryCopy copy);

    const QList<QAction*>& examples() const { return _examples; }

private:
    bool load(const QString& source, const QString& file, const QString& name);
    bool save(QString file);
    void remember(const QString& file) const;
    void fillRecent(QMenu* menu);
    void showTitle() const;

    const Workspace& _w;
    Autosave _autosave;
    QList<QAction*> _examples;
};

} // namespace throng::ui
