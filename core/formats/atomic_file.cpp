#include "core/formats/atomic_file.h"

#include <QFileInfo>
#include <QSaveFile>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#include <unistd.h>
#endif

namespace throng {
namespace {

constexpr std::size_t mostPending = 1 << 16;
constexpr std::size_t mostCached = 16 << 20;

/// Starts writing the file to disk, and frees the cache of what is there already. A long export then goes
/// through the same few pages, which is quicker than taking new ones, and leaves little for the last sync.
void releaseCache([[maybe_unused]] int descriptor) {
#ifdef POSIX_FADV_DONTNEED
    posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
#endif
}

} // namespace

bool writeAll(QFileDevice& file, std::string_view bytes) {
    while (!bytes.empty()) {
        const qint64 written = file.write(bytes.data(), static_cast<qint64>(bytes.size()));
        if (written <= 0)
            return false;
        bytes.remove_prefix(written);
    }
    return true;
}

AtomicFile::AtomicFile(const std::filesystem::path& path)
    : _file(std::make_unique<QSaveFile>(QFile(path).fileName())) {
    // Renaming over a device or a pipe would replace it.
    if (const QFileInfo old(_file->fileName()); old.exists() && !old.isFile())
        fail(old.isDir() ? "it is a folder" : "it is not an ordinary file");
    if (!_file->open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        fail(_file->errorString().toStdString());
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::write(std::string_view bytes) {
    if (_pending.size() + bytes.size() < mostPending)
        _pending.append(bytes);
    else
        flushWith(bytes);
}

void AtomicFile::commit() {
    flushWith({});
#ifdef Q_OS_UNIX
    // A network drive may tell of a full disk only now. QSaveFile overlooks a failed sync, and forgets why a
    // rename failed.
    if ((fsync(_file->handle()) != 0 && errno != EINVAL) || !_file->commit())
        fail(std::generic_category().message(errno));
#else
    if (!_file->commit())
        fail(_file->errorString().toStdString());
#endif
}

void AtomicFile::flushWith(std::string_view bytes) {
    if (!writeAll(*_file, _pending) || !writeAll(*_file, bytes))
        fail(_file->errorString().toStdString());
    _cached += _pending.size() + bytes.size();
    _pending.clear();
    if (_cached > mostCached) {
        releaseCache(_file->handle());
        _cached = 0;
    }
}

void AtomicFile::fail(const std::string& cause) const {
    throw WriteError("cannot write " + _file->fileName().toStdString() + ": " + cause);
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace throng
