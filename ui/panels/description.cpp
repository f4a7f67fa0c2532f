#include "ui/panels/description.h"

#include "core/scene/viewpoint.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/links.h"
#include "ui/document/markers.h"
#include "ui/document/paths.h"
#include "ui/document/profiles.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

constexpr qsizetype mostNames = 8;

QString activityText(Activity activity, const QString& goal) {
    switch (activity) {
    case Activity::Walking:
        return goal.isEmpty() ? Text::tr("Walking") : Text::tr("Walking to %1").arg(goal);
    case Activity::Waiting:
        return goal.isEmpty() ? Text::tr("Waiting") : Text::tr("Waiting at %1").arg(goal);
    case Activity::GivingWay:
        return Text::tr("Giving way");
    case Activity::Sidling:
        return Text::tr("Sidling past");
    case Activity::Riding:
        return goal.isEmpty() ? Text::tr("Riding") : Text::tr("Riding on the way to %1").arg(goal);
    case Activity::Arrived:
        return Text::tr("Arrived");
    case Activity::Unreachable:
        return goal.isEmpty() ? Text::tr("Cannot reach the goal") : Text::tr("Cannot reach %1").arg(goal);
    case Activity::Stuck:
        return Text::tr("Stuck");
    case Activity::Queueing:
        return Text::tr("Queueing for %1").arg(goal);
    case Activity::Seated:
        return Text::tr("Seated at %1").arg(goal);
    case Activity::Flying:
        return goal.isEmpty() ? Text::tr("Flying") : Text::tr("Flying to %1").arg(goal);
    case Activity::Chasing:
        return Text::tr("Chasing");
    case Activity::Chased:
        return Text::tr("Chased");
    case Activity::Injured:
        return Text::tr("Injured");
    case Activity::Dead:
        return Text::tr("Dead");
    default:
        return Text::tr("Standing");
    }
}

QString listText(const QStringList& items, const QString& separator) {
    return items.size() > mostNames ? items.mid(0, mostNames).join(separator) + "…" : items.join(separator);
}

QString goalsText(const Document& document, const std::vector<StackEntry>& stack) {
    QStringList entries;
    for (const StackEntry& entry : stack) {
        QStringList names;
        for (const ActorId id : entry.anyOf)
            names.append(document.nameOf(id));
        QString text = listText(names, Text::tr(" or "));
        if (entry.arriveAt)
            text = Text::tr("%1 at %2").arg(text, clockText(*entry.arriveAt));
        entries.append(entry.until != 0 ? Text::tr("%1 until %2").arg(text, document.nameOf(entry.until))
                                        : text);
    }
    return Text::tr("Goals: %1").arg(listText(entries, " → "));
}

QString shapeText(const Actor& actor) {
    if (const auto* camera = actor.as<Camera>())
        return Text::tr("Lens %1 mm").arg(numberText(viewpointAt(*camera, 0).lens));
    if (const auto circle = circleOf(actor))
        return Text::tr("Radius %1").arg(metresText(circle->radius));
    if (const Segment* ends = spanOf(actor))
        return Text::tr("%1 long").arg(metresText(distance(ends->from, ends->to)));
    if (const auto* link = actor.as<Link>())
        return Text::tr("%1 wide").arg(metresText(length(link->from.edge)));
    if (const Wall* wall = wallOf(actor))
        return Text::tr("%1 long, %2 thick")
            .arg(metresText(lengthOf(wall->line)), metresText(wall->thickness));
    const Vec2 size = frameOf({&actor, 1}).box.size();
    const Polygon* polygon = polygonOf(actor);
    return Text::tr("%1 × %2, %3 m²")
        .arg(numberText(size.x), metresText(size.y),
             numberText(polygon ? areaOf(*polygon) : size.x * size.y, 1));
}

QString sceneSummary(const Stage& stage) {
    std::size_t goals = 0;
    std::size_t obstacles = 0;
    for (const Actor& actor : stage.document.scene().actors) {
        goals += actor.as<Goal>() ? 1 : 0;
        obstacles += actor.as<Obstacle>() ? 1 : 0;
    }
    std::size_t injured = 0;
    std::size_t dead = 0;
    for (const Pose& pose : stage.frame().poses)
        if (pose.injuries > 0)
            ++(pose.activity == Activity::Dead ? dead : injured);
    const QString summary =
        Text::tr(
            "Point at an actor to read about it.\nPeople present: %1\nGoals: %2\nObstacles and walls: %3")
            .arg(stage.frame().poses.size())
            .arg(goals)
            .arg(obstacles);
    return injured + dead == 0 ? summary
                               : Text::tr("%1\nInjured: %2, dead: %3").arg(summary).arg(injured).arg(dead);
}

QStringList poseLines(const Stage& stage, const Pose& pose) {
    QString activity = activityText(pose.activity, stage.document.nameOf(pose.goal));
    if (pose.injuries > 0)
        activity = Text::tr("%1, injuries %2 (fatal above %3)")
                       .arg(activity, QString::number(pose.injuries),
                            QString::number(stage.document.scene().settings.fatalInjury));
    QStringList lines{activity, Text::tr("%1 m/s at %2, %3")
                                    .arg(numberText(length(pose.velocity)), numberText(pose.position.x),
                                         numberText(pose.position.y))};
    if (const std::string& group = (*stage.frame().cast)[pose.member].group; !group.empty())
        lines.append(Text::tr("Walks with %1").arg(toQt(group)));
    return lines;
}

