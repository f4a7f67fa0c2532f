#include "ui/exporting/export_commands.h"

#include "core/formats/overwriting.h"
#include "core/formats/writers.h"
#include "ui/document/text.h"
#include "ui/exporting/export_dialog.h"
#include "ui/timeline/player.h"
#include "ui/timeline/run.h"

#include <QAction>
#include <QFileInfo>

namespace throng::ui {
namespace {

/// Empty if the user gives up.
QString chooseTarget(const Workspace& w, const ExportFormat& format) {
    const QString suffix = toQt(format.suffix);
    const QString filter = QString("%1 (*.%2)").arg(translated(format.label), suffix.section('.', -1));
    QString file =
        w.chooseFile(Workspace::FileUse::Write, Text::tr("Export"), {filter}, w.document.title() + suffix);
    if (suffix.count('.') > 1 && file.endsWith(".csv", Qt::CaseInsensitive) &&
        !file.endsWith(suffix, Qt::CaseInsensitive)) {
        file = file.chopped(4) + suffix; // or it would be the table of frames
        const bool keepsOld =
            QFileInfo::exists(file) &&
            w.ask(Text::tr("Replace File"), Text::tr("Replace %1?").arg(QFileInfo(file).fileName()),
                  {Text::tr("&Replace"), Text::tr("Cancel")}) != 0;
        return keepsOld ? QString() : file;
    }
    if (!suffix.contains('#') || !file.endsWith(".png", Qt::CaseInsensitive))
        return file;

    // The file dialog knows nothing of sequences.
    if (!picture::namesSequence(toPath(file)))
        file = file.chopped(4) + suffix;
    const QFileInfo first(fromPath(picture::pathInSequence(toPath(file), 0)));
    const bool keepsOld =
        first.exists() && w.ask(Text::tr("Replace Pictures"),
                                Text::tr("Replace %1 and the pictures that follow it?").arg(first.fileName()),
                                {Text::tr("&Replace"), Text::tr("Cancel")}) != 0;
    return keepsOld ? QString() : file;
}

void chooseAndExport(const Workspace& w) {
    w.player.pause();
    ExportDialog dialog(w);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString file = chooseTarget(w, dialog.format());
    if (file.isEmpty())
        return;
    const ExportOptions options = dialog.options();
    w.player.setRange(dialog.from(), dialog.to());
    if (options.fps != w.player.frameRate())
        w.player.setFrameRate(options.fps);
    exportTo(w, file, options, dialog.sightings());
}

/// Shows an export with bodies the run from its start. False if cancelled.
bool followSteps(Run& run, const Range& range, Progress& progress, Export& output) {
    if (!output.needsSteps())
        return true;
    if (!range.to && !run.complete(progress, 0.5))
        return false;
    const double end = std::max(range.from, range.to.value_or(run.recorded()));
    run.take()->replay(0, lastStepTimeToForesee(end), Simulation::stepsPerSecond, [&](const Frame& frame) {
        if (frame.time > lastStepTimeFor(end) + sameMoment)
            output.foresee(frame);
        else
            output.follow(frame);
        return output.needsSteps() && !progress.cancelled;
    });
    return !progress.cancelled;
}

/// `ending` is unset if the range had an end of its own.
void tellOfExport(const Workspace& w, const QString& file, std::optional<Ending> ending, double end,
                  const std::vector<std::string>& warnings) {
    const QString name = QFileInfo(file).fileName();
    w.say(ending == Ending::Endless
              ? Text::tr("Exported %1 up to %2. Some go on for ever; the scene's Duration sets another end.")
                    .arg(name, clockText(end))
              : Text::tr("Exported %1").arg(name));
    for (const std::string& warning : warnings)
        w.warn(Text::tr("Exported with a Warning"), toQt(warning));
    if (ending == Ending::NoProgress)
        w.warn(Text::tr("Exported in Part"),
               Text::tr("The export ends at %1, as those who are not done get no nearer to their goals. For "
                        "another end, set the scene's Duration.")
                   .arg(clockText(end)));
}

} // namespace

void addExportCommands(const Workspace& w, QMenu* fileMenu) {
    QAction* action =
        w.add(fileMenu,
              {"export", Text::tr("&Export…"), Qt::CTRL | Qt::Key_E, "export",
               Text::tr("Writes the motion for a 3-D package, as a table, or as a picture or video.")},
              [&w] { chooseAndExport(w); });
    QObject::connect(&w.player, &Player::stateChanged, action,
                     [&w, action] { action->setEnabled(w.player.canStartJob()); });
}

bool mayWrite(const Workspace& w, const QString& file) {
    try {
        refuseToOverwrite(toPath(file), w.document.scene(), toPath(w.document.file()));
        return true;
    } catch (const InputError& error) {
        w.warn(Text::tr("Nothing Was Exported"), toQt(error.what()));
        return false;
    }
}

void exportTo(const Workspace& w, const QString& file, ExportOptions options,
              const std::shared_ptr<Sightings>& sightings) {
    if (!mayWrite(w, file))
        return;
    if (sightings)
        options.only = [sightings](const CastMember& member) { return sightings->includes(member); };
    options.fps = w.player.frameRate();
    options.sceneFolder = toPath(w.document.file()).parent_path();
    options.document = std::make_shared<const Scene>(w.document.scene());
    w.player.start(Player::Task::Exporting, Text::tr("Exporting %p%"),
                   [&w, file, options, sightings, from = w.player.rangeFrom(),
                    to = w.player.rangeTo()](Run& run, Progress& progress) -> Player::Sequel {
                       // Opened first, so that a file that cannot be written is known before a long run.
                       Export output(toPath(file), options);
                       const Range range{from, to, output.sampleRate()};
                       if (sightings && !run.replay({from, to, Simulation::stepsPerSecond}, progress,
                                                    [&](const Frame& frame) { sightings->add(frame); }))
                           return {};
                       progress.share = 0;
                       const auto add = [&](const Frame& frame) {
                           output.add(frame);
                           output.drawWaiting(); // all steps are known by then
                       };
                       if (!followSteps(run, range, progress, output) || !run.replay(range, progress, add))
                           return {};
                       output.commit();
                       return
                           [&w, file, ending = to ? std::nullopt : run.ending(), end = run.recorded(),
                            warnings = output.warnings()] { tellOfExport(w, file, ending, end, warnings); };
                   });
}

} // namespace throng::ui
