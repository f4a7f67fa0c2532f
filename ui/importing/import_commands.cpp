#include "ui/importing/import_commands.h"

#include "core/formats/import/people.h"
#include "core/formats/import/plan.h"
#include "core/formats/sets/set_file.h"
#include "ui/canvas/canvas.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/importing/errand.h"

#include <QMainWindow>

namespace throng::ui {
namespace {

void addPeople(const Workspace& w, const ImportedPeople& people) {
    w.document.apply(Text::tr("Import People"), people.edit);
    w.canvas.fitAll();
    w.say(Text::tr("People added: %1. Updated: %2.").arg(people.added).arg(people.updated));
    QStringList warnings;
    for (const std::string& warning : people.warnings)
        warnings.append(toQt(warning));
    if (!warnings.isEmpty())
        w.warn(Text::tr("Imported with Warnings"), warnings.join('\n'));
}

/// Reads a table on another thread, and then deletes itself.
class PeopleImport : public QObject {
public:
    PeopleImport(const Workspace& workspace, QString file)
        : QObject(&workspace.window), _w(workspace), _file(std::move(file)) {
        // The edit names the scene's actors, so it must be made for the scene as it is.
        connect(&_w.document, &Document::changed, this, [this] { read(); });
        _w.say(Text::tr("Reading…"));
        read();
    }

private:
    void read() {
        _errand.start([this, path = toPath(_file), scene = _w.document.scene(),
                       firstId = _w.document.freshId(),
                       level = _w.document.level()](const std::stop_token&) -> Errand::Sequel {
            try {
                return [this, people = readPeople(path, scene, firstId, 1, level)] {
                    addPeople(finish(), people);
                };
            } catch (const std::exception& error) {
                return
                    [this, cause = toQt(error.what())] { finish().warn(Text::tr("Cannot Import"), cause); };
            }
        });
    }

    const Workspace& finish() {
        _w.document.disconnect(this);
        _w.say({});
        deleteLater();
        return _w;
    }

    const Workspace& _w;
    QString _file;
    Errand _errand;
};

void importPeople(const Workspace& w, const QString& file) {
    new PeopleImport(w, file);
}

} // namespace

void addImportCommands(const Workspace& w, QMenu* fileMenu) {
    const auto add = [&](const Command& command, const QString& title, const QString& filter, auto import) {
        w.add(fileMenu, command, [&w, title, filter, import] {
            const QString file =
                w.chooseFile(Workspace::FileUse::Read, title, {filter, Text::tr("All files (*)")}, {});
            if (!file.isEmpty() && !importIfPlan(w, file))
                import(w, file);
        });
    };
    add({"import", Text::tr("&Import Plan…"), Qt::CTRL | Qt::SHIFT | Qt::Key_I, "import",
         Text::tr("Makes walls of an architect's drawing or a map, in place of those imported before.")},
        Text::tr("Import Plan"), Text::tr("Floor plans (*.dxf *.svg *.wkt *.geojson *.json)"), importPlan);
    add({"importSet",
         Text::tr("Import &3-D Set…"),
         {},
         "cube",
         Text::tr("Finds where people can walk in your own model of the place.")},
        Text::tr("Import 3-D Set"), Text::tr("3-D sets (*.glb *.gltf *.obj *.fbx *.ifc)"), importSet);
    add({"importPeople",
         Text::tr("Import &People…"),
         {},
         nullptr,
         Text::tr("Adds people from a table with the columns name, x and y.")},
        Text::tr("Import People"), Text::tr("Tables (*.csv *.tsv *.txt)"), importPeople);
}

bool importIfPlan(const Workspace& w, const QString& file) {
    if (isSetFile(toPath(file))) {
        importSet(w, file);
        return true;
    }
    const bool isPeople = isTableOfPeople(toPath(file));
    if (!isPeople && !isPlanFile(toPath(file)))
        return false;
    (isPeople ? importPeople : importPlan)(w, file);
    return true;
}

} // namespace throng::ui
