#include "core/formats/import/svg_outline.h"

#include <QPaintEngine>
#include <QSvgRenderer>

#include <charconv>
#include <cmath>
#include <map>
#include <span>

namespace throng {
namespace {

/// Qt cuts a path off after 32,767 points, and an arc may take a dozen.
constexpr int mostSegments = 2000;

/// A part of a path. One that `continues` starts where the one before it ended.
struct Piece {
    const SvgElement* element;
    QByteArray data = {};
    bool continues = false;
};

/// Spells path data afresh in absolute coordinates, and in pieces that Qt reads whole. Qt would also drop a
/// damaged path, and skip an arc of no radius, which is a line.
class PathRespeller {
public:
    PathRespeller(const SvgElement& element, std::vector<Piece>& pieces) : _pieces(pieces) {
        _pieces.push_back({&element});
    }

    /// Returns whether all of it was sound.
    bool read(std::string_view data) {
        _rest = data;
        skipSeparators();
        for (char command = 0; !_rest.empty(); skipSeparators()) {
            if (numbersOf(_rest.front())) {
                command = _rest.front();
                _rest.remove_prefix(1);
            } else if (command == 0 || upper(command) == 'Z') {
                return false;
            } else if (upper(command) == 'M') {
                command = command == 'M' ? 'L' : 'l';
            }
            if (!readSegment(command))
                return false;
        }
        return true;
    }

private:
    static char upper(char letter) { return static_cast<char>(letter & ~0x20); }

    /// A letter for each number that the command takes: a coordinate, a flag, or another number.
    static std::optional<std::string_view> numbersOf(char command) {
        static const std::map<char, std::string_view> forms{
            {'M', "xy"},   {'L', "xy"},   {'T', "xy"},     {'H', "x"},       {'V', "y"},
            {'S', "xyxy"}, {'Q', "xyxy"}, {'C', "xyxyxy"}, {'A', "nnnffxy"}, {'Z', ""}};
        const auto found = forms.find(upper(command));
        return found == forms.end() ? std::nullopt : std::optional(found->second);
    }

    void skipSeparators() {
        _rest.remove_prefix(std::min(_rest.find_first_not_of(" \t\r\n,"), _rest.size()));
    }

    std::optional<double> number(bool isFlag) {
        skipSeparators();
        _rest.remove_prefix(_rest.starts_with('+') ? 1 : 0);
        const std::string_view text = _rest.substr(0, isFlag ? 1 : _rest.npos);
        double value = 0;
        const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
        _rest.remove_prefix(result.ptr - text.data());
        return result.ec == std::errc() && std::isfinite(value) ? std::optional(value) : std::nullopt;
    }

    bool readSegment(char command) {
        char name = upper(command);
        const QPointF origin = name == command ? QPointF() : _at;
        QPointF end = name == 'Z' ? _start : _at;
        QList<double> numbers;
        const std::string_view form = numbersOf(command).value_or("");
        for (const char kind : form) {
            const std::optional<double> value = number(kind == 'f');
            if (!value)
                return false;
            numbers.append(*value + (kind == 'x' ? origin.x() : kind == 'y' ? origin.y() : 0));
            end = {kind == 'x' ? numbers.back() : end.x(), kind == 'y' ? numbers.back() : end.y()};
        }
        if (name == 'H' || name == 'V' || name == 'Z' ||
            (name == 'A' && (numbers[0] == 0 || numbers[1] == 0 || end == _at))) {
            name = 'L';
            numbers = {end.x(), end.y()};
        }
        // A smooth curve needs the segment before it.
        if (++_segments > (name == 'S' || name == 'T' ? 4 * mostSegments : mostSegments)) {
            _pieces.push_back({_pieces.back().element, {}, name != 'M' && _last != 'M' && _last != 'Z'});
            _segments = 0;
            write('M', {_at.x(), _at.y()});
        } else if (_last == 'Z' && name != 'M') {
            write('M', {_at.x(), _at.y()});
        }
        write(name, numbers);
        _at = end;
        _start = name == 'M' ? end : _start;
        _last = upper(command);
        return true;
    }

    void write(char name, const QList<double>& numbers) {
        QByteArray& data = _pieces.back().data;
        data += name;
        for (const double number : numbers)
            data += QByteArray::number(number, 'g', 15) + ' ';
    }

    std::vector<Piece>& _pieces;
    std::string_view _rest;
    QPointF _at;
    QPointF _start;
    char _last = 0;
    int _segments = 0;
};

/// Keeps what Qt SVG draws as curves instead of pixels. Each piece is stroked in the colour whose number is
/// its index.
class Tracer : public QPaintDevice, private QPaintEngine {
public:
    Tracer(std::span<const Piece> pieces, SvgPaths& paths)
        : QPaintEngine(AllFeatures), _pieces(pieces), _paths(paths) {}

    QPaintEngine* paintEngine() const override { return const_cast<Tracer*>(this); }

private:
    int metric(PaintDeviceMetric which) const override {
        if (which == PdmDevicePixelRatioScaled)
            return static_cast<int>(devicePixelRatioFScale());
        return which == PdmDpiX || which == PdmDpiY ? 96 : 1;
    }

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}

    void drawPath(const QPainterPath& path) override {
        const std::size_t index = painter()->pen().color().rgb() & RGB_MASK;
        if (painter()->pen().style() == Qt::NoPen || index >= _pieces.size())
            return;
        QPainterPath& whole = _paths.byElement[_pieces[index].element];
        if (_pieces[index].continues)
            whole.connectPath(path);
        else
            whole.addPath(path);
    }

    std::span<const Piece> _pieces;
    SvgPaths& _paths;
};

/// Returns how many are damaged.
std::size_t collect(const SvgElement& element, std::vector<Piece>& pieces) {
    std::size_t damaged = 0;
    if (element.isText())
        return 0;
    const QString data = element.name == "path" ? element["d"]
                         : element["points"].isEmpty()
                             ? QString()
                             : 'M' + element["points"] + (element.name == "polygon" ? "Z" : "");
    if (!data.isEmpty() && !PathRespeller(element, pieces).read(data.toStdString()))
        ++damaged;
    for (const SvgElement& child : element.children)
        damaged += collect(child, pieces);
    return damaged;
}

} // namespace

SvgPaths pathsIn(const SvgElement& root) {
    std::vector<Piece> pieces;
    SvgPaths paths{{}, collect(root, pieces)};
    QByteArray copy = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1' fill='none'>";
    for (std::size_t i = 0; i < pieces.size(); ++i)
        copy += "<path stroke='#" + QByteArray::number(qulonglong{i}, 16).rightJustified(6, '0') + "' d='" +
                pieces[i].data + "'/>";
    Tracer tracer(pieces, paths);
    QPainter painter(&tracer);
    QSvgRenderer renderer;
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    // Or it would drop a path that it finds large. The copy has only numbers, within our own limits.
    renderer.setOptions(QtSvg::AssumeTrustedSource);
#endif
    renderer.load(copy.append("</svg>"));
    renderer.render(&painter, QRectF(0, 0, 1, 1));
    return paths;
}

} // namespace throng
