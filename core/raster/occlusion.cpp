#include "core/raster/occlusion.h"

#include <optional>

namespace throng::raster {
namespace {

/// In metres: how far off a surface still counts.
constexpr float occlusionReach = 1.2F;

/// Of the sine of its elevation. Lower surfaces do not count, or the facets of a body would shade each other.
constexpr float leastRise = 0.12F;

constexpr float occlusionStrength = 4.6F;
constexpr float leastOpenness = 0.3F;

/// In metres. Ground that is further above or below a contact gets no shade from it.
constexpr float contactDepth = 0.2F;

/// A contact in the projection's axes, and the texels that it may reach.
struct SeenContact {
    Contact contact;
    int left;
    int right;
    int top;
    int bottom;
};

std::optional<SeenContact> seenIn(const DepthMap& depths, Contact contact) {
    const Projection& view = depths.projection;
    contact.place = view.turnedIn(contact.place - view.origin);
    if (contact.darkness <= 0 || contact.radius * depths.focal() < contact.place.z ||
        contact.place.z < -contact.radius)
        return {};
    Bounds box;
    for (const float x : {-contact.radius, contact.radius})
        for (const float y : {-contactDepth, contactDepth})
            for (const float z : {-contact.radius, contact.radius}) {
                const Vec3 corner = contact.place + view.turnedIn({x, y, z});
                box.add(corner * (depths.focal() / std::max(corner.z, Projection::nearest)));
            }
    const auto texel = [](float fromMiddle, int count) {
        return static_cast<int>(
            std::clamp(fromMiddle + static_cast<float>(count) / 2, 0.0F, static_cast<float>(count)));
    };
    return SeenContact{contact, texel(box.low.x, depths.width), texel(box.high.x + 1, depths.width),
                       texel(box.low.y, depths.height), texel(box.high.y + 1, depths.height)};
}

} // namespace

void findOpenness(const DepthMap& depths, int foursOfTaps, std::vector<float>& openness) {
    const std::vector<Taps> taps = spiralTaps(foursOfTaps, 16, 1.5F);
    const float focal = depths.focal();
    const auto width = static_cast<float>(depths.width);
    const auto height = static_cast<float>(depths.height);
    const Vec3 corner = depths.projection.pointAt(depths.start(), depths.start());
    depths.fill(openness, [&](int x, int y, int index) {
        const float radius = std::min(occlusionReach * focal * depths.nearness[index], width / 6);
        if (radius < 1)
            return 1.0F;
        const Vec3 place = depths.placeAt(x, y);
        const Vec3 normal = depths.planes[index].normal;
        Float4 shut{};
        for (const Taps& four :
             std::span(taps).subspan(std::size_t{1} * (y % 4 * 4 + x % 4) * foursOfTaps, foursOfTaps)) {
            const Int4 columns =
                truncated(clamped(static_cast<float>(x) + 0.5F + four.x * radius, 0, width - 1));
            const Int4 rows =
                truncated(clamped(static_cast<float>(y) + 0.5F + four.y * radius, 0, height - 1));
            const Float4 z = 1 / greater(gathered(&depths.nearness[depths.indexOf(0, 0)],
                                                  rows * depths.stride() + columns),
                                         splat(1e-7F));
            const Float4 dx = (corner.x + floatsOf(columns) * (1 / focal)) * z - place.x;
            const Float4 dy = (corner.y + floatsOf(rows) * (1 / focal)) * z - place.y;
            const Float4 dz = z - place.z;
            const Float4 squared = dx * dx + dy * dy + dz * dz + 1e-4F;
            const Float4 gap{std::sqrt(squared[0]), std::sqrt(squared[1]), std::sqrt(squared[2]),
                             std::sqrt(squared[3])};
            const Float4 rise = (dx * normal.x + dy * normal.y + dz * normal.z) / gap;
            shut += greater(rise - leastRise, Float4{}) *
                    greater(1 - squared * (1 / (occlusionReach * occlusionReach)), Float4{});
        }
        const float share = occlusionStrength * sum(shut) / static_cast<float>(4 * foursOfTaps);
        return leastOpenness + (1 - leastOpenness) / (1 + share + share * share);
    });
}

void shadeContacts(const DepthMap& depths, std::span<const Contact> contacts, std::vector<float>& openness) {
    std::vector<SeenContact> seen;
    for (const Contact& contact : contacts)
        if (const auto one = seenIn(depths, contact))
            seen.push_back(*one);
    const Vec3 up = depths.projection.turnedIn(animation::upward);
    depths.forEachRow([&](int y) {
        for (const auto& [contact, left, right, top, bottom] : seen) {
            if (y < top || y >= bottom)
                continue;
            for (int x = left, i = depths.indexOf(left, y); x < right; ++x, ++i) {
                if (std::abs(1 - contact.place.z * depths.nearness[i]) >
                    2 * contact.radius * depths.nearness[i])
                    continue;
                const Vec3 offset = depths.placeAt(x, y) - contact.place;
                const float rise = dot(offset, up) / contactDepth;
                const float near = 1 - dot(offset, offset) / (contact.radius * contact.radius) - rise * rise;
                if (near > 0)
                    openness[i] *=
                        1 - contact.darkness * near * near * std::max(dot(depths.planes[i].normal, up), 0.0F);
            }
        }
    });
}

} // namespace throng::raster
