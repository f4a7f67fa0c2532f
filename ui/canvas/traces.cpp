#include "ui/canvas/traces.h"

#include "ui/canvas/drawing.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <numeric>

namespace throng::ui {
namespace {

/// More lines or marks than this say nothing, and would slow playback.
constexpr std::size_t mostLinked = 300;
constexpr std::size_t mostMarks = 100;
constexpr std::size_t mostSearchedForGroups = 3000;

/// Wide pens are slow.
constexpr std::size_t mostBoldTrails = 60;

/// Stops short of both ends, so that what it links stays visible.
void drawLink(QPainter& painter, const Framing& framing, Vec2 from, Vec2 to) {
    const Vec2 clear = unit(to - from) * (shownRadius(framing, 0.2) + 2) / framing.scale;
    if (distance(from, to) > 2 * length(clear))
        drawArrow(painter, framing.toPixel(from + clear), framing.toPixel(to - clear));
}

bool isMarkedNow(Problem::Kind kind, const Stage& stage) {
    return kind == Problem::Kind::BlockedPin || kind == Problem::Kind::MissedCue ||
           kind == Problem::Kind::InView || (kind == Problem::Kind::Stuck) == stage.isLive();
}

void drawGoalLinks(QPainter& painter, const Stage& stage, const Intent& intent, Vec2 from, bool saysLevels) {
    for (const StackEntry& entry : intent.goals) {
        const Vec2 start = from;
        for (const ActorId goal : entry.anyOf) {
            if (const auto place = stage.placeOf(goal)) {
                drawLink(painter, stage.framing, start, *place);
                if (const ActorId level = stage.levelOf(goal); saysLevels && level != stage.document.level())
                    drawElsewhere(painter, stage, goal, level);
                from = *place;
            }
        }
    }
}

} // namespace

void drawElsewhere(QPainter& painter, const Stage& stage, ActorId goal, ActorId level) {
    const QPointF pixel = stage.framing.toPixel(stage.placeOf(goal).value_or(Vec2{}));
    const bool isAbove =
        elevationOf(stage.document, level) > elevationOf(stage.document, stage.document.level());
    const double up = isAbove ? -1 : 1;
    painter.save();
    painter.setPen(QPen(colours().goal, 1.5));
    painter.setBrush(faded(colours().paper, 0.9));
    painter.drawEllipse(pixel, badgeRadius, badgeRadius);
    drawArrow(painter, pixel - QPointF(0, 6 * up), pixel + QPointF(0, 7 * up));
    NameTags(painter).draw(
        pixel + QPointF(0, badgeRadius + 9),
        Text::tr("%1, %2").arg(stage.document.nameOf(goal), levelName(stage.document, level)), colours().ink);
    painter.restore();
}

void drawTrails(QPainter& painter, const Stage& stage, std::span<const Pose* const> poses) {
    const auto& trail = stage.moment().trail;
    std::vector<QLineF> lines;
    for (std::size_t i = 0; i < trail.size(); ++i) {
        const Frame& later = i + 1 < trail.size() ? *trail[i + 1] : stage.frame();
        lines.clear();
        for (const Pose* pose : poses) {
            const Pose* from = poseIn(*trail[i], pose->member);
            const Pose* to = poseIn(later, pose->member);
            if (from && to && stage.shows(*from) && stage.shows(*to))
                lines.emplace_back(stage.framing.toPixel(from->position),
                                   stage.framing.toPixel(to->position));
        }
        const double freshness = static_cast<double>(i + 1) / static_cast<double>(trail.size());
        painter.setPen(QPen(faded(colours().walking, 0.1 + 0.5 * freshness),
                            poses.size() <= mostBoldTrails ? 2 : 0, Qt::SolidLine, Qt::FlatCap));
        painter.drawLines(lines.data(), static_cast<int>(lines.size()));
    }
}

void drawRoutes(QPainter& painter, const Stage& stage) {
    const Colours& look = colours();
    const bool few = stage.moment().routes.size() <= 20;
    for (const Route& route : stage.moment().routes) {
        const Pose* pose = stage.poseOf(route.person);
        const Actor* actor = stage.document.find(ownerOf(route.person));
        if (!pose || !stage.shows(*pose) || !actor || actor->hidden || route.subgoals.empty() ||
            (!few && pose->activity == Activity::Flying))
            continue;
        const bool selected = stage.document.isSelected(actor->id);
        QPolygonF line = toPixels(stage.framing, route.subgoals);
        line.prepend(stage.framing.toPixel(pose->position));
        painter.setPen(
            QPen(selected ? faded(look.accent, few ? 0.9 : 0.4) : faded(look.ink, 0.3), few ? 1.5 : 0));
        painter.drawPolyline(line);
        painter.setBrush(look.paper);
        for (qsizetype i = 1; selected && i + 1 < line.size(); ++i)
            painter.drawEllipse(line[i], 3, 3);
    }
}

void drawLinks(QPainter& painter, const Stage& stage) {
    const Colours& look = colours();
    std::size_t linked = 0;
    const auto drawLinksOf = [&](const Actor& actor) {
        const Intent* intent = intentOf(actor);
        if (!intent || !stage.shows(actor) || pathOf(actor) || ++linked > mostLinked)
            return;
        const auto from = stage.placeOf(actor.id);
        if (!from)
            return;
        const bool selected = stage.document.isSelected(actor.id);
        if (selected && actor.as<Agent>() && stage.isPreRolled()) {
            painter.setPen(QPen(look.accent, 1, Qt::DotLine));
            drawLink(painter, stage.framing, actor.as<Agent>()->position, *from);
        }
        painter.setPen(QPen(faded(look.goal, selected ? 1 : 0.55), 1, Qt::DashLine));
        if (stage.options.goalLinks || (selected && !stage.isLive()))
            drawGoalLinks(painter, stage, *intent, *from, selected && linked == 1);
        const auto* agent = actor.as<Agent>();
        if (!agent || !(selected || stage.options.attractionLinks))
            return;
        for (const Acquaintance& known : agent->knows) {
            const bool friendly = known.attraction >= 0;
            painter.setPen(
                QPen(friendly ? look.exit : look.trouble, 1, friendly ? Qt::SolidLine : Qt::DotLine));
            if (const auto place = stage.placeOf(known.person);
                place && stage.levelOf(known.person) == stage.document.level() && ++linked <= mostLinked)
                drawLink(painter, stage.framing, *from, *place);
        }
    };
    if (stage.options.goalLinks || stage.options.attractionLinks) {
        for (const Actor& actor : stage.document.scene().actors)
            drawLinksOf(actor);
    } else {
        for (const ActorId id : stage.document.selection())
            drawLinksOf(*stage.document.find(id));
    }
}

void drawGroups(QPainter& painter, const Stage& stage) {
    const Frame& frame = stage.frame();
    if (frame.poses.size() > mostSearchedForGroups ||
        (stage.document.selection().empty() && !stage.options.attractionLinks))
        return;
    struct Group {
        QPolygonF places;
        bool isShown = false;
    };
    std::unordered_map<std::string_view, Group> groups;
    for (const Pose& pose : frame.poses) {
        const CastMember& member = (*frame.cast)[pose.member];
        const Actor* owner = member.group.empty() ? nullptr : stage.document.find(ownerOf(member.id));
        if (!owner || owner->hidden || !stage.shows(pose))
            continue;
        Group& group = groups[member.group];
        group.places.append(stage.framing.toPixel(pose.position));
        group.isShown =
            group.isShown || stage.options.attractionLinks || stage.document.isSelected(owner->id);
    }
    painter.setPen(QPen(faded(colours().exit, 0.45), groups.size() <= mostLinked ? 3 : 0));
    for (const auto& entry : groups) {
        const QPolygonF& places = entry.second.places;
        const QPointF middle =
            std::accumulate(places.begin(), places.end(), QPointF()) / static_cast<double>(places.size());
        for (qsizetype i = 0; entry.second.isShown && places.size() > 1 && i < places.size(); ++i)
            painter.drawLine(middle, places[i]);
    }
}

void drawFormerShapes(QPainter& painter, const Stage& stage) {
    painter.setPen(QPen(faded(colours().ink, 0.6), 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    for (const Actor& actor : stage.moment().formerly)
        if (stage.document.isInHand(actor))
            drawOutline(painter, stage.framing, actor);
}

ActorId levelOf(const Problem& problem, const Stage& stage) {
    const Actor* actor = stage.document.find(ownerOf(problem.actor));
    if (problem.level != 0 || !actor)
        return stage.document.levelMeant(problem.level);
    return isOnOneLevel(*actor) ? stage.document.levelMeant(actor->level) : stage.levelOf(actor->id);
}

void drawProblems(QPainter& painter, const Stage& stage) {
    const Colours& look = colours();
    const Framing& framing = stage.framing;
    std::vector<Segment> marked;
    for (const Problem& problem :
         std::span(stage.problems).first(std::min(stage.problems.size(), mostMarks))) {
        if (!stage.document.levels().empty() && levelOf(problem, stage) != stage.document.level())
            continue;
        painter.setBrush(Qt::NoBrush);
        if (problem.gap && std::find(marked.begin(), marked.end(), *problem.gap) == marked.end()) {
            marked.push_back(*problem.gap);
            const QLineF gap(framing.toPixel(problem.gap->from), framing.toPixel(problem.gap->to));
            const double radius = gap.length() / 2 + 9;
            painter.setPen(QPen(look.trouble, 2.5));
            painter.drawLine(gap);
            painter.drawEllipse(gap.center(), radius, radius);
            drawLabel(
                painter, gap.center() - QPointF(0, radius + 12),
                Text::tr("Too narrow: %1").arg(metresText(distance(problem.gap->from, problem.gap->to))),
                look.paper, look.trouble);
        } else if (!problem.gap && problem.place && isMarkedNow(problem.kind, stage)) {
            const double radius = shownRadius(framing, 0.2) + 7;
            painter.setPen(QPen(look.trouble, 1.5, Qt::DashLine));
            painter.drawEllipse(framing.toPixel(*problem.place), radius, radius);
        }
    }
}

} // namespace throng::ui
