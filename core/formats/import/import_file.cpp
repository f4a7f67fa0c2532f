#include "core/formats/import/import_file.h"

#include "core/formats/errors.h"
#include "core/formats/json.h"

#include <QRegularExpression>

#include <array>
#include <charconv>
#include <cmath>

namespace throng {
namespace {

struct Signature {
    std::string_view start;
    const char* cause;
};

constexpr std::array signatures{
    Signature{"AutoCAD Binary DXF", "it is a binary DXF file; save it as ASCII DXF"},
    Signature{"AC10", "it is a binary DWG file; save it as ASCII DXF"},
    Signature{"%PDF", "it is a PDF file; convert it to SVG, as Inkscape or pdftocairo do"},
    Signature{"\x89PNG", "it is a binary picture; add it in the editor as a picture to trace over"},
    Signature{"\xff\xd8\xff", "it is a binary picture; add it in the editor as a picture to trace over"},
    Signature{"\x1f\x8b", "it is a binary, compressed file; unpack it, or save it uncompressed"},
    Signature{"PK\x03\x04", "it is a binary archive or workbook; unpack it, or save the sheet as CSV"},
    Signature{"\xd0\xcf\x11\xe0", "it is a binary document; save a drawing as DXF, or a sheet as CSV"},
};

/// A DXF file from before 2007 is in the Windows code page that its header names.
std::string codePageOf(std::string_view bytes) {
    static const QRegularExpression declaration(
        R"(\$DWGCODEPAGE\s+3\s+(?i:ANSI)_(125[0-8]|874|93[26]|949|950))");
    const QString page = declaration.match(QString::fromLatin1(bytes.substr(0, 4096))).captured(1);
    return page.isEmpty() ? westernCodePage : "windows-" + page.toStdString();
}

} // namespace

ImportFile ImportFile::read(const std::filesystem::path& path) {
    ImportFile file{path.string(), {}};
    const std::string bytes = readFile(path);
    for (const Signature& signature : signatures)
        if (bytes.starts_with(signature.start))
            file.fail(signature.cause);

    const std::string codePage = codePageOf(bytes);
    DecodedText decoded = decodeText(bytes, codePage);
    file.text = std::move(decoded.utf8);
    if (file.text.ends_with('\x1a')) // how DOS marked the end
        file.text.pop_back();
    if (file.text.find('\0') != std::string::npos)
        file.fail("the file is binary, not text");
    // Every byte is some Western letter, so only a file with a byte order mark can lose one.
    if (const std::size_t lost = file.text.find("\ufffd");
        decoded.guessed && codePage == westernCodePage && lost != std::string::npos)
        file.fail("line " + std::to_string(lineAt(file.text, lost)) +
                  " is not in the encoding that the file declares; save it again as UTF-8");
    if (withoutMargins(file.text).empty())
        file.fail("the file is empty");
    return file;
}

void ImportFile::fail(const std::string& cause) const {
    throw InputError(name + ": " + cause);
}

void ImportFile::failOnLine(std::size_t line, const std::string& cause) const {
    throw InputError(name + ", line " + std::to_string(line) + ": " + cause);
}

void ImportFile::failAt(std::size_t offset, const std::string& cause) const {
    failOnLine(lineAt(text, offset), cause);
}

std::optional<double> plainNumber(std::string_view text) {
    if (text.starts_with('+'))
        text.remove_prefix(1);
    double number = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    if (result.ec != std::errc() || result.ptr != text.data() + text.size() || !std::isfinite(number))
        return {};
    return number;
}

std::string excerpt(std::string_view text) {
    constexpr int longest = 40;
    const QString start = QString::fromUtf8(text.substr(0, 5 * longest));
    return inQuotes((start.size() > longest ? start.left(longest) + "…" : start).toStdString());
}

} // namespace throng
