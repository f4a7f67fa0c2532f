#include "core/raster/shading.h"

#include "core/raster/shadows.h"
#include "core/raster/tile.h"

#include <optional>

namespace throng::raster {
namespace {

constexpr Rgba horizon{0.80F, 0.84F, 0.88F, 0};
constexpr Rgba zenith{0.30F, 0.50F, 0.82F, 0};
constexpr Rgba skyLight{0.52F, 0.56F, 0.63F, 0};
constexpr Rgba groundLight{0.48F, 0.45F, 0.41F, 0};
constexpr Rgba sunLight{0.70F, 0.65F, 0.56F, 0};
constexpr Rgba section{0.09F, 0.095F, 0.11F, 0};

/// The sky is brighter on this side, which sets walls apart where no sun reaches them.
constexpr Vec3 brightSide{-0.10F, 0, 0.19F};

/// The share of its colour that paving has where it does not face up, so that steps stand out.
constexpr float pavingSides = 0.7F;

constexpr float brightest = 2;
constexpr std::size_t toneCount = 8192;

/// From linear light to sRGB, with a shoulder so that white surfaces keep their shape.
const std::array<std::uint8_t, toneCount + 1> tones = [] {
    constexpr float knee = 0.7F;
    std::array<std::uint8_t, toneCount + 1> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        const float light = brightest * static_cast<float>(i) / toneCount;
        table[i] = srgbOf(light < knee ? light : knee + (1 - knee) * std::tanh((light - knee) / (1 - knee)));
    }
    return table;
}();

std::uint32_t pixelOf(Rgba light) {
    const Int4 tone = truncated(clamped(light, 0, brightest) * (toneCount / brightest) + 0.5F);
    return 0xff000000U | tones[tone[0]] << 16 | tones[tone[1]] << 8 | tones[tone[2]];
}

/// What a surface that faces this way gets with nothing in the way.
struct Exposure {
    Rgba ambient;
    Rgba direct;
};

inline Exposure exposureOf(Vec3 normal) {
    return {mixed(groundLight, skyLight, 0.5F + 0.5F * normal.y) * (1 + dot(normal, brightSide)),
            sunLight * greater(splat(dot(normal, towardSun)), Float4{})};
}

class Shader {
public:
    Shader(const Bins& bins, const Lighting& lighting)
        : _bins(bins), _view(bins.projection()), _lighting(lighting), _depths(lighting.depths),
          _texelsPerPixel(1 / static_cast<float>(1 << _depths.shift)), _start(_depths.start()) {}

    /// Of two by two pixels that show the sky or one triangle without a texture, which need shading only
    /// once.
    std::optional<Rgba> evenColourOf(const std::array<const Tile::Cell*, 4>& cells, int column, int row) {
        const Bins::Id id = cells[0]->ids[0];
        if (!all((cells[0]->ids == id) & (cells[1]->ids == id) & (cells[2]->ids == id) &
                 (cells[3]->ids == id)) ||
            (id != Bins::none && known(id).facet.isTextured()))
            return {};
        return shade(id, static_cast<float>(column + 1), static_cast<float>(row + 1),
                     sum(cells[0]->nearness + cells[3]->nearness) / 8);
    }

    Rgba colourOf(const Tile::Cell& cell, int column, int row) {
        const auto x = static_cast<float>(column);
        const auto y = static_cast<float>(row);
        if (all(cell.ids == cell.ids[0]))
            return shade(cell.ids[0], x + 0.5F, y + 0.5F, sum(cell.nearness) / 4);
        // Each triangle is shaded once, at a sample that it covers. Those of one smooth piece share that.
        const auto pieceOf = [&](int lane) {
            return cell.ids[lane] == Bins::none ? -1 : static_cast<std::int32_t>(_bins[cell.ids[lane]].piece);
        };
        const Int4 pieces{pieceOf(0), pieceOf(1), pieceOf(2), pieceOf(3)};
        Rgba total{};
        Int4 isLeft = ~Int4{};
        for (int lane = 0; lane < 4; ++lane) {
            if (isLeft[lane] == 0)
                continue;
            const Bins::Id id = cell.ids[lane];
            const bool isSmooth = id != Bins::none && !known(id).facet.isFlat();
            const Int4 same = isLeft & (isSmooth ? pieces == pieces[lane] : cell.ids == id);
            isLeft &= ~same;
            total += shade(id, x + static_cast<float>(smoothPattern.x[lane]) / gridSteps,
                           y + static_cast<float>(smoothPattern.y[lane]) / gridSteps, cell.nearness[lane]) *
                     sum(onlyWhere(same, splat(0.25F)));
        }
        return total;
    }

private:
    struct Known {
        Bins::Id id = Bins::none;
        Facet facet;
        Exposure exposure; ///< If it is flat.
        float slopeX = 0;  ///< Of the nearness, for each texel.
        float slopeY = 0;
    };

    const Known& known(Bins::Id id) {
        Known& entry = _known[static_cast<std::size_t>(id) % _known.size()];
        if (entry.id != id) {
            const Triangle& triangle = _bins[id];
            const float side = gridSteps / _texelsPerPixel;
            entry = Known{id, _bins.facetOf(triangle), Exposure{}, triangle.slopeX * side,
                          triangle.slopeY * side};
            if (entry.facet.isFlat())
                entry.exposure = exposureOf(entry.facet.faceNormal());
        }
        return entry;
    }

