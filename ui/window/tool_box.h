#pragma once

#include "ui/canvas/tool.h"
#include "ui/window/filler.h"
#include "ui/window/options_bar.h"

#include <QWidget>

class QActionGroup;
class QGridLayout;
class QToolBar;

namespace throng::ui {

/// The tools with their buttons, their menu and their options.
class ToolBox : public QWidget {
    Q_OBJECT

public:
    /// The snapping toggles and the options of the tool in use go at the end of `optionsBar`.
    ToolBox(const Workspace& workspace, QMenu* menu, QToolBar* optionsBar);
    ~ToolBox() override;

    /// Adds a picture to trace over, and goes on to ask for its scale.
    void addPicture(const QString& file);

signals:
    /// `hint` says how the tool is used.
    void chosen(const QString& hint, bool draws);

private:
    void addPointingTools(QMenu* menu);
    void addPeopleTools(QMenu* menu);
    void addPopulateTool(QMenu* menu);
    void addGoalTools(QMenu* menu);
    void addBuildingTools(QMenu* menu);
    void addLevelTools(QMenu* menu);
    void addKeyboardClick(QMenu* menu);
    void addSnapping(QMenu* menu, QToolBar* bar);
    void addTool(QMenu* menu, const Command& command, const QString& label, std::unique_ptr<Tool> tool,
                 const QList<QAction*>& options = {});

    const Workspace& _w;
    ToolOptions _options;
    Filler _filler{_w, _options};
    std::vector<std::unique_ptr<Tool>> _tools;
    QActionGroup* _group;
    QGridLayout* _buttons;
    OptionsBar _bar;
};

} // namespace throng::ui
