#include "core/formats/models/model_files.h"

#include "core/formats/errors.h"
#include "core/formats/json.h"
#include "core/formats/text_file.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <fmt/format.h>

#include <algorithm>

namespace throng {
namespace {

namespace fs = std::filesystem;

bool isPlainFile(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error);
}

/// glTF escapes its names as addresses do.
std::string unescaped(const std::string& name) {
    return QByteArray::fromPercentEncoding(QByteArray::fromStdString(name)).toStdString();
}

void refuseAddress(const std::string& name) {
    if (name.find("://") != name.npos)
        throw InputError(inQuotes(name) + " is an address, and Throng reads nothing from the network");
}

} // namespace

ModelFiles::ModelFiles(const fs::path& file, std::size_t mostBytes)
    : _mostBytes(mostBytes), _bytesLeft(mostBytes) {
    std::error_code error;
    if (!isPlainFile(file))
        throw InputError(fs::exists(file, error) ? "it is not a file" : "the file is missing");
    _content = read(file);
    if (_content.starts_with("\xef\xbb\xbf")) // which assimp takes for a part of a BVH's first word
        _content.erase(0, 3);
    _folder = fs::canonical(fs::absolute(file).parent_path(), error);
}

std::string ModelFiles::read(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error || size > _bytesLeft)
        throw InputError(error ? error.message()
                               : fmt::format("it may take up {} MB at most, with all that it names",
                                             _mostBytes / 1'000'000));
    _bytesLeft -= size;
    return size == 0 ? "" : readFile(fs::absolute(file)); // the system's endless files claim to be empty
}

std::string ModelFiles::beside(const std::string& name) {
    refuseAddress(name);
    std::error_code error;
    const fs::path file =
        fs::weakly_canonical(_folder / (isPlainFile(_folder / name) ? name : unescaped(name)), error);
    if (_folder.empty() || std::ranges::mismatch(_folder, file).in1 != _folder.end())
        throw InputError(inQuotes(name) + " is outside its folder, from where only pictures may come");
    if (!isPlainFile(file))
        throw InputError("it needs " + inQuotes(name) + ", which is missing");
    return read(file);
}

animation::Image ModelFiles::picture(const std::string& name) {
    refuseAddress(name);
    std::string spelt = name;
    std::ranges::replace(spelt, '\\', '/');
    const fs::path last = fs::path(spelt).filename();
    for (const fs::path& place : {fs::path(spelt), fs::path(unescaped(spelt)), last, "textures" / last})
        if (isPlainFile(_folder / place))
            return imageOf(last.string(), read(_folder / place));
    throw InputError("the picture " + inQuotes(name) + " is missing");
}

animation::Image imageOf(const std::string& name, std::string bytes) {
    QByteArray data = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
    QBuffer source(&data);
    QImageReader reader(&source);
    const QByteArray format = reader.format();
    // Not drawings such as SVG, which may name further files.
    const bool isRaster = QByteArrayList{"png", "jpeg", "bmp", "gif", "tga", "tiff", "webp"}.contains(format);
    const QImage image = isRaster ? reader.read() : QImage();
    if (image.isNull())
        throw InputError(inQuotes(name) + " is no picture that Throng can read");
    if (format != "png" && format != "jpeg") {
        QBuffer png;
        image.save(&png, "png");
        bytes = png.data().toStdString();
    }
    return {decodeText(fs::path(name).stem().string()).utf8, std::move(bytes)};
}

} // namespace throng
