#include "core/formats/spatial/structure.h"

#include "core/formats/palette.h"
#include "core/render/links.h"
#include "geometry/boolean.h"

namespace throng::spatial {
namespace {

using Shapes = std::vector<Polygon>;

constexpr double groundThickness = 0.1;
constexpr double slabThickness = 0.2;
constexpr double railHeight = 1;
constexpr double railWidth = 0.04;
constexpr double postSpacing = 1.2;
constexpr double mostPosts = 200; ///< Along one side.
constexpr double carHeight = 2.2;

/// The rails of a railing, by their tops.
constexpr std::array railTops{railHeight / 2, railHeight};

void append(std::vector<Prism>& prisms, std::vector<Prism> more) {
    std::ranges::move(more, std::back_inserter(prisms));
}

Polygon railAlong(const Segment& side) {
    return bandBeside(side, -railWidth / 2, railWidth / 2);
}

/// Thinner than a rail, so that their sides do not lie in one plane.
Polygon postAt(Vec2 place, double width = 0.6 * railWidth) {
    return rectangle(boxAround(place, width / 2));
}

int postsAlong(double metres) {
    return static_cast<int>(std::clamp(std::ceil(metres / postSpacing), 1.0, mostPosts));
}

/// A dais or a platform reaches down to the level that it stands on.
double thicknessOf(const Storey& storey, const Building& building) {
    if (building.storeys().size() == 1)
        return groundThickness;
    double thickness = slabThickness;
    for (const Storey& lower : building.storeys())
        if (const double gap = storey.elevation - lower.elevation;
            gap < headroom && storey.area && lower.relief.isFlat() &&
            (!lower.area ||
             throng::boundsOf(lower.area->outline).overlaps(throng::boundsOf(storey.area->outline))))
            thickness = std::max(thickness, gap);
    return thickness;
}

/// Round the wells, wherever there is floor beside one and no way leads in.
std::vector<Prism> guardsOf(const Polygon& outline, const Terrain& terrain, const Building& building) {
    const PatchIndex level = building.patchOf(terrain.storey().id);
    Shapes gaps;
    for (const std::size_t seam : building.seamsOf(level))
        gaps.push_back(bandBeside(building.seams()[seam].span, -2 * sill, 2 * sill));
    for (const Shaft& shaft : building.shafts())
        if (shaft.stopAt(level) >= 0)
            gaps.push_back(bandBeside(shaft.door, -2 * sill, 2 * sill));
    Shapes rails;
    Shapes posts;
    // Just outside the well, clear of the link's own railings.
    for (const Polygon& well : merged(terrain.storey().wells))
        forEachSide(well, [&](const Segment& side) {
            const Vec2 out = normalOf(side) * -railWidth;
            rails.push_back(railAlong(extended({side.from + out, side.to + out}, railWidth)));
            for (int post = 0, count = postsAlong(length(side)); post < count && length(side) > 0.2; ++post)
                posts.push_back(postAt(lerp(side.from, side.to, 1.0 * post / count) + out));
        });
    const auto onFloor = [&](const Shapes& shapes) { return subtracted(clipped(shapes, outline), gaps); };
    std::vector<Prism> prisms = terrain.stood(onFloor(posts), railHeight - railWidth);
    for (const double top : railTops)
        append(prisms, terrain.draped(onFloor(rails), top - railWidth, top));
    return prisms;
}

/// Between these heights above a line that rises from one spot to another.
Prism railBetween(const SpotHeight& from, const SpotHeight& to, double bottom, double top) {
    const Vec2 way = to.position - from.position;
    return {{railAlong({from.position, to.position})},
            from.height + bottom,
            from.height + top,
            way * ((to.height - from.height) / lengthSquared(way)),
            from.position};
}

std::array<SpotHeight, 2> endsOf(const Rung& rung, double foot) {
    return {{{rung.edge.from, rung.fromZ - foot}, {rung.edge.to, rung.toZ - foot}}};
}

std::vector<Prism> stepsOf(const LinkShape& shape, std::span<const Rung> risers) {
    std::vector<Prism> steps;
    for (std::size_t i = 0; i < risers.size(); ++i) {
        const double end = i + 1 < risers.size() ? risers[i + 1].along
                           : shape.rise() > 0    ? shape.length()
                                                 : 0;
        const auto [from, to] = std::minmax(risers[i].along, end);
        const double below = static_cast<double>(i) * shape.riser();
        steps.push_back({{shape.outline(from, to)}, below - groundThickness, below + shape.riser()});
    }
    return steps;
}

/// Two triangles for each stretch, which may be warped.
std::vector<Prism> inclineOf(const LinkShape& shape, double foot) {
    constexpr double proud = 0.005; // of a floor that it lies on
    std::vector<Prism> prisms;
    const auto add = [&](const SpotHeight& a, const SpotHeight& b, const SpotHeight& c) {
        const Vec2 one = b.position - a.position;
        const Vec2 other = c.position - a.position;
        if (std::abs(cross(one, other)) > 1e-6)
            prisms.push_back(
                {{{{a.position, b.position, c.position}}},
                 a.height - groundThickness,
                 a.height + proud,
                 leftOf(one * (c.height - a.height) - other * (b.height - a.height)) / cross(one, other),
                 a.position});
    };
    for (std::size_t i = 1; i < shape.rungs().size(); ++i) {
        const auto before = endsOf(shape.rungs()[i - 1], foot);
        const auto after = endsOf(shape.rungs()[i], foot);
        add(before[0], before[1], after[1]);
        add(before[0], after[1], after[0]);
    }
    return prisms;
}

/// Posts and rails along a line.
void addRailing(std::vector<Prism>& prisms, std::span<const SpotHeight> line) {
    Vec2 lastPost{infinity, infinity};
    const auto addPost = [&](Vec2 place, double height) {
        prisms.push_back({{postAt(place)}, height, height + railHeight - railWidth / 2});
        lastPost = place;
    };
    for (std::size_t i = 1; i < line.size(); ++i) {
        const SpotHeight& from = line[i - 1];
        const SpotHeight& to = line[i];
        for (const double top : railTops)
            prisms.push_back(railBetween(from, to, top - railWidth, top));
        for (int post = 0, count = postsAlong(distance(from.position, to.position)); post < count; ++post)
            if (const double share = 1.0 * post / count;
                post > 0 || distance(from.position, lastPost) > postSpacing / 2)
                addPost(lerp(from.position, to.position, share), std::lerp(from.height, to.height, share));
    }
    addPost(line.back().position, line.back().height);
}

/// A belt has solid sides.
std::vector<Prism> railingsOf(const Linkway& link, double foot) {
    std::vector<Prism> prisms;
    for (const std::size_t side : {0, 1}) {
        std::vector<SpotHeight> line;
        for (const Rung& rung : link.shape.rungs())
            if (const SpotHeight spot = endsOf(rung, foot).at(side);
                line.empty() || distance(line.back().position, spot.position) > railWidth / 4)
                line.push_back(spot);
        if (link.speed == 0)
            addRailing(prisms, line);
        for (std::size_t i = 1; i < line.size() && link.speed > 0; ++i)
            prisms.push_back(railBetween(line[i - 1], line[i], -slabThickness + 0.01, railHeight));
    }
    return prisms;
}

/// Its walls are low, so that the passengers can be seen.
std::vector<Prism> carOf(const Shaft& shaft) {
    Ring border = shaft.outline.outline;
    border.push_back(border.front());
    const Shapes car = subtracted({&shaft.outline, 1}, wallPieces(border, railWidth / 2));
    const Shapes walls = subtracted(subtracted(car, subtracted(car, wallPieces(border, 2 * railWidth))),
                                    Shapes{bandBeside(shaft.door, -2 * sill, 2 * sill)});
    return {{car, -groundThickness, 0}, {walls, 0, railHeight + 0.1}, {walls, carHeight - 0.1, carHeight}};
}

} // namespace

std::vector<Prop> propsOfSlab(const std::string& name, std::optional<Colour> colour, const Polygon& outline,
                              const Terrain& terrain, const Building& building) {
    const Storey& storey = terrain.storey();
    const Shapes floor = storey.wells.empty() ? Shapes{outline} : subtracted({&outline, 1}, storey.wells);
    std::vector<Prop> props{{name, colour.value_or(palette::floor),
                             terrain.laid(floor, -thicknessOf(storey, building), 0), storey.elevation}};
    if (!storey.wells.empty())
        props.push_back(
            {name + " railings", palette::railing, guardsOf(outline, terrain, building), storey.elevation});
    return props;
}

std::vector<Prop> propsOfLink(const Linkway& link, std::optional<Colour> colour) {
    const double foot = std::min(link.shape.rungs().front().z(), link.shape.rungs().back().z());
    const std::vector<Rung> risers = risersOf(link.shape);
    return {{link.name, colour.value_or(link.speed > 0 ? palette::railing : palette::stair),
             risers.empty() ? inclineOf(link.shape, foot) : stepsOf(link.shape, risers), foot},
            {link.name + " railings", link.speed > 0 ? palette::metal : palette::railing,
             railingsOf(link, foot), foot}};
}

std::vector<Prop> propsOfLift(const Shaft& shaft, std::optional<Colour> colour) {
    const double foot = shaft.stops.front().z;
    const double head = shaft.stops.back().z - foot + carHeight + 0.1;
    Shapes posts;
    for (const Vec2 corner : shaft.outline.outline)
        posts.push_back(postAt(corner, 3.5 * railWidth));
    std::vector<Prop> props{
        {shaft.name + " shaft",
         palette::railing,
         {{posts, -slabThickness, head},
          {{shaft.outline}, -slabThickness - groundThickness, -slabThickness},
          {{shaft.outline}, head, head + groundThickness}},
         foot},
        {shaft.name + " car", colour.value_or(palette::metal), carOf(shaft), foot, Ride{shaft.id}}};
    const auto addDoor = [&](const std::string& name, double depth, double elevation, bool isLanding) {
        const Vec2 middle = middleOf(shaft.door);
        for (const Vec2 post : {shaft.door.from, shaft.door.to}) {
            const Segment leaf = post == shaft.door.from ? Segment{post, middle} : Segment{middle, post};
            props.push_back({name,
                             palette::door,
                             {{{bandBeside(leaf, depth, depth + railWidth / 2)}, 0, headroom}},
                             elevation,
                             Ride{shaft.id, post - middle, isLanding}});
        }
    };
    addDoor(shaft.name + " car door", -railWidth / 4, foot, false);
    for (const Shaft::Stop& stop : shaft.stops)
        addDoor(shaft.name + " landing door", -railWidth * 7 / 8, stop.z, true);
    return props;
}

} // namespace throng::spatial
