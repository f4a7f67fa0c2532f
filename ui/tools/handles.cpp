#include "ui/tools/handles.h"

#include "core/render/plan.h"
#include "geometry/portable_math.h"
#include "ui/canvas/drawing.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

namespace throng::ui {
namespace {

using Role = Handle::Role;

/// In pixels. The frame stands off the selection, which leaves the corners their own handles.
constexpr double frameMargin = 13;
constexpr double turnMargin = 34;
constexpr double grabReach = 6;
constexpr double leastCornerSpacing = 14;
constexpr double leastSideForNewCorner = 44;
constexpr double leastBendSpacing = 40;

void addFrameHandles(std::vector<Handle>& handles, const Framing& framing, const OrientedBox& frame,
                     bool turns) {
    const Vec2 half = frame.box.size() / 2;
    const auto pixelAt = [&](Vec2 side, double margin) {
        const Vec2 local = frame.box.centre() + Vec2{side.x * half.x, side.y * half.y};
        return framing.toPixel(frame.toWorld(local + side * (margin / framing.scale)));
    };
    for (const double x : {-1, 0, 1})
        for (const double y : {-1, 0, 1})
            if ((x != 0 || y != 0) && (x == 0 || half.x > 1e-6) && (y == 0 || half.y > 1e-6))
                handles.push_back({Role::Resize, pixelAt({x, y}, frameMargin), {x, y}});
    if (turns)
        handles.push_back({Role::Turn, pixelAt({0, 1}, turnMargin)});
}

void addCornerHandles(std::vector<Handle>& handles, const Framing& framing, const Actor& actor,
                      const Ring& corners, std::size_t ring) {
    const bool isLine = wallOf(actor) || ring == Handle::queue;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const bool endsLine = isLine && i + 1 == corners.size();
        const QPointF here = framing.toPixel(corners[i]);
        const QLineF after(here, framing.toPixel(corners[(i + 1) % corners.size()]));
        const QLineF before(here, framing.toPixel(corners[(i + corners.size() - 1) % corners.size()]));
        if ((std::max(before.length(), after.length()) >= leastCornerSpacing || corners.size() == 1) &&
            !(endsLine && isLoop(corners)))
            handles.push_back({Role::Corner, here, {}, actor.id, ring, i});
        if (after.length() >= leastSideForNewCorner && !endsLine)
            handles.push_back({Role::NewCorner, after.center(), {}, actor.id, ring, i + 1});
    }
}

void addGoalHandles(std::vector<Handle>& handles, const Framing& framing, const Actor& actor) {
    const Goal& goal = *actor.as<Goal>();
    addCornerHandles(handles, framing, actor, goal.queue, Handle::queue);
    for (std::size_t i = 0; i < goal.places.size(); ++i) {
        const QPointF pixel = framing.toPixel(goal.places[i].position);
        const Vec2 ahead = directionAt(toRadians(facingOf(goal, goal.places[i])));
        handles.push_back({Role::Place, pixel, {}, actor.id, 0, i});
        if (const double rim = placeRadius * framing.scale; rim >= grabReach)
            handles.push_back({Role::Facing, pixel + onScreen(ahead * (rim + 7)), ahead, actor.id, 0, i});
    }
}

void addSpanHandles(std::vector<Handle>& handles, const Framing& framing, const Actor& actor) {
    const Segment& span = *spanOf(actor);
    handles.push_back({Role::End, framing.toPixel(span.from), {}, actor.id, 0, 0});
    handles.push_back({Role::End, framing.toPixel(span.to), {}, actor.id, 0, 1});
    const double aside = thicknessOf(actor) * framing.scale / 2 + frameMargin + 4;
    if (actor.as<Door>())
        handles.push_back({Role::Switch,
                           framing.toPixel(lerp(span.from, span.to, 0.5)) +
                               onScreen(leftOf(unit(span.to - span.from, {1, 0})) * aside),
                           {},
                           actor.id});
}

void addShapeHandles(std::vector<Handle>& handles, const Framing& framing, const Actor& actor) {
    const std::vector<const Ring*> rings = ringsOf(actor);
    for (std::size_t ring = 0; ring < rings.size(); ++ring)
        addCornerHandles(handles, framing, actor, *rings[ring], ring);
    const auto* goal = actor.as<Goal>();
    const auto* underlay = actor.as<Underlay>();
    addFrameHandles(handles, framing, frameOf({&actor, 1}),
                    !rings.empty() || (goal && (!goal->places.empty() || !goal->queue.empty())) ||
                        (underlay && !underlay->lines.empty()));
    if (goal)
        addGoalHandles(handles, framing, actor);
    if (const auto* area = actor.as<Area>())
        for (std::size_t i = 0; i < area->heights.size(); ++i)
            handles.push_back({Role::Place, framing.toPixel(area->heights[i].position), {}, actor.id, 0, i});
}

void addLiftHandles(std::vector<Handle>& handles, const Framing& framing, const Actor& actor) {
    addShapeHandles(handles, framing, actor);
    // They would lie under those of its door.
    std::erase_if(handles, [](const Handle& handle) { return handle.role == Role::NewCorner; });
    addLinkHandles(handles, framing, actor);
}

bool hasArrow(const Framing& framing, const Pose& pose) {
    return length(pose.velocity) * arrowScale(framing) > grabReach;
}

void addPersonHandles(std::vector<Handle>& handles, const Framing& framing, const Actor& actor,
                      const Pose& pose) {
    const Circle body{pose.position, actor.as<Agent>()->radius};
    const Vec2 ahead = directionAt(toRadians(pose.heading));
    const Vec2 velocity =
        hasArrow(framing, pose) ? pose.velocity : ahead * (frameMargin / arrowScale(framing));
    if (!pathOf(actor))
        handles.push_back({Role::Velocity, arrowTip(framing, body, velocity), velocity, actor.id});
    const double behind = shownRadius(framing, body.radius) + 9;
    handles.push_back(
        {Role::Radius, framing.toPixel(body.centre) - onScreen(unit(velocity) * behind), {}, actor.id});
}

void addPathHandles(std::vector<Handle>& handles, const Stage& stage, const Actor& actor) {
    const auto keys = pathOf(actor)->keys();
    const QPointF end = stage.framing.toPixel(keys.back().position);
    const Pose* pose = stage.poseOf(actor.id);
    const double spacing = std::max(leastBendSpacing, 2 * stage.framing.scale);
    QPointF last = stage.framing.toPixel(keys.front().position);
    for (const Path& part : stage.pathInHand(actor))
        for (const PathKey& key : part.keys()) {
            const QPointF pixel = stage.framing.toPixel(key.position);
            if (key.time < 0 || QLineF(last, pixel).length() < spacing ||
                QLineF(end, pixel).length() < spacing / 2)
                continue;
            last = pixel;
            const auto index = std::ranges::lower_bound(keys, key.time, {}, &PathKey::time) - keys.begin();
            // The person has to stay within reach.
            if (!pose || QLineF(stage.framing.toPixel(pose->position), pixel).length() > 3 * grabReach)
                handles.push_back({Role::Bend, pixel, {}, actor.id, 0, static_cast<std::size_t>(index)});
        }
    handles.push_back({Role::PathEnd, end, {}, actor.id});
}

} // namespace

