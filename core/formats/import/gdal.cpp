#include "core/formats/import/gdal.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace throng {
namespace {

constexpr qint64 largestOutput = 1'000'000'000;

/// The user's own settings for GDAL must not change what a plan means.
QProcessEnvironment plainEnvironment() {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& name : environment.keys().filter(QRegularExpression("^(OGR|DXF|CPL)_")))
        environment.remove(name);
    environment.insert("LC_ALL", "C");
    environment.insert("GDAL_CONFIG_FILE", QProcess::nullDevice());
    environment.insert("PROJ_NETWORK", "OFF");
    return environment;
}

class Ogr2ogr {
public:
    Ogr2ogr(const ImportFile& source, std::stop_token stop)
        : _source(source), _stop(std::move(stop)), _program(QStandardPaths::findExecutable("ogr2ogr")) {
        if (_program.isEmpty())
            source.fail(
                "reading it takes GDAL's ogr2ogr, which is not installed or not on the PATH. On Debian "
                "and Ubuntu, run: sudo apt-get install gdal-bin. For other systems, see gdal.org");
    }

    /// Returns the path.
    QString save(const std::string& name, const std::string& content) const {
        QFile file(_folder.filePath(QString::fromStdString(name)));
        if (!_folder.isValid() || !file.open(QIODevice::WriteOnly) ||
            file.write(content.data(), std::ssize(content)) != std::ssize(content) || !file.flush())
            _source.fail("cannot write a temporary copy: " +
                         (_folder.isValid() ? file.errorString() : _folder.errorString()).toStdString());
        return file.fileName();
    }

    QByteArray run(const QStringList& arguments) const {
        QProcess process;
        process.setProcessEnvironment(plainEnvironment());
        process.start(_program, arguments, QIODevice::ReadOnly);
        if (!process.waitForStarted(-1))
            _source.fail("cannot start " + (_program + ": " + process.errorString()).toStdString());
        while (process.state() != QProcess::NotRunning && !process.waitForFinished(50))
            if (_stop.stop_requested() || process.bytesAvailable() > largestOutput)
                process.kill();

        if (_stop.stop_requested())
            _source.fail("reading was cancelled");
        if (process.bytesAvailable() > largestOutput)
            _source.fail("the drawing is too large; export only the layers that matter");
        if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
            static const QRegularExpression error(R"((?:ERROR \d+|FAILURE):\s+(.*))");
            const QString cause = error.match(QString::fromUtf8(process.readAllStandardError())).captured(1);
            if (cause.contains("crs not found")) // in the words of PROJ
                throw UnknownReferenceSystem(
                    _source.name + ": GDAL does not know its reference system: " + cause.toStdString());
            _source.fail("GDAL cannot read it: " +
                         (cause.isEmpty() ? "it stopped early" : cause.toStdString()));
        }
        return process.readAllStandardOutput();
    }

    /// Debian's ogr2ogr has no option that names the input's driver, but can do without the rest.
    QString driversOtherThan(const QStringList& wanted) const {
        static const QRegularExpression entry(R"(^ +(.+?) -[a-z, ]+- \()",
                                              QRegularExpression::MultilineOption);
        QStringList others;
        for (auto matches = entry.globalMatch(QString::fromUtf8(run({"--formats"}))); matches.hasNext();)
            if (const QString driver = matches.next().captured(1); !wanted.contains(driver))
                others.append(driver);
        return others.join(',');
    }

private:
    const ImportFile& _source;
    std::stop_token _stop;
    QString _program;
    QTemporaryDir _folder;
};

} // namespace

std::string convertWithGdal(const GdalInput& input, const ImportFile& source, const std::stop_token& stop) {
    const Ogr2ogr ogr2ogr(source, stop);
    // It works in memory when it reprojects.
    const QStringList drivers{QString::fromStdString(input.driver), "GeoJSON", "Memory", "MEM"};
    QStringList arguments{"--config", "GDAL_SKIP", ogr2ogr.driversOtherThan(drivers)};
    arguments += QProcess::splitCommand(u"--config OGR_ARC_STEPSIZE 2 -nlt CONVERT_TO_LINEAR -dim XY "
                                        "-lco SIGNIFICANT_FIGURES=14 -f GeoJSON /vsistdout/");
    arguments.append(ogr2ogr.save("plan." + lowerCase(input.driver), input.content));
    for (const std::string& option : input.options)
        arguments.append(QString::fromStdString(option));
    return ogr2ogr.run(arguments).toStdString();
}

} // namespace throng
