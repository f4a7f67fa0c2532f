#include "ui/document/links.h"

#include "core/levels/building.h"
#include "core/scene/properties.h"
#include "geometry/portable_math.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

/// The radius of the post in the middle of a spiral stair.
constexpr double newel = 0.15;

Segment edgeAbout(Vec2 middle, Vec2 half) {
    return {tidied(middle + half), tidied(middle - half)};
}

Vec2 halfOf(const Segment& edge) {
    return (edge.from - edge.to) / 2;
}

/// The directions of its first and its last flight.
std::array<Vec2, 2> headingsOf(const Ring& course) {
    return {unit(course[1] - course[0], {1, 0}), unit(course.back() - course[course.size() - 2], {1, 0})};
}

QString summaryOf(const Link& link, const LinkShape& shape, const Building& building) {
    if (building.patchOf(link.from.level) == building.patchOf(link.to.level))
        return Text::tr("%1 long").arg(metresText(shape.length()));
    const QString way = (shape.rise() > 0 ? Text::tr("%1 up to %2") : Text::tr("%1 down to %2"))
                            .arg(metresText(std::abs(shape.rise())),
                                 toQt(building.storeys()[building.patchOf(link.to.level)].name));
    return shape.riser() > 0
               ? Text::tr("%1, in %2 steps").arg(way, numberText(std::abs(shape.rise()) / shape.riser(), 0))
               : Text::tr("%1, at %2°")
                     .arg(way, numberText(toDegrees(angleOf({shape.length(), std::abs(shape.rise())})), 0));
}

QString summaryOf(const Shaft& shaft, const Building& building) {
    const auto nameOf = [&](const Shaft::Stop& stop) { return toQt(building.storeys()[stop.level].name); };
    return Text::tr("%1 stops, from %2 to %3")
        .arg(QString::number(shaft.stops.size()), nameOf(shaft.stops.front()), nameOf(shaft.stops.back()));
}

} // namespace

Polygon outlineOf(const Link& link) {
    const LinkShape shape(link, [](ActorId /*level*/, Vec2 /*point*/) { return 0.0; });
    return shape.outline(0, shape.length());
}

Ring courseOf(const Link& link) {
    Ring course{middleOf(link.from.edge)};
    course.insert(course.end(), link.landings.begin(), link.landings.end());
    course.push_back(middleOf(link.to.edge));
    return course;
}

Link linkAlong(const Ring& course, double width) {
    const auto [first, last] = headingsOf(course);
    return {.from = {0, edgeAbout(course.front(), leftOf(first) * (width / 2))},
            .to = {0, edgeAbout(course.back(), leftOf(last) * (width / 2))},
            .landings = {course.begin() + 1, course.end() - 1}};
}

Link spiralRound(Vec2 centre, Vec2 rim, double width) {
    const double radius = std::max(distance(centre, rim), 2 * newel);
    const Vec2 out = unit(rim - centre, {1, 0});
    const Segment edge{tidied(centre + out * std::max(radius - width, newel)), tidied(centre + out * radius)};
    Link link{.from = {0, edge}, .to = {0, edge}, .spiral = Spiral{centre}};
    setSweep(link, 270);
    return link;
}

void setCourse(Link& link, const Ring& course) {
    const std::array before = headingsOf(courseOf(link));
    const std::array after = headingsOf(course);
    const auto turned = [&](const Segment& edge, std::size_t end) {
        return rotated(halfOf(edge),
                       {dot(before.at(end), after.at(end)), cross(before.at(end), after.at(end))});
    };
    link.from.edge = edgeAbout(course.front(), turned(link.from.edge, 0));
    link.to.edge = edgeAbout(course.back(), turned(link.to.edge, 1));
    link.landings.assign(course.begin() + 1, course.end() - 1);
}

void setWidth(Link& link, double width) {
    for (Segment* edge : {&link.from.edge, &link.to.edge}) {
        const Vec2 half = unit(halfOf(*edge), {1, 0}) * (width / 2);
        Vec2 middle = middleOf(*edge);
        if (link.spiral)
            middle += unit(middle - link.spiral->centre) * ((width - length(*edge)) / 2);
        *edge = edgeAbout(middle, half);
    }
}

void setSweep(Link& link, double sweep) {
    Spiral& spiral = *link.spiral;
    spiral.sweep = std::clamp(sweep, sweepProperty().least, sweepProperty().most);
    const double radians = angleOf(middleOf(link.from.edge) - spiral.centre) + toRadians(spiral.sweep) -
                           angleOf(middleOf(link.to.edge) - spiral.centre);
    for (Vec2* end : {&link.to.edge.from, &link.to.edge.to})
        *end = tidied(spiral.centre + rotated(*end - spiral.centre, directionAt(radians)));
}

void reverse(Link& link) {
    std::swap(link.from, link.to);
    std::ranges::reverse(link.landings);
    if (link.spiral)
        link.spiral->sweep = 0 - link.spiral->sweep;
}

Segment doorOn(const Polygon& shaft, Vec2 near, double width) {
    Segment nearest{shaft.outline.front(), shaft.outline.back()};
    forEachSide(shaft.outline, [&](const Segment& side) {
        if (length(side) > 0 && (distance(side, near) < distance(nearest, near) || length(nearest) == 0))
            nearest = side;
    });
    const double half = std::min(width, length(nearest)) / 2;
    const Vec2 along = unit(nearest.to - nearest.from);
    const double at = std::clamp(dot(near - nearest.from, along), half, length(nearest) - half);
    return edgeAbout(nearest.from + along * at, -along * half);
}

void refitDoor(Actor& actor) {
    if (auto* lift = actor.as<Lift>())
        lift->door = doorOn(lift->shaft, middleOf(lift->door), length(lift->door));
}

Verdict verdictOn(const Document& document, const Actor& actor, std::span<const Actor> additions) {
    Scene scene;
    std::ranges::copy_if(document.scene().actors, std::back_inserter(scene.actors),
                         [](const Actor& other) { return other.as<Level>() || other.as<Area>(); });
    scene.actors.insert(scene.actors.end(), additions.begin(), additions.end());
    scene.actors.push_back(actor);
    const Building building(scene);
    Verdict verdict;
    if (const auto* link = actor.as<Link>()) {
        verdict.shape.emplace(*link, [&](ActorId level, Vec2 point) {
            return building.heightAt(building.patchOf(level), point);
        });
        verdict.summary = summaryOf(*link, *verdict.shape, building);
    } else if (!building.shafts().empty()) {
        verdict.summary = summaryOf(building.shafts().front(), building);
    }
    if (const auto fault = std::ranges::find(building.faults(), actor.id, &Problem::actor);
        fault != building.faults().end())
        verdict.fault = capitalised(toQt(fault->message)) + '.';
    return verdict;
}

} // namespace throng::ui