std::optional<Pose> editedPoseOf(const Stage& stage, const Actor& person) {
    if (const Agent& agent = *person.as<Agent>(); stage.isPreRolled() && agent.path.empty())
        return Pose{.position = agent.position, .velocity = agent.velocity, .acceleration = {}};
    const Pose* pose = stage.poseOf(person.id);
    return pose ? std::optional(*pose) : std::nullopt;
}

std::vector<Handle> handlesOn(const Stage& stage) {
    std::vector<Handle> handles;
    const Actor* last = nullptr;
    std::size_t count = 0;
    Box bounds;
    for (const ActorId id : stage.document.selection()) {
        const Actor& actor = *stage.document.find(id);
        if (actor.locked || !stage.shows(actor))
            continue;
        // A frame round people who walk would never hold still.
        if (actor.as<Agent>() && (stage.isLive() || isApproved(actor)) &&
            stage.document.selection().size() > 1)
            return {};
        last = &actor;
        ++count;
        bounds.add(boundsOf(actor));
    }
    if (count > 1) {
        addFrameHandles(handles, stage.framing, {.box = bounds}, true);
    } else if (last) {
        byKind(
            *last,
            [&](const Agent& agent) {
                if (const std::optional<Pose> pose = editedPoseOf(stage, *last))
                    addPersonHandles(handles, stage.framing, *last, *pose);
                if (agent.path.keys().size() > 1)
                    addPathHandles(handles, stage, *last);
            },
            [&](const OneOf<Door, Gauge, Goal, Obstacle, Area, Crowd, Source, Underlay, Zone> auto&) {
                (spanOf(*last) ? addSpanHandles : addShapeHandles)(handles, stage.framing, *last);
            },
            [&](const Link&) {
                const Box box = boundsOf(*last);
                handles.push_back({Role::Turn, stage.framing.toPixel({box.centre().x, box.high.y}) -
                                                   QPointF(0, turnMargin)});
                addLinkHandles(handles, stage.framing, *last);
            },
            [&](const Camera&) { addCameraHandles(handles, stage, *last); },
            [&](const Lift&) { addLiftHandles(handles, stage.framing, *last); },
            [](const OneOf<Cue, Level> auto&) {});
    }
    return handles;
}

