#include "core/formats/picture/film_writer.h"
#include "core/formats/picture/image_sheet.h"
#include "core/formats/writers.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace throng::picture {
namespace {

QString textOf(const std::filesystem::path& path) {
    return QFile(path).fileName();
}

/// The last one in the name.
QRegularExpressionMatch placeForNumber(const QString& name) {
    static const QRegularExpression place(R"(^.*(?<!#)(#{2,}|%(?:0([1-9]))?d))");
    return place.match(name);
}

/// Numbered pictures, which wait in a hidden folder until all are there. All throw WriteError.
class SequenceWriter : public FilmWriter {
public:
    SequenceWriter(const std::filesystem::path& pattern, const ExportOptions& options)
        : FilmWriter(options, usualFilmSide, 1), _pattern(pattern),
          _folder(QFileInfo(textOf(pattern)).absoluteDir().filePath(".throng-XXXXXX")) {
        if (!_folder.isValid())
            throw WriteError("cannot write " + pattern.string() + ": " + _folder.errorString().toStdString());
    }

    void write(const QImage& image) override {
        // Found out now, this costs none of the old pictures.
        if (const QFileInfo old(textOf(pathOf(_count))); old.exists() && !(old.isFile() && old.isWritable()))
            throw WriteError("cannot write " + pathOf(_count).string() +
                             (old.isFile() ? ": it is read-only" : ": it is not an ordinary file"));
        try {
            AtomicFile file(waitingPathOf(_count));
            writePng(image, file);
            file.commit();
        } catch (const WriteError& error) {
            const std::string_view message = error.what();
            throw WriteError("cannot write " + _pattern.string() +
                             std::string(message.substr(message.rfind(": "))));
        }
        ++_count;
    }

    void finish() override {
        for (std::int64_t number = 0; number < _count; ++number) {
            std::error_code failure;
            std::filesystem::rename(waitingPathOf(number), pathOf(number), failure);
            if (failure)
                throw WriteError(
                    "cannot write " + pathOf(number).string() + ": " + failure.message() +
                    (number > 0 ? "; the pictures before it are new, and the rest as they were" : ""));
        }
        _folder.remove();
    }

    std::vector<std::string> warnings() const override {
        std::vector<std::string> warnings = FilmWriter::warnings();
        if (QFileInfo::exists(textOf(pathOf(_count))))
            warnings.push_back("the pictures from " + pathOf(_count).string() +
                               " on are left from an earlier, longer sequence");
        return warnings;
    }

private:
    std::filesystem::path pathOf(std::int64_t number) const { return pathInSequence(_pattern, number); }

    std::filesystem::path waitingPathOf(std::int64_t number) const {
        return QFile(_folder.filePath(QString::number(number))).filesystemFileName();
    }

    std::filesystem::path _pattern;
    QTemporaryDir _folder;
    std::int64_t _count = 0;
};

} // namespace

bool namesSequence(const std::filesystem::path& path) {
    return placeForNumber(textOf(path.filename())).hasMatch();
}

std::filesystem::path pathInSequence(const std::filesystem::path& pattern, std::int64_t number) {
    QString name = textOf(pattern.filename());
    const QRegularExpressionMatch place = placeForNumber(name);
    const qsizetype digits =
        place.captured(1).startsWith('#') ? place.capturedLength(1) : place.captured(2).toInt();
    name.replace(place.capturedStart(1), place.capturedLength(1),
                 QString::number(number).rightJustified(digits, '0'));
    return pattern.parent_path() / QFile(name).filesystemFileName();
}

std::unique_ptr<FrameWriter> makeSequenceWriter(const std::filesystem::path& path,
                                                const ExportOptions& options) {
    return std::make_unique<SequenceWriter>(path, options);
}

} // namespace throng::picture
