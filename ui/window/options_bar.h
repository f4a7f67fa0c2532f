#pragma once

#include "ui/properties/field.h"
#include "ui/workspace/workspace.h"

#include <QList>

class QToolBar;

namespace throng::ui {

/// The end of the tool bar, which shows the options of the tool in hand. Texts are in the context
/// "Properties", and each value must outlive the bar.
class OptionsBar {
public:
    OptionsBar(const Workspace& workspace, QToolBar* bar) : _w(workspace), _bar(bar) {}

    /// A whole number if it has no unit.
    QAction* addNumber(const char* label, const char* key, const char* unit, double least, double most,
                       double& value);
    QAction* addFlag(const char* label, const char* key, const char* help, bool& value);
    QAction* addChoice(const PropertyInfo& info, std::string& value,
                       const std::function<void()>& changed = {});

    /// From 0 to 1, between two words.
    QAction* addSlider(const char* key, const QString& low, const QString& high, double& value,
                       const std::function<void()>& changed);
    QAction* addKind(std::string& kind);
    QAction* addMix(std::vector<ProfileShare>& mix);

    /// Hides all other options.
    void show(const QList<QAction*>& options) const;

    /// At the far end, and only while the scene has layouts.
    void addLayoutChoice();

private:
    QAction* add(const Binding& binding);
    QAction* place(const Binding& binding);

    const Workspace& _w;
    QToolBar* _bar;
    QList<QAction*> _options;
};

} // namespace throng::ui
