#include "core/formats/atomic_file.h"

#include <QFileInfo>
#include <QSaveFile>

namespace throng {

AtomicFile::AtomicFile(const std::filesystem::path& path)
    : _file(std::make_unique<QSaveFile>(QFile::decodeName(path.c_str()))) {
    // Renaming over a device or a pipe would replace it.
    if (const QFileInfo old(_file->fileName()); old.exists() && !old.isFile())
        fail(old.isDir() ? "it is a folder" : "it is not an ordinary file");
    if (!_file->open(QIODevice::WriteOnly))
        fail(_file->errorString().toStdString());
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::write(std::string_view bytes) {
    if (_file->write(bytes.data(), static_cast<qint64>(bytes.size())) != std::ssize(bytes))
        fail(_file->errorString().toStdString());
}

void AtomicFile::commit() {
    // Some versions of QSaveFile::commit overlook a failure in their own last flush.
    if (!_file->flush() || !_file->commit())
        fail(_file->errorString().toStdString());
}

void AtomicFile::fail(const std::string& cause) const {
    throw WriteError("cannot write " + _file->fileName().toStdString() + ": " + cause);
}

} // namespace throng
