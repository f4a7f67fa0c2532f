#include "ui/window/panel_layouts.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QSettings>

namespace throng::ui {
namespace {

QString settingFor(bool isCompact) {
    return isCompact ? "compactLayout" : "layout";
}

void stackBehindTabs(QMainWindow& window, const QStringList& names) {
    auto* first = window.findChild<QDockWidget*>(names.first());
    for (const QString& name : names.sliced(1))
        window.tabifyDockWidget(first, window.findChild<QDockWidget*>(name));
    first->raise();
}

} // namespace

PanelLayouts::PanelLayouts(QMainWindow& window)
    : QObject(&window), _window(window), _usual(window.saveState()),
      _leastForUsual(QSize(1240, 640).expandedTo(window.minimumSizeHint() + QSize(40, 40))) {}

void PanelLayouts::suit(QSize size) {
    const bool isCompact = size.width() < _leastForUsual.width() || size.height() < _leastForUsual.height();
    if (_isCompact == isCompact)
        return;
    // What the user has open stays open.
    QHash<QDockWidget*, bool> wasHidden;
    if (_window.isVisible()) {
        store();
        for (QDockWidget* dock : _window.findChildren<QDockWidget*>())
            wasHidden[dock] = dock->isHidden();
    }
    _isCompact = isCompact;
    take(QSettings().value(settingFor(isCompact)).toByteArray());
    for (auto dock = wasHidden.begin(); dock != wasHidden.end(); ++dock)
        dock.key()->setHidden(dock.value());
    emit chosen(isCompact);
}

void PanelLayouts::reset() {
    take({});
    emit chosen(_isCompact.value_or(false));
}

void PanelLayouts::store() {
    QSettings().setValue(settingFor(_isCompact.value_or(false)), _window.saveState());
}

void PanelLayouts::take(const QByteArray& state) {
    if (!_window.restoreState(state)) {
        _window.restoreState(_usual);
        if (_isCompact == true) {
            stackBehindTabs(_window, {"tools", "outline", "levels", "problems", "constants"});
            stackBehindTabs(_window, {"properties", "characters", "results", "description"});
        }
    }
    // Results go under the canvas alone. Under the side panels too, they would make the window grow.
    _window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    _window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

} // namespace throng::ui