    Rgba shade(Bins::Id id, float x, float y, float nearness) {
        if (id == Bins::none) {
            const Vec3 way = _view.turnedOut(_view.pointAt(x, y));
            const float rise = std::max(way.y / length(way), 0.0F);
            return mixed(horizon, zenith, rise / (rise + 0.45F) * 1.45F);
        }
        const Known& triangle = known(id);
        const Facet& facet = triangle.facet;
        const Surface& surface = facet.surface();
        if (facet.isBack() && surface.back == Surface::Back::Section)
            return section;
        Rgba colour = surface.colour;
        Exposure exposure = triangle.exposure;
        if (!facet.isFlat() || facet.isTextured()) {
            const Vec3 point = _view.pointAt(x, y);
            const Facet::Spot spot = facet.spotAt(point);
            colour = facet.colourAt(point, spot);
            if (!facet.isFlat())
                exposure = exposureOf(facet.normalAt(spot));
        }
        if (surface.isPaved)
            colour *= facet.faceNormal().y > 0.7F ? pavingAt(x, y, nearness) : pavingSides;
        const auto [openness, sunlight] = lightAt(triangle, x, y, nearness);
        const Rgba lit =
            colour * (exposure.ambient * openness + exposure.direct * (sunlight * (0.4F + 0.6F * openness))) +
            surface.glow;
        const float clearness = nearness * _lighting.hazeStart;
        return clearness < 1 ? mixed(lit, horizon, (1 - clearness) * (1 - clearness)) : lit;
    }

    /// It fades where a square is smaller than a pixel.
    float pavingAt(float x, float y, float nearness) const {
        constexpr float contrast = 0.025F;
        const Vec3 way = _view.turnedOut(_view.pointAt(x, y));
        const Float4 place = Float4{_view.origin.x, _view.origin.z} + Float4{way.x, way.z} / nearness;
        const Float4 pairs = place * 0.5F + 0.25F;
        const Float4 part = pairs - floatsOf(truncated(pairs));
        const Float4 off = greater(part, -part) - 0.5F;
        const float pixels = _view.focal * nearness * std::min(std::abs(way.y) + 0.05F, 1.0F);
        const Float4 wave = clamped((greater(off, -off) - 0.25F) * (3 * pixels), -1, 1);
        return 0.9F + contrast * wave[0] * wave[1];
    }

    /// From those of the four nearest texels that lie on the same surface.
    std::pair<float, float> lightAt(const Known& triangle, float x, float y, float nearness) const {
        const float across = (x - _start) * _texelsPerPixel + 1;
        const float down = (y - _start) * _texelsPerPixel + 1;
        const auto column = static_cast<int>(across);
        const auto row = static_cast<int>(down);
        const Float4 dx = Float4{0, 1, 0, 1} - (across - static_cast<float>(column));
        const Float4 dy = Float4{0, 0, 1, 1} - (down - static_cast<float>(row));
        const int first = _depths.indexOf(column - 1, row - 1);
        const int below = first + _depths.stride();
        const auto fourOf = [&](const std::vector<float>& values) {
            return Float4{values[first], values[first + 1], values[below], values[below + 1]};
        };
        const Float4 weights =
            (1.01F + dx * Float4{1, -1, 1, -1}) * (1.01F + dy * Float4{1, 1, -1, -1}) *
            likenessOf(fourOf(_depths.nearness), nearness + dx * triangle.slopeX + dy * triangle.slopeY,
                       splat(nearness));
        // What is too thin for the map, or see-through, gets a middling light.
        constexpr float doubt = 1e-5F;
        const float scale = 1 / (sum(weights) + doubt);
        return {(sum(weights * fourOf(_lighting.openness)) + 0.85F * doubt) * scale,
                (sum(weights * fourOf(_lighting.sunlight)) + 0.5F * doubt) * scale};
    }

    const Bins& _bins;
    const Projection _view;
    const Lighting& _lighting;
    const DepthMap& _depths;
    float _texelsPerPixel;
    float _start;
    std::array<Known, 64> _known;
};

} // namespace

void paintTile(const Bins& bins, int number, const Lighting& lighting, int shrink, std::uint32_t* pixels) {
    const Tile tile(bins, number, smoothPattern);
    Shader shader(bins, lighting);
    const int width = std::min(tileSide, bins.projection().width - tile.left());
    const int height = std::min(tileSide, bins.projection().height - tile.top());

    const std::size_t stride = bins.projection().width / shrink;
    for (int y = 0; y < height; y += 2) {
        std::uint32_t* row = pixels + (tile.top() + y) / shrink * stride + tile.left() / shrink;
        for (int x = 0; x < width; x += 2) {
            const std::array cells{&tile.at(x, y), &tile.at(x + 1, y), &tile.at(x, y + 1),
                                   &tile.at(x + 1, y + 1)};
            const auto colourOf = [&](int i) {
                return shader.colourOf(*cells[i], tile.left() + x + i % 2, tile.top() + y + i / 2);
            };
            const std::optional<Rgba> even = shader.evenColourOf(cells, tile.left() + x, tile.top() + y);
            if (shrink == 2) {
                row[x / 2] =
                    pixelOf(even ? *even : (colourOf(0) + colourOf(1) + colourOf(2) + colourOf(3)) / 4);
                continue;
            }
            const std::uint32_t pixel = even ? pixelOf(*even) : 0;
            for (int i = 0; i < 4; ++i)
                if (x + i % 2 < width && y + i / 2 < height)
                    row[i / 2 * stride + x + i % 2] = even ? pixel : pixelOf(colourOf(i));
        }
    }
}

} // namespace throng::raster
