#include "core/formats/picture/drawing.h"

#include "core/formats/goal_ground.h"
#include "core/formats/palette.h"
#include "core/formats/pose_words.h"
#include "core/scene/actor_parts.h"
#include "core/scene/shapes.h"
#include "geometry/boolean.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>

namespace throng::picture {
namespace {

constexpr Colour outside = 0xe4e3df;
constexpr Colour wall = 0x454b56;

constexpr std::size_t mostNames = 60;

/// In pixels: no body is drawn smaller than the first, and below the second there is no room for its facing.
constexpr double leastRadius = 1;
constexpr double leastFacingRadius = 3;

Colour colourOf(const Actor& actor, const Goal& goal) {
    return actor.colour.value_or(goal.exit ? palette::exit : palette::goal);
}

std::optional<Colour> colourOf(Activity activity) {
    switch (activity) {
    case Activity::Chasing:
        return 0x2b1a12;
    case Activity::Chased:
        return 0xe69f00;
    case Activity::Injured:
        return 0xc81e3c;
    case Activity::Dead:
        return 0xb4b7bd;
    default:
        return std::nullopt;
    }
}

void drawRegion(Sheet& sheet, const Polygon& region, Colour colour, bool dashed, std::string_view name) {
    const std::vector<Ring> rings = ringsOf({&region, 1});
    sheet.shape(rings, {.fill = colour, .opacity = 0.16}, name);
    sheet.shape(rings, {.ink = colour, .dashed = dashed}, {});
}

void drawGoal(Sheet& sheet, const Actor& actor, const Goal& goal) {
    const Colour colour = colourOf(actor, goal);
    drawRegion(sheet, groundOf(goal), colour, false, actor.name);
    if (goal.queue.size() > 1)
        sheet.line(goal.queue, {.ink = colour, .width = 1.5, .dashed = true}, actor.name);
    if (!goal.queue.empty())
        sheet.disc(goal.queue.front(), 0.08, {.fill = colour});
    for (const Place& place : goal.places)
        if (goal.seats)
            sheet.shape(std::array{rectangle(boxAround(place.position, 0.18)).outline}, {.ink = colour}, {});
        else
            sheet.disc(place.position, 0.15, {.ink = colour});
}

/// About how wide the words are, in points.
double widthOf(std::string_view words) {
    return 0.6 * Sheet::letterHeight * static_cast<double>(words.size());
}

/// The longest of 1, 2, 5, 10 and so on that is no longer than this.
double roundLength(double most) {
    const double power = std::pow(10, std::floor(std::log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

} // namespace

Box groundToShow(const Scene& scene, Box more) {
    more.add(extentOf(scene));
    if (more.empty())
        return boxAround({}, 5);
    const double span = std::max(more.size().x, more.size().y);
    return more.grown(0.025 * span + (areaIn(scene) != nullptr ? 0 : 1));
}

void drawFloor(Sheet& sheet, const Scene& scene) {
    sheet.beginLayer("floor");
    if (const Polygon* area = areaIn(scene)) {
        sheet.shape(std::array{rectangle(sheet.view.ground()).outline}, {.fill = outside}, {});
        sheet.shape(ringsOf(merged({area, 1})), {Sheet::paper, wall}, {});
    }
    for (const Actor& actor : scene.actors)
        if (const auto* underlay = actor.as<Underlay>())
            for (std::vector<Vec2> line : underlay->lines) {
                for (Vec2& point : line)
                    point += underlay->position;
                sheet.line(line, {.ink = wall, .width = 0.6, .opacity = underlay->opacity}, {});
            }
    sheet.beginLayer("goals");
    for (const Actor& actor : scene.actors)
        if (const auto* goal = actor.as<Goal>())
            drawGoal(sheet, actor, *goal);
        else if (const auto* source = actor.as<Source>())
            drawRegion(sheet, source->region, actor.colour.value_or(palette::person), true, actor.name);
}

void drawWalls(Sheet& sheet, const Scene& scene) {
    sheet.beginLayer("obstacles");
    for (const Actor& actor : scene.actors)
        if (const auto* obstacle = actor.as<Obstacle>(); obstacle && isInLayout(actor, scene.settings)) {
            const Colour usual = std::holds_alternative<Wall>(obstacle->shape) ? wall : palette::obstacle;
            sheet.shape(ringsOf(merged(piecesOf(*obstacle))), {actor.colour.value_or(usual), wall, 0.7},
                        actor.name);
        }
}

void drawDoors(Sheet& sheet, const Scene& scene, std::span<const ActorId> shut) {
    sheet.beginLayer("doors");
    for (const Actor& actor : scene.actors)
        if (const auto* door = actor.as<Door>()) {
            const Colour colour = actor.colour.value_or(palette::door);
            if (std::ranges::count(shut, actor.id) > 0)
                sheet.shape(ringsOf(piecesOf(*door)), {colour, colour, 1.5}, actor.name);
            else
                sheet.line(std::array{door->span.from, door->span.to}, {.ink = colour, .dashed = true},
                           actor.name);
        }
}

void drawNames(Sheet& sheet, const Scene& scene) {
    const auto isNamed = [](const Actor& actor) { return actor.as<Goal>() || actor.as<Source>(); };
    if (static_cast<std::size_t>(std::ranges::count_if(scene.actors, isNamed)) > mostNames)
        return;
    sheet.beginLayer("names");
    const View& view = sheet.view;
    const Box page{{}, {1.0 * view.size().width, view.size().height - view.footer()}};
    std::vector<Box> taken;
    for (const Actor& actor : scene.actors) {
        if (!isNamed(actor))
            continue;
        const auto* goal = actor.as<Goal>();
        const Box box = boundsOf((goal ? groundOf(*goal) : *polygonOf(actor)).outline);
        const Vec2 half = Vec2{widthOf(actor.name), 1.2 * Sheet::letterHeight} * view.point() / 2;
        const Vec2 middle = view.toPixel(box.centre());
        const bool fitsWithin = box.size().x * view.pixelsPerMetre() > 2 * half.x &&
                                box.size().y * view.pixelsPerMetre() > 2 * half.y;
        const double clear = fitsWithin ? 0 : box.size().y / 2 * view.pixelsPerMetre() + half.y;
        for (const double lift : {clear, -clear}) {
            const Vec2 centre{std::max(half.x, std::min(middle.x, page.high.x - half.x)), middle.y - lift};
            const Box room{centre - half, centre + half};
            if (page.contains(middle) && page.contains(room.low) && room.high.y <= page.high.y &&
                std::ranges::none_of(taken, [&](const Box& other) { return other.overlaps(room); })) {
                taken.push_back(room);
                // It may lie on a dark obstacle.
                sheet.shape(
                    std::array{rectangle({view.toGround(room.low), view.toGround(room.high)}).outline},
                    {.fill = Sheet::paper, .opacity = 0.6}, {});
                sheet.text(view.toGround(centre), actor.name, Sheet::Align::Centre);
                break;
            }
        }
    }
}

void drawPerson(Sheet& sheet, const Pose& pose, const CastMember& member) {
    const double scale = sheet.view.pixelsPerMetre();
    const double radius = std::max(member.radius, leastRadius / scale);
    const Vec2 ahead = directionAt(toRadians(pose.heading)) * radius;
    const auto at = [&](double forward, double left) {
        return pose.position + rotated({forward, left}, ahead);
    };
    const Colour usual = member.likeness == Likeness::Beast ? palette::beast : palette::person;
    const Style body{colourOf(pose.activity).value_or(member.colour.value_or(usual))};
    const bool isDetailed = radius * scale >= leastFacingRadius;

    if (member.likeness == Likeness::Bird && isDetailed && pose.activity != Activity::Dead) {
        sheet.shape(std::array{Ring{at(1.3, 0), at(-1, 0.95), at(-0.45, 0), at(-1, -0.95)}}, body, {});
        return;
    }
    sheet.disc(pose.position, radius, body);
    if (!isDetailed || member.likeness == Likeness::Ball)
        return;
    if (pose.activity == Activity::Dead) {
        for (const double side : {-0.45, 0.45})
            sheet.line(std::array{at(0.45, side), at(-0.45, -side)},
                       {.ink = Sheet::ink, .width = 0.2 * radius * scale / sheet.view.point()}, {});
        return;
    }
    sheet.shape(std::array{Ring{at(0.85, 0), at(-0.35, 0.55), at(-0.05, 0), at(-0.35, -0.55)}}, {0xffffff},
                {});
    if (member.likeness == Likeness::Beast)
        sheet.shape(std::array{Ring{at(0.85, 0.3), at(1.4, 0.65), at(0.6, 0.7)},
                               Ring{at(0.85, -0.3), at(1.4, -0.65), at(0.6, -0.7)}},
                    body, {});
}

void drawFooter(Sheet& sheet, const std::set<Activity>& states, std::string_view caption) {
    const View& view = sheet.view;
    if (view.footer() == 0)
        return;
    sheet.beginLayer("footer");
    const double half = view.footer() / 2 / view.point();
    const double width = view.size().width / view.point();
    const auto at = [&](double across, double down = 0) {
        return view.toGround(Vec2{across, down - half} * view.point() + Vec2{0, 1.0 * view.size().height});
    };
    const double metresInPoint = view.point() / view.pixelsPerMetre();
    sheet.shape(std::array{Ring{at(0, -half), at(width, -half), at(width, half), at(0, half)}},
                {Sheet::paper}, {});

    constexpr double gap = 14;
    const double metres = roundLength(width / 7 * metresInPoint);
    double across = gap + metres / metresInPoint;
    sheet.line(std::array{at(gap, -4), at(gap, 3), at(across, 3), at(across, -4)},
               {.ink = Sheet::ink, .width = 1.3}, {});
    const auto say = [&](std::string_view words) {
        sheet.text(at(across + gap / 2), words, Sheet::Align::Left);
        across += widthOf(words) + 2.5 * gap;
    };
    say(fmt::format("{:g} m", metres));
    for (const Activity state : states)
        if (colourOf(state) && across + widthOf(wordFor(state)) + widthOf(caption) + 2 * gap < width) {
            drawPerson(sheet,
                       {.activity = state, .position = at(across - 2), .velocity = {}, .acceleration = {}},
                       {0, {}, {}, 6 * metresInPoint});
            say(wordFor(state));
        }
    sheet.text(at(width - gap), caption, Sheet::Align::Right);
}

std::string clockOf(double seconds) {
    const std::int64_t tenths = std::llround(seconds * 10);
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

} // namespace throng::picture
