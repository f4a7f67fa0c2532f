#include "ui/workspace/workspace.h"

#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <QDockWidget>
#include <QFileDialog>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QStatusBar>

namespace throng::ui {
namespace {

/// About a dozen lines of a message box.
QString openingOf(const QString& text) {
    const QString opening = text.left(500).section('\n', 0, 6);
    return opening == text ? text : opening + "…";
}

} // namespace

QAction* Workspace::add(QMenu* menu, const Command& command, const std::function<void()>& act,
                        const std::function<bool()>& isEnabled) const {
    auto* action = new QAction(command.text, &window);
    action->setObjectName(command.id);
    action->setShortcut(command.shortcut);
    if (command.icon)
        action->setIcon(iconNamed(command.icon));
    QString tip = action->toolTip();
    if (!command.shortcut.isEmpty())
        tip = Text::tr("%1 (%2)").arg(tip, command.shortcut.toString(QKeySequence::NativeText));
    action->setToolTip(command.tip.isEmpty() ? tip : plainTip(tip + '\n' + command.tip));
    action->setStatusTip(command.tip);
    QObject::connect(action, &QAction::triggered, &window, act);
    menu->addAction(action);
    if (isEnabled)
        enableWhen(action, isEnabled);
    return action;
}

QAction* Workspace::addToggle(QMenu* menu, const Command& command, bool usual,
                              const std::function<void(bool)>& set) const {
    const QString key = QString("toggles/") + command.id;
    QAction* toggle = add(menu, command, [] {});
    toggle->setCheckable(true);
    toggle->setIconVisibleInMenu(false);
    toggle->setChecked(QSettings().value(key, usual).toBool());
    QObject::connect(toggle, &QAction::toggled, &window, [key, set](bool isOn) {
        QSettings().setValue(key, isOn);
        set(isOn);
    });
    set(toggle->isChecked());
    return toggle;
}

void Workspace::enableWhen(QAction* action, const std::function<bool()>& test) const {
    const auto update = [action, test] { action->setEnabled(test()); };
    QObject::connect(&document, &Document::selectionChanged, action, update);
    QObject::connect(&document, &Document::statusChanged, action, update);
    QObject::connect(&document, &Document::levelChanged, action, update);
    update();
}

QAction* Workspace::action(const char* id) const {
    return window.findChild<QAction*>(id);
}

QDockWidget* Workspace::addDock(const char* id, const QString& title, QWidget* content,
                                Qt::DockWidgetArea side) const {
    auto* dock = new QDockWidget(title, &window);
    dock->setObjectName(id);
    dock->setWidget(content);
    window.addDockWidget(side, dock);
    window.findChild<QMenu*>("panels")->addAction(dock->toggleViewAction());
    return dock;
}

void Workspace::say(const QString& message) const {
    window.statusBar()->showMessage(message, 6000);
}

int Workspace::ask(const QString& title, const QString& text, const QStringList& buttons) const {
    QMessageBox box(QMessageBox::Warning, title, {}, QMessageBox::NoButton, &window);
    box.setTextFormat(Qt::PlainText);
    // The buttons stay on a small screen, however long the text is.
    box.setText(openingOf(text));
    if (box.text() != text)
        box.setDetailedText(text);
    QList<QAbstractButton*> added;
    for (const QString& button : buttons)
        added.append(box.addButton(button, QMessageBox::ActionRole));
    box.setDefaultButton(static_cast<QPushButton*>(added.first()));
    box.setEscapeButton(added.last());
    box.exec();
    return static_cast<int>(added.indexOf(box.clickedButton() ? box.clickedButton() : added.last()));
}

void Workspace::warn(const QString& title, const QString& text) const {
    ask(title, text, {Text::tr("Close")});
}

QString Workspace::chooseFile(FileUse use, const QString& title, const QStringList& filters,
                              const QString& suggestion) const {
    const QFileInfo suggested(QDir(QSettings().value("folder").toString()), suggestion);
    QFileDialog dialog(&window, title, suggestion.isEmpty() ? suggested.filePath() : suggested.path());
    dialog.setNameFilters(filters);
    if (use == FileUse::Write) {
        const auto takeSuffix = [&](const QString& filter) {
            dialog.setDefaultSuffix(filter.section("*.", -1).chopped(1));
        };
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        const QString filter = filters.filter("*." + suggested.suffix()).value(0, filters.first());
        dialog.selectNameFilter(filter);
        takeSuffix(filter);
        dialog.selectFile(suggested.fileName());
        QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, takeSuffix);
    } else {
        dialog.setFileMode(QFileDialog::ExistingFile);
    }
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QString file = dialog.selectedFiles().value(0);
    QSettings().setValue("folder", QFileInfo(file).absolutePath());
    // Qt takes the end of "shot.v2" for a suffix.
    const QString ending = "*." + QFileInfo(file).suffix() + ')';
    if (use == FileUse::Read || !filters.filter(ending, Qt::CaseInsensitive).isEmpty())
        return file;
    file += '.' + dialog.defaultSuffix();
    const bool keepsOld =
        QFileInfo::exists(file) && ask(title, Text::tr("Replace %1?").arg(QFileInfo(file).fileName()),
                                       {Text::tr("&Replace"), Text::tr("Cancel")}) != 0;
    return keepsOld ? QString() : file;
}

} // namespace throng::ui
