#include "ui/exporting/export_commands.h"

#include "core/formats/export.h"
#include "ui/document/text.h"
#include "ui/timeline/player.h"
#include "ui/timeline/run.h"

#include <QAction>
#include <QFileInfo>
#include <QSettings>

namespace throng::ui {
namespace {

void chooseAndExport(const Workspace& w) {
    w.player.pause();
    QStringList filters;
    for (const ExportFormat& format : exportFormats())
        filters.append(QString("%1 (*%2)").arg(translated(format.label), toQt(format.suffix)));
    const std::optional<double> to = w.player.rangeTo();
    const QString title = Text::tr("Export from %1 to %2 at %3 fps")
                              .arg(clockText(w.player.rangeFrom()), to ? clockText(*to) : Text::tr("the End"),
                                   numberText(w.player.frameRate()));
    const QString file =
        w.chooseFile(Workspace::FileUse::Write, title, filters,
                     w.document.title() + '.' + QSettings().value("exportSuffix", "glb").toString());
    if (file.isEmpty())
        return;
    if (!filters.filter("*." + QFileInfo(file).suffix() + ')').isEmpty())
        QSettings().setValue("exportSuffix", QFileInfo(file).suffix());
    exportTo(w, file);
}

void tellOfExport(const Workspace& w, const QString& file, bool isCutShort) {
    w.say(Text::tr("Exported %1").arg(QFileInfo(file).fileName()));
    if (isCutShort)
        w.warn(Text::tr("Exported in Part"),
               Text::tr("Not everyone is done at %1, where the export ends. For a longer one, set the "
                        "scene's Duration.")
                   .arg(clockText(w.player.recorded())));
}

} // namespace

void addExportCommands(const Workspace& w, QMenu* fileMenu) {
    QAction* action = w.add(fileMenu,
                            {"export", Text::tr("&Export…"), Qt::CTRL | Qt::Key_E, "export",
                             Text::tr("Writes everyone's path for a 3-D package or a spreadsheet.")},
                            [&w] { chooseAndExport(w); });
    QObject::connect(&w.player, &Player::stateChanged, action,
                     [&w, action] { action->setEnabled(w.player.canStartJob()); });
}

void exportTo(const Workspace& w, const QString& file) {
    const Range range{w.player.rangeFrom(), w.player.rangeTo(), w.player.frameRate()};
    w.player.start(Player::Task::Exporting, Text::tr("Exporting %p%"),
                   [&w, file, range](Run& run, Progress& progress) -> Player::Sequel {
                       // Opened first, so that a file that cannot be written is known before a long run.
                       Export output(toPath(file), {range.fps});
                       if (!run.replay(range, progress, [&](const Frame& frame) { output.add(frame); }))
                           return {};
                       output.commit();
                       return [&w, file, isCutShort = !range.to && run.isCutShort()] {
                           tellOfExport(w, file, isCutShort);
                       };
                   });
}

} // namespace throng::ui
