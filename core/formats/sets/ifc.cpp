#include "core/formats/errors.h"
#include "core/formats/sets/parts.h"
#include "core/formats/text_file.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <unordered_map>

namespace throng::sets {
namespace {

/// STEP spells what is not ASCII in hexadecimal.
std::string unescapedStep(QString text) {
    static const QRegularExpression escape(R"(\\X2\\((?:[0-9A-F]{4})+)\\X0\\|\\X\\([0-9A-F]{2})|\\S\\(.))");
    for (auto match = escape.match(text); match.hasMatch();) {
        QString letters;
        for (qsizetype i = 0; i < match.capturedLength(1); i += 4)
            letters += QChar(match.capturedView(1).sliced(i, 4).toUShort(nullptr, 16));
        if (match.hasCaptured(2))
            letters = QChar(match.capturedView(2).toUShort(nullptr, 16));
        if (match.hasCaptured(3))
            letters = QChar(match.capturedView(3).front().unicode() + 128);
        const qsizetype start = match.capturedStart();
        match = escape.match(text.replace(start, match.capturedLength(), letters), start + letters.size());
    }
    return text.replace("''", "'").toStdString();
}

/// The few entities that say where the storeys are.
class Entities {
public:
    explicit Entities(std::string_view content) {
        static const QRegularExpression start(
            R"(^#(\d+)\s*=\s*(IFC(?:BUILDINGSTOREY|LOCALPLACEMENT|AXIS2PLACEMENT3D|CARTESIANPOINT|SIUNIT|)"
            R"(CONVERSIONBASEDUNIT|UNITASSIGNMENT))\s*\()");
        for (std::size_t at = 0; (at = content.find(';', at)) != content.npos;) {
            at = std::min(content.find_first_not_of(" \t\r\n", at + 1), content.size());
            const std::string_view text = content.substr(at);
            const auto match = start.match(QString::fromLatin1(text.substr(0, 48)));
            if (!match.hasMatch())
                continue;
            _arguments[match.capturedView(1).toInt()] = text.substr(match.capturedEnd());
            if (match.capturedView(2) == u"IFCBUILDINGSTOREY" ||
                match.capturedView(2) == u"IFCUNITASSIGNMENT")
                (match.capturedView(2) == u"IFCBUILDINGSTOREY" ? storeys : units)
                    .push_back("#" + match.captured(1));
        }
    }

    /// Of the entity that a reference such as #12 names. Lists are spelt out, and texts keep their quotes.
    QStringList argumentsOf(const QString& reference) const {
        static const QRegularExpression word(R"('(?:[^']|'')*+'|[^\s,();']+|;)");
        QStringList words;
        const auto found = _arguments.find(reference.mid(1).toInt());
        if (found == _arguments.end())
            return words;
        for (const auto& match : word.globalMatch(QString::fromUtf8(found->second.substr(0, 10'000)))) {
            if (match.capturedView() == u";")
                break;
            words.append(match.captured());
        }
        return words;
    }

    QStringList storeys;
    QStringList units;

private:
    std::unordered_map<int, std::string_view> _arguments;
};

double lengthUnitOf(const Entities& entities) {
    static const std::map<QString, double> metres{
        {".MILLI.", 0.001}, {".CENTI.", 0.01}, {".DECI.", 0.1}, {"'FOOT'", 0.3048}, {"'INCH'", 0.0254}};
    for (const QString& unit : entities.argumentsOf(entities.units.value(0)))
        if (const QStringList words = entities.argumentsOf(unit); words.value(1) == ".LENGTHUNIT.")
            if (const auto known = metres.find(words.value(2).toUpper()); known != metres.end())
                return known->second;
    return 1;
}

} // namespace

std::vector<NamedStorey> storeysOfIfc(std::string_view content) {
    if (content.substr(0, 64).find("ISO-10303-21") == content.npos)
        throw InputError("it is no IFC in the usual text form; unpack an .ifczip, and save ifcXML as .ifc");
    if (content.rfind("END-ISO-10303-21") == content.npos)
        throw InputError("the file is cut off");
    const Entities entities(content);
    std::vector<NamedStorey> storeys;
    for (const QString& storey : entities.storeys) {
        const QStringList words = entities.argumentsOf(storey);
        double z = 0;
        QStringList placement = entities.argumentsOf(words.value(5));
        for (int depth = 0; !placement.empty() && depth < 32; ++depth) {
            z += entities.argumentsOf(entities.argumentsOf(placement.value(1)).value(0)).value(2).toDouble();
            placement = entities.argumentsOf(placement.value(0));
        }
        if (const QString name = words.value(2); name.startsWith('\''))
            storeys.push_back({unescapedStep(name.mid(1).chopped(1)), z * lengthUnitOf(entities)});
    }
    return storeys;
}

std::optional<std::filesystem::path> convertIfc(std::string_view content, const std::string& digest,
                                                const std::stop_token& stop) {
    const QString program = QStandardPaths::findExecutable("IfcConvert");
    if (program.isEmpty())
        return {};
    // It takes long, and the set is read whenever its scene is shown or exported.
    const QDir cache(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/throng/sets");
    const QString kept = cache.filePath(QString::fromStdString(digest) + ".glb");
    if (QFile::exists(kept))
        return kept.toStdString();
    cache.mkpath(".");
    const QTemporaryDir folder(cache.filePath("XXXXXX"));
    QFile copy(folder.filePath("set.ifc"));
    if (!folder.isValid() || !copy.open(QIODevice::WriteOnly) ||
        copy.write(QByteArrayView(content).toByteArray()) != std::ssize(content) || !copy.flush())
        throw InputError("cannot write a copy for IfcConvert in " + cache.path().toStdString());

    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program,
                  QProcess::splitCommand(u"set.ifc set.glb --no-progress --threads 0 --use-element-names "
                                         "--exclude entities IfcDoor IfcSpace IfcOpeningElement"),
                  QIODevice::ReadOnly);
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(50))
        if (stop.stop_requested())
            process.kill();
    if (stop.stop_requested())
        throw InputError("reading was cancelled");
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0 ||
        !(QFile::rename(folder.filePath("set.glb"), kept) || QFile::exists(kept)))
        throw InputError(
            "IfcConvert cannot read it: " +
            QString::fromUtf8(process.readAll()).trimmed().section('\n', -1).left(200).toStdString());
    return kept.toStdString();
}

} // namespace throng::sets
