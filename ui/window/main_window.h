#pragma once

#include "ui/canvas/canvas.h"
#include "ui/timeline/player.h"
#include "ui/workspace/workspace.h"

#include <QCoreApplication>
#include <QMainWindow>

namespace throng::ui {

class FileCommands;
class NoticeBar;
class PanelLayouts;
class ToolBox;

/// One scene, with everything to edit and run it.
class MainWindow : public QMainWindow {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::MainWindow)

public:
    MainWindow();
    ~MainWindow() override;

    /// Shows a window that deletes itself when it is closed.
    static MainWindow* openNew();

    const Workspace& workspace() const { return _workspace; }

    /// A scene is opened, a floor plan is imported, and a picture is added to trace over.
    void open(const QString& file);

    /// Offers what editors that crashed have left. Each scene gets a window, this one if it is empty.
    void offerRecovery();

    /// Deletes the windows of `openNew` without a question. Unsaved work is left in recovery copies, and
    /// exports are cancelled.
    static void abandonAll();

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenusAndPanels(NoticeBar& notice, NoticeBar& setNotice);
    QToolBar* addCommandBar();
    void addStatusBar();
    void showContextMenu(QPoint place);

    Document _document;
    Player _player{_document};
    Canvas _canvas{_document};
    Workspace _workspace{*this, _document, _player, _canvas};
    std::unique_ptr<FileCommands> _files;
    std::unique_ptr<ToolBox> _tools;
    PanelLayouts* _layouts = nullptr;
    QWidget* _shotPane = nullptr;
};

} // namespace throng::ui