QStringList goalLines(const Stage& stage, const Actor& actor) {
    const Goal& goal = *actor.as<Goal>();
    QStringList lines;
    if (goal.capacity)
        lines.append(Text::tr("Serves %1 at a time").arg(*goal.capacity));
    if (!goal.places.empty())
        lines.append((goal.seats ? Text::tr("Seats: %1") : Text::tr("Places: %1")).arg(goal.places.size()));
    if (goal.sharesQueueOf != 0)
        lines.append(Text::tr("Shares the queue of %1").arg(stage.document.nameOf(goal.sharesQueueOf)));
    if (!goal.queue.empty())
        lines.append(Text::tr("Queue of %1").arg(metresText(lengthOf(goal.queue))));
    return lines;
}

QStringList doorLines(const Stage& stage, const Actor& actor) {
    QStringList lines{std::ranges::count(stage.frame().shutDoors, actor.id) > 0 ? Text::tr("Shut")
                                                                                : Text::tr("Open")};
    for (const Marker& marker : markersOf(actor))
        if (marker.time > stage.frame().time && lines.size() < 3)
            lines.append(
                (marker.role == Marker::Role::Opens ? Text::tr("Opens at %1") : Text::tr("Shuts at %1"))
                    .arg(clockText(marker.time)));
    return lines;
}

/// Of an actor who is not pointed at as a person.
QStringList actorLines(const Stage& stage, const Actor& actor) {
    QStringList lines{shapeText(actor)};
    byKind(
        actor, [&](const Goal&) { lines += goalLines(stage, actor); },
        [&](const Door&) { lines += doorLines(stage, actor); },
        [&](const Crowd& crowd) { lines += Text::tr("Count: %1").arg(crowd.count); },
        [&](const Source& source) {
            lines += Text::tr("%1 a minute from %2 to %3")
                         .arg(numberText(60 * source.rate, 1), clockText(source.intent.startTime),
                              source.endTime ? clockText(*source.endTime) : Text::tr("the end"));
        },
        [&](const Obstacle& obstacle) {
            if (!obstacle.layout.empty())
                lines += Text::tr("Only in the layout “%1”").arg(toQt(obstacle.layout));
        },
        [&](const Zone& zone) {
            lines += QStringList{Text::tr("People keep to it."), Text::tr("People keep off it."),
                                 Text::tr("People walk it one way.")}[static_cast<int>(zone.rule)];
        },
        [&](const Gauge&) { lines += Text::tr("Results shows what it measures."); },
        [&](const OneOf<Link, Lift> auto&) {
            const Verdict verdict = verdictOn(stage.document, actor);
            lines += verdict.fault.isEmpty() ? verdict.summary : verdict.fault;
        },
        [](const OneOf<Agent, Area, Underlay, Cue, Level, Camera> auto&) {});
    return lines;
}

QStringList planLines(const Document& document, const Actor& actor) {
    if (const Path* path = pathOf(actor))
        return {(isApproved(actor) ? Text::tr("Approved from %1 to %2") : Text::tr("Pinned from %1 to %2"))
                    .arg(clockText(std::max(path->keys().front().time, 0.0)),
                         clockText(path->keys().back().time))};
    const auto standsIdle = [&](const std::string& kind) {
        const Behaviour& behaviour = profileNamed(kind, document.scene().profiles).behaviour;
        return behaviour.locomotion == Locomotion::Walks && behaviour.wander == 0;
    };
    QStringList lines;
    if (const Intent* intent = intentOf(actor); intent && !intent->goals.empty())
        lines.append(goalsText(document, intent->goals) + (intent->repeat ? " ↺" : ""));
    else if (std::ranges::any_of(kindsOf(actor), standsIdle))
        lines.append(Text::tr("No goal yet: drag to one."));
    if (const auto* agent = actor.as<Agent>(); agent && !agent->knows.empty()) {
        QStringList known;
        for (const Acquaintance& other : agent->knows)
            known.append(
                Text::tr("%1 (%2)").arg(document.nameOf(other.person), numberText(other.attraction)));
        lines.append(Text::tr("Knows %1").arg(listText(known, ", ")));
    }
    return lines;
}

QString kindText(const Actor& actor) {
    if (const auto* agent = actor.as<Agent>())
        return nounFor(agent->kind);
    if (const auto* link = actor.as<Link>())
        return singularOf(link->kind);
    if (actor.as<Gauge>())
        return spanOf(actor) ? Text::tr("Counting line") : Text::tr("Measuring region");
    return actor.as<Goal>() && actor.as<Goal>()->exit ? Text::tr("Exit") : singularOf(kindOf(actor));
}

} // namespace

QString descriptionOf(const Stage& stage, ActorId id) {
    const Actor* actor = stage.document.find(ownerOf(id));
    if (!actor)
        return sceneSummary(stage);
    const Pose* pose = stage.poseOf(id);
    const CastMember* member = pose ? &(*stage.frame().cast)[pose->member] : nullptr;
    const QString kind = member ? nounFor(member->kind) : kindText(*actor);
    const QString name = toQt(member ? member->name : actor->name);
    QStringList lines{name.isEmpty() ? kind : Text::tr("%1 · %2").arg(name, kind)};
    lines += pose ? poseLines(stage, *pose) : actorLines(stage, *actor);
    lines += planLines(stage.document, *actor);
    if (actor->locked)
        lines.append(Text::tr("Locked"));
    return lines.join('\n');
}

} // namespace throng::ui
