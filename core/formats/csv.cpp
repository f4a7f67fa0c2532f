#include "core/formats/csv.h"

#include "core/formats/atomic_file.h"

#include <array>
#include <charconv>

namespace throng {
namespace {

constexpr std::size_t blockSize = 1 << 18;
constexpr std::size_t longestNumber = 32;

std::string cellOf(std::string text) {
    // A spreadsheet would run a cell that begins like a formula. The apostrophe marks it as text.
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first != text.npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos)
        text.insert(0, "'");
    if (text.find_first_of(",;\"\t\r\n") == text.npos)
        return text;
    std::string cell = "\"";
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

/// Rounds to a whole number of parts, a power of ten, which is far faster to print than a double.
template <std::int64_t parts>
char* writeFixed(char* at, double value) {
    const std::int64_t rounded = std::llrint(value * parts);
    if (rounded < 0)
        *at++ = '-';
    at = std::to_chars(at, at + longestNumber, std::abs(rounded) / parts).ptr;
    if (const std::int64_t fraction = std::abs(rounded) % parts) {
        // The leading 1 keeps the fraction's zeros, and then gives way to the point.
        char* point = at;
        at = std::to_chars(at, at + longestNumber, parts + fraction).ptr;
        *point = '.';
        while (at[-1] == '0')
            --at;
    }
    return at;
}

/// To six significant digits at least.
char* writeVelocity(char* at, double value) {
    if (value == 0 || std::abs(value) >= 0.1)
        return writeFixed<1'000'000>(at, value);
    if (std::abs(value) >= 0.001)
        return writeFixed<100'000'000>(at, value);
    return std::to_chars(at, at + longestNumber, value, std::chars_format::scientific, 5).ptr;
}

class CsvWriter : public FrameWriter {
public:
    CsvWriter(AtomicFile& file, double fps) : _file(file), _fps(fps) {}

    void add(std::int64_t number, const Frame& frame) override {
        if (frame.cast != _cast)
            labelCast(frame.cast);
        std::array<char, 6 * longestNumber> cells{};
        char* const start = cells.data();
        const std::string moment =
            std::to_string(number) + ',' +
            std::string(start, writeFixed<1'000'000>(start, static_cast<double>(number) / _fps)) + ',';

        for (const Pose& pose : frame.poses) {
            char* at = start;
            const auto endCell = [&](char* end, char separator = ',') {
                *end = separator;
                at = end + 1;
            };
            endCell(writeFixed<100'000>(at, pose.position.x));
            endCell(writeFixed<100'000>(at, pose.position.y));
            endCell(writeVelocity(at, pose.velocity.x));
            endCell(writeVelocity(at, pose.velocity.y));
            endCell(writeFixed<1000>(at, pose.heading), '\n');
            _block.append(moment).append(_labels[pose.member]).append(start, at - start);
            if (_block.size() >= blockSize)
                flush();
        }
    }

    void finish() override { flush(); }

private:
    void labelCast(const std::shared_ptr<const Cast>& cast) {
        _cast = cast;
        _labels.clear();
        for (std::size_t member = 0; member < cast->size(); ++member)
            _labels.push_back(std::to_string(member + 1) + ',' + cellOf((*cast)[member].name) + ',');
    }

    void flush() {
        _file.write(_block);
        _block.clear();
    }

    AtomicFile& _file;
    double _fps;
    std::shared_ptr<const Cast> _cast;
    std::vector<std::string> _labels; ///< The id and name cells of each member.
    std::string _block = "frame,time,id,name,x,y,vx,vy,heading\n";
};

} // namespace

std::unique_ptr<FrameWriter> makeCsvWriter(AtomicFile& file, const Scene& /*scene*/, double fps) {
    return std::make_unique<CsvWriter>(file, fps);
}

} // namespace throng
