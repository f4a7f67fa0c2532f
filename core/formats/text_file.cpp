#include "core/formats/text_file.h"

#include "core/formats/errors.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

#include <algorithm>
#include <array>

namespace throng {
namespace {

/// Without a byte order mark, the zero bytes of a first character in ASCII tell the wide encodings.
QStringConverter::Encoding encodingOf(std::string_view bytes) {
    if (const auto marked = QStringConverter::encodingForData(bytes))
        return *marked;
    if (bytes.size() < 4 || (bytes[0] != 0 && bytes[1] != 0))
        return QStringConverter::Utf8;
    if (bytes[0] == 0)
        return bytes[1] == 0 ? QStringConverter::Utf32BE : QStringConverter::Utf16BE;
    return bytes[2] == 0 ? QStringConverter::Utf32LE : QStringConverter::Utf16LE;
}

} // namespace

std::string readFile(const std::filesystem::path& path) {
    QFile file(QFile::decodeName(path.c_str()));
    const auto failure = [&](const std::string& cause) {
        return InputError("cannot read " + path.string() + ": " + cause);
    };
    if (QFileInfo(file).isDir())
        throw failure("it is a folder");
    if (!file.open(QIODevice::ReadOnly))
        throw failure(file.errorString().toStdString());

    // A pipe has no size beforehand.
    const auto statedSize = static_cast<std::size_t>(file.size());
    std::string bytes;
    bytes.reserve(statedSize <= largestFile ? statedSize : 0);
    std::array<char, 65536> block{};
    while (const qint64 count = file.read(block.data(), block.size())) {
        if (count < 0)
            throw failure(file.errorString().toStdString());
        if (std::max<std::size_t>(statedSize, bytes.size() + count) > largestFile)
            throw failure("it is larger than 1 GB");
        bytes.append(block.data(), count);
    }
    return bytes;
}

DecodedText decodeText(std::string bytes) {
    const QStringConverter::Encoding encoding = encodingOf(bytes);
    if (encoding != QStringConverter::Utf8)
        return {QString(QStringDecoder(encoding)(QByteArrayView(bytes))).toStdString()};

    if (bytes.starts_with("\xef\xbb\xbf"))
        bytes.erase(0, 3);
    if (QByteArrayView(bytes).isValidUtf8())
        return {std::move(bytes)};
    // Qt knows the Windows code page only from version 6.4, and only if it was built with ICU.
    QStringDecoder windows("windows-1252");
    const QString western = windows.isValid() ? windows(QByteArrayView(bytes)) : QString::fromLatin1(bytes);
    return {western.toStdString(), true};
}

std::size_t lineAt(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + std::count(before.begin(), before.end(), text.find('\n') == text.npos ? '\r' : '\n');
}

} // namespace throng
