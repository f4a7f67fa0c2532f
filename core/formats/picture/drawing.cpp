#include "core/formats/picture/drawing.h"

#include "core/formats/pose_words.h"
#include "core/render/figure.h"
#include "core/render/kind.h"
#include "core/render/plan.h"
#include "core/scene/actor_parts.h"
#include "core/scene/shapes.h"

#include <fmt/format.h>

#include <map>

namespace throng::picture {
namespace {

constexpr std::size_t mostNames = 60;

/// Those that pictures mark, and that the footer explains.
bool isMarked(Activity state) {
    return state == Activity::Chasing || state == Activity::Chased || state == Activity::Injured ||
           state == Activity::Dead;
}

/// The kinds from `first` up to, but without, `end`. Crowds and gauges are nothing that one could see.
void drawKinds(Sheet& sheet, const LevelPlan& plan, Kind first, Kind end,
               std::span<const ActorId> shut = {}) {
    const Scene& scene = plan.scene();
    std::multimap<std::pair<Kind, double>, const Actor*> actors;
    for (const Actor& actor : scene.actors)
        if (const Kind kind = kindOf(actor); kind >= first && kind < end && kind != Kind::Crowd &&
                                             kind != Kind::Gauge && plan.shows(actor) &&
                                             isInLayout(actor, scene.settings))
            actors.emplace(std::pair(kind, plan.heightOf(actor)), &actor);
    for (const auto& [rank, actor] : actors) {
        sheet.title(actor->name);
        plan.draw(sheet.painter, sheet.view.framing, *actor, sheet.look, shut);
        if (const auto* goal = actor->as<Goal>())
            drawQueueAndPlaces(sheet.painter, sheet.view.framing, *goal, sheet.look.of(*actor));
    }
}

/// About how wide the words are, in points.
double widthOf(std::string_view words) {
    return 0.6 * Sheet::letterHeight * static_cast<double>(words.size());
}

} // namespace

Box groundToShow(const Scene& scene, Box more) {
    more.add(extentOf(scene));
    if (more.empty())
        return boxAround({}, 5);
    const double span = std::max(more.size().x, more.size().y);
    return more.grown(0.025 * span + (areaIn(scene) != nullptr ? 0 : 1));
}

void drawFloor(Sheet& sheet, const LevelPlan& plan) {
    sheet.beginLayer("floor");
    plan.drawGround(sheet.painter, sheet.view.framing, sheet.look);
    plan.drawBelow(sheet.painter, sheet.view.framing, sheet.look, true);
    drawKinds(sheet, plan, {}, Kind::Source);
    sheet.beginLayer("goals");
    drawKinds(sheet, plan, Kind::Source, Kind::Obstacle);
}

void drawWallsAndDoors(Sheet& sheet, const LevelPlan& plan, std::span<const ActorId> shut) {
    sheet.beginLayer("obstacles");
    drawKinds(sheet, plan, Kind::Obstacle, Kind::Door);
    sheet.beginLayer("doors");
    drawKinds(sheet, plan, Kind::Door, Kind::Person, shut);
}

void drawNames(Sheet& sheet, const LevelPlan& plan) {
    const Scene& scene = plan.scene();
    const auto isNamed = [&](const Actor& actor) {
        return (actor.as<Goal>() || actor.as<Source>()) && plan.shows(actor);
    };
    if (static_cast<std::size_t>(std::ranges::count_if(scene.actors, isNamed)) > mostNames)
        return;
    sheet.beginLayer("names");
    const Framing& framing = sheet.view.framing;
    const QRectF page({}, framing.size - QSizeF(0, sheet.view.footer));
    std::vector<QRectF> taken;
    for (const Actor& actor : scene.actors) {
        if (!isNamed(actor))
            continue;
        const auto* goal = actor.as<Goal>();
        const QRectF box = toPixels(framing, goal ? boundsOf(*goal) : boundsOf(polygonOf(actor)->outline));
        QRectF room(0, 0, widthOf(actor.name), 1.2 * Sheet::letterHeight);
        const double x =
            std::max(room.width() / 2, std::min(box.center().x(), page.right() - room.width() / 2));
        const bool fitsWithin = box.width() > room.width() && box.height() > room.height();
        const double clear = fitsWithin ? 0 : (box.height() + room.height()) / 2;
        for (const double lift : {clear, -clear}) {
            room.moveCenter({x, box.center().y() - lift});
            if (page.contains(box.center()) && room.top() >= 0 && room.bottom() <= page.bottom() &&
                std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(room); })) {
                taken.push_back(room);
                // It may lie on a dark obstacle.
                sheet.painter.fillRect(room, faded(sheet.look.paper, 0.6));
                sheet.text(room.center(), actor.name, Sheet::Align::Centre);
                break;
            }
        }
    }
}

void drawPerson(Sheet& sheet, const Pose& pose, const CastMember& member, double opacity) {
    const View& view = sheet.view;
    const Activity state = isMarked(pose.activity) ? pose.activity : Activity::Walking;
    const QColor usual = member.likeness == Likeness::Beast ? sheet.look.chasing : sheet.look.walking;
    const QRgb colour = isMarked(state) ? sheet.look.of(state).rgb() : member.colour.value_or(usual.rgb());
    sheet.painter.setOpacity(opacity);
    drawFigure(sheet.painter, view.framing.toPixel(pose.position),
               {shownRadius(view.framing, member.radius), pose.heading, colour, state, member.likeness},
               sheet.look);
    sheet.painter.setOpacity(1);
}

void drawFooter(Sheet& sheet, const std::set<Activity>& states, std::string_view caption) {
    const View& view = sheet.view;
    if (view.footer == 0)
        return;
    sheet.beginLayer("footer");
    const double width = view.framing.size.width();
    const double middle = view.framing.size.height() - view.footer / 2;
    sheet.painter.fillRect(QRectF(0, middle - view.footer / 2, width, view.footer), sheet.look.paper);

    constexpr double gap = 14;
    const double metres = roundLength(width / 7 / view.framing.scale);
    double across = gap + metres * view.framing.scale;
    sheet.painter.setPen(QPen(sheet.look.ink, 1.3));
    sheet.painter.drawPolyline(
        QPolygonF({{gap, middle - 4}, {gap, middle + 3}, {across, middle + 3}, {across, middle - 4}}));
    const auto say = [&](std::string_view words) {
        sheet.text({across + gap / 2, middle}, words, Sheet::Align::Left);
        across += widthOf(words) + 2.5 * gap;
    };
    say(fmt::format("{:g} m", metres));
    for (const Activity state : states)
        if (isMarked(state) && across + widthOf(wordFor(state)) + widthOf(caption) + 2 * gap < width) {
            drawFigure(sheet.painter, {across - 4, middle}, {6, 0, sheet.look.of(state).rgb(), state},
                       sheet.look);
            say(wordFor(state));
        }
    sheet.text({width - gap, middle}, caption, Sheet::Align::Right);
}

std::string headingOf(const LevelPlan& plan) {
    return plan.building().storeys().size() > 1 ? plan.storey().name + ": " : "";
}

std::string clockOf(double seconds) {
    const std::int64_t tenths = std::llround(seconds * 10);
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

} // namespace throng::picture
