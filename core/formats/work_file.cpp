#include "core/formats/work_file.h"

#include <QDir>
#include <QTemporaryFile>

namespace throng {
namespace {

constexpr qint64 copyBlock = 1 << 20;

/// On disk, each piece of a text points to the one before it.
struct PieceHeader {
    std::int64_t previous;
    std::int64_t size;
};

std::unique_ptr<QTemporaryFile> fileBeside(const std::filesystem::path& path, const AtomicFile& target) {
    const QDir folder = QFileInfo(path).absoluteDir();
    auto file = std::make_unique<QTemporaryFile>(folder.filePath(".throng-XXXXXX"));
    // QTemporaryFile offers no mode of its own.
    if (!static_cast<QFile&>(*file).open(QIODevice::ReadWrite | QIODevice::Unbuffered))
        target.fail(file->errorString().toStdString());
    return file;
}

} // namespace

WorkFile::WorkFile(const std::filesystem::path& target)
    : _target(target), _file(fileBeside(target, _target)) {}

WorkFile::~WorkFile() = default;

std::filesystem::path WorkFile::path() const {
    return _file->filesystemFileName();
}

void WorkFile::commit() {
    QFile written(_file->fileName());
    if (written.open(QIODevice::ReadOnly))
        for (QByteArray block; !(block = written.read(copyBlock)).isEmpty();)
            _target.write({block.data(), static_cast<std::size_t>(block.size())});
    if (written.error() != QFile::NoError)
        fail(written.errorString().toStdString());
    _target.commit();
}

Spool::Spool(const std::filesystem::path& path, const AtomicFile& file)
    : _target(file), _file(fileBeside(path, file)) {}

Spool::~Spool() = default;

void Spool::append(Text& text, std::string_view bytes, std::size_t mostHeld) {
    if (text._end.size() + bytes.size() <= mostHeld) {
        text._end.append(bytes);
        return;
    }
    const PieceHeader header{text._lastPiece, std::ssize(text._end) + std::ssize(bytes)};
    std::string piece(reinterpret_cast<const char*>(&header), sizeof header);
    piece.append(text._end).append(bytes);
    if ((_file->pos() != _size && !_file->seek(_size)) || !writeAll(*_file, piece))
        _target.fail(_file->errorString().toStdString());
    text._lastPiece = _size;
    _size = _file->pos();
    text._end.clear();
}

void Spool::read(const Text& text, const ByteSink& sink) {
    std::vector<std::pair<std::int64_t, std::int64_t>> pieces;
    PieceHeader header{text._lastPiece, 0};
    while (header.previous >= 0) {
        const std::int64_t start = header.previous;
        readAt(start, &header, sizeof header);
        pieces.emplace_back(start + sizeof header, header.size);
    }
    for (std::string piece; !pieces.empty(); pieces.pop_back()) {
        piece.resize(pieces.back().second);
        readAt(pieces.back().first, piece.data(), pieces.back().second);
        sink(piece);
    }
    sink(text._end);
}

void Spool::readAt(std::int64_t offset, void* bytes, std::int64_t count) {
    if (!_file->seek(offset) || _file->read(static_cast<char*>(bytes), count) != count)
        _target.fail(_file->errorString().toStdString());
}

} // namespace throng
