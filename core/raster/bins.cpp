#include "core/raster/bins.h"

#include <numeric>

namespace throng::raster {
namespace {

/// In pixels. Triangles are clipped so far outside the picture, which keeps their edges within 32 bits.
constexpr float guardBand = 2048;

/// In triangles.
constexpr std::size_t leastBatch = 4000;

/// The planes that a corner is beyond. The last four are the picture's sides, which reject but do not clip.
enum Beyond : std::uint32_t {
    Near = 1,
    Ceiling = 2,
    Guard = 4,
    Clipped = 7,
    Left = 8,
    Right = 16,
    Top = 32,
    Bottom = 64
};

struct Corner {
    Vec3 place; ///< In the projection's axes.
    float room; ///< Under the ceiling.
    std::int32_t x = 0;
    std::int32_t y = 0;
    float nearness = 0;
    std::uint32_t beyond = 0;
};

class Projector {
public:
    Projector(const Projection& projection, int sampleShift, std::vector<Triangle>& triangles)
        : _view(projection), _sampleShift(sampleShift), _triangles(triangles) {}

    void add(const Piece& piece, std::uint32_t number) {
        _back = piece.surface.back;
        _piece = number;
        // Models often have two faces in one plane. Rounding would speckle them, so the darker is a hair
        // nearer.
        const Rgba colour = piece.surface.colour;
        _bias = _view.isParallel ? 1 : 1 + 2e-5F * (3 - colour[0] - colour[1] - colour[2]);
        const Vec3 shift = piece.shift - _view.origin;
        const float ceiling = piece.ceiling - piece.shift.y;
        _corners.clear();
        for (const Vec3 position : piece.positions)
            _corners.push_back(cornerAt(_view.turnedIn(position + shift), ceiling - position.y));
        for (_first = 0; _first + 2 < piece.indices.size(); _first += 3) {
            const Corner& a = _corners[piece.indices[_first]];
            const Corner& b = _corners[piece.indices[_first + 1]];
            const Corner& c = _corners[piece.indices[_first + 2]];
            if ((a.beyond & b.beyond & c.beyond & ~Guard) != 0)
                continue;
            if (((a.beyond | b.beyond | c.beyond) & Clipped) != 0)
                addClipped({a, b, c});
            else
                addTriangle(a, b, c, a, b, c);
        }
    }

private:
    float scaleAt(Vec3 place) const { return _view.isParallel ? 1 : place.z; }

    /// A corner that comes of clipping needs `slack`, as it lies on a plane to within rounding.
    Corner cornerAt(Vec3 place, float room, float slack = 1) const {
        Corner corner{place, room};
        corner.beyond = (room < 0) * Ceiling;
        if (!(scaleAt(place) * slack >= Projection::nearest)) {
            corner.beyond |= Near;
            return corner;
        }
        const float inverse = 1 / scaleAt(place);
        const float x = place.x * _view.focal * inverse;
        const float y = place.y * _view.focal * inverse;
        const float across = _view.halfWidth();
        const float high = _view.halfHeight();
        corner.beyond |=
            (x < -across) * Left | (x > across) * Right | (y < -high) * Top | (y > high) * Bottom;
        if (!(std::abs(x) < across + guardBand * slack && std::abs(y) < high + guardBand * slack)) {
            corner.beyond |= Guard;
            return corner;
        }
        // Truncation rounds down only what is positive. It is far quicker than lround.
        const auto snapped = [](float pixels) {
            return static_cast<std::int32_t>((pixels + (2 * guardBand + 0.5F / gridSteps)) * gridSteps) -
                   static_cast<std::int32_t>(2 * guardBand) * gridSteps;
        };
        corner.x = snapped(x + across);
        corner.y = snapped(y + high);
        corner.nearness = _view.isParallel ? -place.z : inverse;
        return corner;
    }

    void addClipped(const std::array<Corner, 3>& whole) {
        _ring.assign(whole.begin(), whole.end());
        if (((whole[0].beyond | whole[1].beyond | whole[2].beyond) & Ceiling) != 0)
            clip([](const Corner& corner) { return corner.room; });
        clip([&](const Corner& corner) { return scaleAt(corner.place) - Projection::nearest; });
        for (const float sign : {-_view.focal, _view.focal}) {
            clip([&](const Corner& corner) {
                return (_view.halfWidth() + guardBand) * scaleAt(corner.place) + sign * corner.place.x;
            });
            clip([&](const Corner& corner) {
                return (_view.halfHeight() + guardBand) * scaleAt(corner.place) + sign * corner.place.y;
            });
        }
        for (Corner& corner : _ring)
            if (corner = cornerAt(corner.place, 0, 1.5F); (corner.beyond & Clipped) != 0)
                return; // it has no finite place
        for (std::size_t i = 2; i < _ring.size(); ++i)
            addTriangle(_ring[0], _ring[i - 1], _ring[i], whole[0], whole[1], whole[2]);
    }

    /// Keeps the part of the ring where a linear function is positive.
    template <class Function>
    void clip(const Function& valueAt) {
        _kept.clear();
        for (std::size_t i = 0; i < _ring.size(); ++i) {
            const Corner& next = _ring[(i + 1) % _ring.size()];
            const bool isIn = valueAt(_ring[i]) >= 0;
            if (isIn)
                _kept.push_back(_ring[i]);
            if (isIn == (valueAt(next) >= 0))
                continue;
            // From the inside outward, so that two triangles cut their shared edge alike.
            const Corner& in = isIn ? _ring[i] : next;
            const Corner& out = isIn ? next : _ring[i];
            _kept.push_back({lerp(in.place, out.place, valueAt(in) / (valueAt(in) - valueAt(out))), 0});
        }
        _ring.swap(_kept);
    }

