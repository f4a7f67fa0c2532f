#include "ui/panels/description.h"

#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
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
    case Activity::Arrived:
        return Text::tr("Arrived");
    case Activity::Unreachable:
        return goal.isEmpty() ? Text::tr("Cannot reach the goal") : Text::tr("Cannot reach %1").arg(goal);
    case Activity::Stuck:
        return Text::tr("Stuck");
    default:
        return Text::tr("Standing");
    }
}

QString listText(const QStringList& items, const QString& separator) {
    return items.size() > mostNames ? items.mid(0, mostNames).join(separator) + "…" : items.join(separator);
}

QString goalsText(const Document& document, const Intent& intent) {
    QStringList entries;
    for (const StackEntry& entry : intent.goals) {
        QStringList names;
        for (const ActorId id : entry.anyOf)
            names.append(document.nameOf(id));
        entries.append(listText(names, Text::tr(" or ")));
    }
    return entries.isEmpty() ? Text::tr("No goal yet: drag to one.")
                             : Text::tr("Goals: %1").arg(listText(entries, " → "));
}

QString shapeText(const Actor& actor) {
    if (const auto circle = circleOf(actor))
        return Text::tr("Radius %1").arg(metresText(circle->radius));
    if (const Wall* wall = wallOf(actor)) {
        double span = 0;
        forEachEdge(actor, [&](const Segment& side) { span += distance(side.from, side.to); });
        return Text::tr("%1 long, %2 thick").arg(metresText(span), metresText(wall->thickness));
    }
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
    return Text::tr(
               "Point at an actor to read about it.\nPeople present: %1\nGoals: %2\nObstacles and walls: %3")
        .arg(stage.frame().poses.size())
        .arg(goals)
        .arg(obstacles);
}

} // namespace

QString descriptionOf(const Stage& stage, ActorId id) {
    const Document& document = stage.document;
    const Actor* actor = document.find(ownerOf(id));
    if (!actor)
        return sceneSummary(stage);
    const Pose* pose = stage.poseOf(id);
    const auto* goal = actor->as<Goal>();
    const QString kind = pose                 ? singularOf(Kind::Person)
                         : goal && goal->exit ? Text::tr("Exit")
                                              : singularOf(kindOf(*actor));
    const QString name = toQt(pose ? (*stage.frame().cast)[pose->member].name : actor->name);
    QStringList lines{name.isEmpty() ? kind : Text::tr("%1 · %2").arg(name, kind)};
    if (pose) {
        lines.append(activityText(pose->activity, document.nameOf(pose->goal)));
        lines.append(Text::tr("%1 m/s at %2, %3")
                         .arg(numberText(length(pose->velocity)), numberText(pose->position.x),
                              numberText(pose->position.y)));
    } else {
        lines.append(shapeText(*actor));
    }
    if (const auto* crowd = actor->as<Crowd>(); crowd && !pose)
        lines.append(Text::tr("People: %1").arg(crowd->count));
    if (const Intent* intent = intentOf(*actor))
        lines.append(goalsText(document, *intent));
    if (const auto* agent = actor->as<Agent>(); agent && !agent->knows.empty()) {
        QStringList known;
        for (const Acquaintance& other : agent->knows)
            known.append(
                Text::tr("%1 (%2)").arg(document.nameOf(other.person), numberText(other.attraction)));
        lines.append(Text::tr("Knows %1").arg(listText(known, ", ")));
    }
    if (actor->locked)
        lines.append(Text::tr("Locked"));
    return lines.join('\n');
}

} // namespace throng::ui