std::optional<Handle> handleAt(const Stage& stage, QPointF pixel) {
    std::optional<Handle> nearest;
    double least = grabReach;
    for (const Handle& handle : handlesOn(stage)) {
        if (const double gap = QLineF(handle.pixel, pixel).length(); gap <= least) {
            least = gap;
            nearest = handle;
        }
    }
    if (nearest || !stage.options.velocity || stage.isPreRolled())
        return nearest;
    const Box view = stage.framing.visible();
    std::size_t inView = 0;
    for (const Pose& pose : stage.frame().poses) {
        if (!view.contains(pose.position) || !stage.shows(pose))
            continue;
        if (++inView > mostAnnotated)
            break;
        const CastMember& member = (*stage.frame().cast)[pose.member];
        if (ownerOf(member.id) != member.id || member.pinned || !hasArrow(stage.framing, pose))
            continue;
        const QPointF tip = arrowTip(stage.framing, {pose.position, member.radius}, pose.velocity);
        const Actor* actor =
            (tip - pixel).manhattanLength() <= grabReach ? stage.document.find(member.id) : nullptr;
        if (actor && !actor->locked && !actor->hidden)
            return Handle{Role::Velocity, tip, pose.velocity, member.id};
    }
    return {};
}

void drawHandle(QPainter& painter, const Handle& handle, bool isLit) {
    const Colours& look = colours();
    painter.save();
    painter.translate(handle.pixel);
    painter.setPen(QPen(look.accent, 1.4));
    painter.setBrush(isLit ? look.accent : look.paper);
    switch (handle.role) {
    case Role::Resize:
    case Role::Radius:
    case Role::Width:
    case Role::Lens:
        painter.drawRect(QRectF(-3, -3, 6, 6));
        break;
    case Role::Corner:
    case Role::End:
    case Role::Place:
    case Role::PathEnd:
    case Role::Bend:
    case Role::Course:
    case Role::Aim:
        painter.drawEllipse(QPointF(), 4, 4);
        break;
    case Role::Switch:
        painter.drawEllipse(QPointF(), 7.5, 7.5);
        painter.setPen(QPen(isLit ? look.paper : look.accent, 1.3));
        painter.drawArc(QRectF(-3.8, -3.5, 7.6, 7.6), 125 * 16, 290 * 16);
        painter.drawLine(QLineF(0, -4.5, 0, 0));
        break;
    case Role::NewCorner:
        painter.setPen(Qt::NoPen);
        painter.drawEllipse(QPointF(), 4.5, 4.5);
        painter.setPen(QPen(isLit ? look.paper : look.accent, 1.2));
        painter.drawLines(QList<QLineF>{{-2.5, 0, 2.5, 0}, {0, -2.5, 0, 2.5}});
        break;
    case Role::Turn:
        painter.setPen(QPen(look.accent, isLit ? 2.4 : 1.5));
        painter.drawArc(QRectF(-5, -5, 10, 10), 90 * 16, 285 * 16);
        drawArrow(painter, {-1, -5}, {5, -4.5}, 6);
        break;
    case Role::Facing:
        painter.scale(0.75, 0.75);
        [[fallthrough]];
    case Role::Velocity:
        painter.rotate(-toDegrees(angleOf(handle.side)));
        painter.drawPolygon(QPolygonF({{5, 0}, {-4, 4.5}, {-4, -4.5}}));
    }
    painter.restore();
}

QString hintFor(const Handle& handle, const Document& document) {
    switch (handle.role) {
    case Role::Turn:
        return Text::tr("Rotate");
    case Role::NewCorner:
        return document.find(handle.actor)->as<Link>() ? Text::tr("Drag to add a landing")
                                                       : Text::tr("Drag to add a corner");
    case Role::Velocity:
        return Text::tr("Velocity");
    case Role::Radius:
        return Text::tr("Radius");
    case Role::Width:
        return Text::tr("Width");
    case Role::Aim:
        return Text::tr("Looks at");
    case Role::Lens:
        return Text::tr("Lens");
    case Role::Facing:
        return Text::tr("Facing");
    case Role::Switch:
        return Text::tr("Click to open or shut it now");
    case Role::PathEnd:
    case Role::Bend:
        return Text::tr("Drag to bend the path");
    default:
        return {};
    }
}

Qt::CursorShape cursorFor(const Handle& handle) {
    if (handle.role != Role::Resize)
        return Qt::PointingHandCursor;
    if (handle.side.x == 0 || handle.side.y == 0)
        return handle.side.x == 0 ? Qt::SizeVerCursor : Qt::SizeHorCursor;
    return handle.side.x == handle.side.y ? Qt::SizeBDiagCursor : Qt::SizeFDiagCursor;
}

} // namespace throng::ui
