#include "core/formats/atomic_file.h"

#include <QFileInfo>
#include <QSaveFile>

#include <fcntl.h>

namespace throng {
namespace {

constexpr std::size_t mostCached = 16 << 20;

/// Starts writing the file to disk, and frees the cache of what is there already. A long export then goes
/// through the same few pages, which is quicker than taking new ones, and leaves little for the last sync.
void releaseCache([[maybe_unused]] int descriptor) {
#ifdef POSIX_FADV_DONTNEED
    posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
#endif
}

} // namespace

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
    _cached += bytes.size();
    if (_cached > mostCached) {
        releaseCache(_file->handle());
        _cached = 0;
    }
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
