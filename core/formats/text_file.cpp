#include "core/formats/text_file.h"

#include "core/formats/errors.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

#include <algorithm>
#include <array>

namespace throng {

std::string readFile(const std::filesystem::path& path) {
    QFile file(path);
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

// The detectors of ICU and uchardet take UTF-8 that has only a few accents for a code page.
DecodedText decodeText(std::string bytes, const std::string& codePage) {
    const auto marked = QStringConverter::encodingForData(bytes, u'{');
    if (!marked && QByteArrayView(bytes).isValidUtf8())
        return {std::move(bytes)};
    QStringDecoder decoder = marked ? QStringDecoder(*marked) : QStringDecoder(codePage.c_str());
    const QString text = decoder(QByteArrayView(bytes));
    return {text.toStdString(), !marked || decoder.hasError()};
}

std::size_t lineAt(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + std::count(before.begin(), before.end(), text.find('\n') == text.npos ? '\r' : '\n');
}

std::string_view withoutMargins(std::string_view text, std::string_view margins) {
    text.remove_prefix(std::min(text.find_first_not_of(margins), text.size()));
    return text.substr(0, text.find_last_not_of(margins) + 1);
}

std::string lowerCase(std::string_view text) {
    return QString::fromUtf8(text).toLower().toStdString();
}

std::string suffixOf(const std::filesystem::path& path) {
    return lowerCase(path.extension().string());
}

} // namespace throng