    bool spansSample(std::int32_t a, std::int32_t b, std::int32_t c) const {
        const std::int32_t half = 1 << (_sampleShift - 1);
        return (std::min({a, b, c}) + half - 1) >> _sampleShift !=
               (std::max({a, b, c}) + half) >> _sampleShift;
    }

    /// The last three corners are those of the triangle before it was clipped.
    void addTriangle(const Corner& a, const Corner& b, const Corner& c, const Corner& wholeA,
                     const Corner& wholeB, const Corner& wholeC) {
        const std::int64_t area =
            std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
        const bool isBack = area > 0;
        if (area == 0 || (isBack && _back == Surface::Back::Unseen) || !spansSample(a.x, b.x, c.x) ||
            !spansSample(a.y, b.y, c.y))
            return;
        const Vec3 normal = cross(wholeB.place - wholeA.place, wholeC.place - wholeA.place);
        const float offset = dot(normal, wholeA.place);
        const float divisor = _view.isParallel ? normal.z : offset;
        if (divisor == 0)
            return;
        // A solid's bottom lies in the floor, and has to win for its section to look filled.
        const float bias = isBack && _back == Surface::Back::Section && !_view.isParallel ? 1.0002F : _bias;
        const float scale = bias / divisor;
        const float step = 1 / (_view.focal * gridSteps);
        const Vec3 start{(static_cast<float>(a.x) - _view.halfWidth() * gridSteps) * step,
                         (static_cast<float>(a.y) - _view.halfHeight() * gridSteps) * step,
                         _view.isParallel ? 0.0F : 1.0F};
        const Corner& second = isBack ? b : c;
        const Corner& third = isBack ? c : b;
        const float least = std::min({a.nearness, b.nearness, c.nearness}) * bias;
        const float most = std::max({a.nearness, b.nearness, c.nearness}) * bias;
        _triangles.push_back({{a.x, second.x, third.x},
                              {a.y, second.y, third.y},
                              (dot(normal, start) - (_view.isParallel ? offset : 0)) * scale,
                              normal.x * step * scale,
                              normal.y * step * scale,
                              least,
                              most,
                              _piece,
                              _first});
    }

    const Projection _view;
    int _sampleShift;
    std::vector<Triangle>& _triangles;
    std::vector<Corner> _corners;
    std::vector<Corner> _ring;
    std::vector<Corner> _kept;
    Surface::Back _back = {};
    float _bias = 1;
    std::uint32_t _piece = 0;
    std::uint32_t _first = 0;
};

} // namespace

void Bins::fill(std::span<const Piece> pieces, const Projection& projection, int sampleShift) {
    _pieces = pieces;
    _projection = projection;
    std::vector<std::pair<float, std::uint32_t>> seen;
    std::size_t triangles = 0;
    for (std::uint32_t i = 0; i < pieces.size(); ++i)
        if (const Piece& piece = pieces[i]; (piece.surface.castsShadow || !projection.isParallel) &&
                                            piece.bounds.low.y + piece.shift.y < piece.ceiling &&
                                            projection.maySee(piece.bounds, piece.shift)) {
            seen.emplace_back(dot(piece.bounds.centre() + piece.shift, projection.ahead), i);
            triangles += piece.indices.size() / 3;
        }
    // The nearest first, so that tiles can pass over what they hide.
    std::ranges::sort(seen);
    _batchCount = std::min(triangles / leastBatch + 1, _batches.size());
    for (Batch& batch : _batches)
        batch.pieces.clear();
    std::size_t before = 0;
    for (const auto& [depth, i] : seen) {
        _batches[before * _batchCount / (triangles + 1)].pieces.push_back(i);
        before += pieces[i].indices.size() / 3;
    }
    forEachTask(_batchCount, [&](std::size_t number) {
        Batch& batch = _batches[number];
        batch.triangles.clear();
        Projector projector(projection, sampleShift, batch.triangles);
        for (const std::uint32_t i : batch.pieces)
            projector.add(pieces[i], i);
        sortIntoTiles(number);
    });
}

void Bins::sortIntoTiles(std::size_t number) {
    Batch& batch = _batches[number];
    const int across = columns();
    const int rows = tileCount() / across;
    const auto forEachTileOf = [&](const Triangle& triangle, const auto& visit) {
        const auto range = [](const std::array<std::int32_t, 3>& at, int count) {
            return std::pair(std::max(std::min({at[0], at[1], at[2]}) >> (gridShift + tileShift), 0),
                             std::min(std::max({at[0], at[1], at[2]}) >> (gridShift + tileShift), count - 1));
        };
        const auto [left, right] = range(triangle.x, across);
        const auto [top, bottom] = range(triangle.y, rows);
        for (int row = top; row <= bottom; ++row)
            for (int column = left; column <= right; ++column)
                visit(row * across + column);
    };
    // Each start is counted one place on, and filling moves it into its own.
    batch.starts.assign(tileCount() + 2, 0);
    for (const Triangle& triangle : batch.triangles)
        forEachTileOf(triangle, [&](int tile) { ++batch.starts[tile + 2]; });
    std::partial_sum(batch.starts.begin(), batch.starts.end(), batch.starts.begin());
    batch.ids.resize(batch.starts.back());
    auto id = static_cast<Id>(number << batchShift);
    for (const Triangle& triangle : batch.triangles) {
        forEachTileOf(triangle, [&](int tile) { batch.ids[batch.starts[tile + 1]++] = id; });
        ++id;
    }
}

} // namespace throng::raster
