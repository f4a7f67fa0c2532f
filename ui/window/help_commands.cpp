#include "core/formats/atomic_file.h"
#include "core/formats/errors.h"
#include "core/formats/text_file.h"
#include "ui/document/text.h"
#include "ui/window/menus.h"

#include <QCoreApplication>
#include <QDesktopServices>
#include <QDir>
#include <QMainWindow>
#include <QMessageBox>
#include <QUrl>

namespace throng::ui {
namespace {

void openManual(const Workspace& w) {
    const QDir program(QCoreApplication::applicationDirPath());
    // Installed, or in a checkout.
    for (const char* place : {"../share/doc/throng/docs/editor.md", "../docs/editor.md"}) {
        const QString page = QFileInfo(program, place).canonicalFilePath();
        if (page.isEmpty())
            continue;
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(page)))
            w.warn(Text::tr("Manual"), Text::tr("No program is set to open %1.").arg(page));
        return;
    }
    w.warn(Text::tr("Manual"),
           Text::tr("The manual is not installed. It is the folder docs of Throng's source."));
}

void saveAddOn(const Workspace& w) {
    const QString file = w.chooseFile(Workspace::FileUse::Write, Text::tr("Save Blender Add-on"),
                                      {Text::tr("Zip archives (*.zip)")}, "throng_takes.zip");
    if (file.isEmpty())
        return;
    try {
        writeFile(toPath(file), readFile(":/blender/throng_takes.zip"));
        w.say(Text::tr("Saved. In Blender, install it with Edit > Preferences > Add-ons > Install."));
    } catch (const WriteError& error) {
        w.warn(Text::tr("Cannot Save"), toQt(error.what()));
    }
}

} // namespace

void addHelpCommands(const Workspace& w, QMenu* menu) {
    w.add(menu, {"manual", Text::tr("&Manual"), Qt::Key_F1}, [&w] { openManual(w); });
    w.add(menu,
          {"saveAddOn",
           Text::tr("Save &Blender Add-on…"),
           {},
           nullptr,
           Text::tr("It sends your set to Throng, and brings the crowd back.")},
          [&w] { saveAddOn(w); });
    w.add(menu, {"about", Text::tr("&About Throng")}, [&w] {
        QMessageBox::about(
            &w.window, Text::tr("About Throng"),
            Text::tr(
                "Throng %1 makes crowd paths for animation.\n\nIt is under the MIT licence, and uses Qt %2.")
                .arg(QCoreApplication::applicationVersion(), qVersion()));
    });
}

} // namespace throng::ui
