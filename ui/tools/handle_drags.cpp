#include "ui/tools/handles.h"

#include "core/scene/path_edits.h"
#include "geometry/portable_math.h"
#include "ui/canvas/drawing.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/links.h"
#include "ui/document/paths.h"
#include "ui/document/text.h"
#include "ui/tools/snapping.h"

namespace throng::ui {
namespace {

/// Balls have no pace to keep to, and this is as fast as the engine promises to follow them.
constexpr double fastestBall = 200;

Ring& ringOf(Actor& actor, const Handle& handle) {
    return handle.ring == Handle::queue ? actor.as<Goal>()->queue : *ringsOf(actor)[handle.ring];
}

bool isOnLine(const Actor& actor, const Handle& handle) {
    return wallOf(actor) || handle.ring == Handle::queue;
}

/// The box with the given sides pulled to a point. It never turns inside out.
Box pulled(Box box, Vec2 side, Vec2 point, bool keepsProportions) {
    const Vec2 before = box.size();
    const Vec2 anchor = box.centre() - Vec2{side.x * before.x, side.y * before.y} / 2;
    Vec2 size{side.x == 0 ? before.x : std::max((point.x - anchor.x) * side.x, leastSize),
              side.y == 0 ? before.y : std::max((point.y - anchor.y) * side.y, leastSize)};
    if (keepsProportions)
        size = before * std::max(side.x == 0 ? 0 : size.x / before.x, side.y == 0 ? 0 : size.y / before.y);
    const Vec2 centre = anchor + Vec2{side.x * size.x, side.y * size.y} / 2;
    return {centre - size / 2, centre + size / 2};
}

Drag resizing(Vec2 side, const Pointer& start, const Snapper& snap) {
    const std::vector<Actor> actors = snap.stage.movableSelection();
    const OrientedBox frame = frameOf(actors);
    const Vec2 half = frame.box.size() / 2;
    const Vec2 grip = frame.toWorld(frame.box.centre() + Vec2{side.x * half.x, side.y * half.y});
    const bool isRigid = actors.size() == 1 && ringsOf(actors[0]).empty();
    return [=](const Pointer& pointer) {
        const Vec2 point = frame.toLocal(snap.carried(grip, start, pointer));
        const Box box = pulled(frame.box, side, point, isRigid || pointer.shift());
        std::vector<Actor> changed = actors;
        for (Actor& actor : changed)
            stretch(actor, frame, box);
        return Proposal{
            {.label = Text::tr("%1 × %2").arg(numberText(box.size().x), metresText(box.size().y))},
            Text::tr("Resize"),
            putting(std::move(changed))};
    };
}

Drag turning(const Pointer& start, const Snapper& snap) {
    const std::vector<Actor> actors = snap.stage.movableSelection();
    const OrientedBox frame = frameOf(actors);
    const Vec2 pivot = frame.toWorld(frame.box.centre());
    return [=](const Pointer& pointer) {
        const double tilt = angleOf(frame.axis);
        const double swept = wrapped(angleOf(pointer.place - pivot) - angleOf(start.place - pivot));
        const double radians = snap.angle(pointer, tilt + swept) - tilt;
        std::vector<Actor> changed = actors;
        for (Actor& actor : changed)
            turn(actor, pivot, radians);
        return Proposal{{.mark = pivot, .label = Text::tr("%1°").arg(numberText(toDegrees(radians), 1))},
                        Text::tr("Rotate"),
                        putting(std::move(changed))};
    };
}

Drag movingCorner(const Handle& handle, const Snapper& snap) {
    return [=, original = *snap.stage.document.find(handle.actor)](const Pointer& pointer) {
        Actor actor = original;
        Ring& ring = ringOf(actor, handle);
        const bool loops = isOnLine(actor, handle) && isLoop(ring);
        const bool isOpen = isOnLine(actor, handle) && !loops;
        if (loops)
            ring.pop_back();
        const std::size_t i = handle.corner;
        if (handle.role == Handle::Role::NewCorner)
            ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(i), Vec2{});
        std::vector<Vec2> neighbours;
        if (!isOpen || i > 0)
            neighbours.push_back(ring[(i + ring.size() - 1) % ring.size()]);
        if (!isOpen || i + 1 < ring.size())
            neighbours.push_back(ring[(i + 1) % ring.size()]);
        ring[i] = neighbours.empty() ? snap(pointer) : snap(pointer, neighbours.front());

        Sketch sketch{.mark = ring[i]};
        for (const Vec2 neighbour : neighbours)
            sketch.lengths.push_back({neighbour, ring[i]});
        if (std::count(neighbours.begin(), neighbours.end(), ring[i]) > 0 ||
            (!isOnLine(actor, handle) && std::abs(signedArea(ring)) < squared(leastSize)))
            return Proposal{sketch};
        if (loops)
            ring.push_back(ring.front());
        refitDoor(actor);
        return Proposal{
            sketch, handle.role == Handle::Role::Corner ? Text::tr("Move Corner") : Text::tr("Insert Corner"),
            putting({actor})};
    };
}

Drag movingEnd(const Handle& handle, const Snapper& snap) {
    return [=, original = *snap.stage.document.find(handle.actor)](const Pointer& pointer) {
        Actor actor = original;
        Segment& span = *spanOf(actor);
        Vec2& end = handle.corner == 0 ? span.from : span.to;
        end = snap(pointer, handle.corner == 0 ? span.to : span.from);
        const Sketch sketch{.lengths = {span}, .mark = end};
        return distance(span.from, span.to) < leastSize
                   ? Proposal{sketch}
                   : Proposal{sketch, Text::tr("Move End"), putting({actor})};
    };
}

Drag changingPlace(const Handle& handle, const Snapper& snap) {
    return [=, original = *snap.stage.document.find(handle.actor)](const Pointer& pointer) {
        Actor actor = original;
        if (auto* area = actor.as<Area>()) {
            const Vec2 position = area->heights[handle.corner].position = snap(pointer);
            return Proposal{{.mark = position}, Text::tr("Move Spot Height"), putting({actor})};
        }
        Place& place = actor.as<Goal>()->places[handle.corner];
        if (handle.role == Handle::Role::Place) {
            place.position = snap(pointer);
            return Proposal{{.mark = place.position}, Text::tr("Move Place"), putting({actor})};
        }
        place.face = std::round(toDegrees(snap.angle(pointer, angleOf(pointer.place - place.position))));
        return Proposal{
            {.label = Text::tr("%1°").arg(*place.face)}, Text::tr("Turn Place"), putting({actor})};
    };
}

Drag bendingPath(const Handle& handle, const Snapper& snap) {
    return [=, original = *snap.stage.document.find(handle.actor)](const Pointer& pointer) {
        Actor actor = original;
        const Path& path = *pathOf(original);
        const PathKey& key = path.keys()[handle.corner];
        actor.as<Agent>()->path = handle.role == Handle::Role::Bend
                                      ? bentAt(path, key.time, pointer.place - key.position)
                                      : bent(path, snap(pointer));
        return Proposal{{}, Text::tr("Bend Path"), putting({actor})};
    };
}

Drag changingPerson(const Handle& handle, const Pointer& start, const Snapper& snap) {
    return [=, original = *snap.stage.document.find(handle.actor)](const Pointer& pointer) {
        Actor actor = original;
        Agent& agent = *actor.as<Agent>();
        const std::optional<Pose> pose = editedPoseOf(snap.stage, actor);
        const Vec2 centre = pose ? pose->position : agent.position;
        if (handle.role == Handle::Role::Velocity) {
            agent.velocity = velocityToward(pointer, agent, centre, snap.stage, snap.options);
            return Proposal{
                {.label = velocityText(agent.velocity)}, Text::tr("Change Velocity"), putting({actor})};
        }
        const Vec2 away = snap.stage.framing.toPlace(handle.pixel) - centre;
        const double radius = agent.radius + dot(pointer.place - start.place, unit(away));
        setWithinRange(actor, "radius", std::round(std::max(radius, 0.05) * 100) / 100);
        return Proposal{{.label = Text::tr("Radius %1").arg(metresText(agent.radius))},
                        Text::tr("Resize"),
                        putting({actor})};
    };
}

} // namespace

Drag dragOf(const Handle& handle, const Pointer& start, const Stage& stage, const ToolOptions& options) {
    const Snapper snap{stage, options, true};
    if (const Actor* actor = stage.document.find(handle.actor); (actor && actor->as<Link>()) ||
                                                                handle.role == Handle::Role::Course ||
                                                                handle.role == Handle::Role::Width)
        return linkDragOf(handle, stage, options);
    switch (handle.role) {
    case Handle::Role::Resize:
        return resizing(handle.side, start, snap);
    case Handle::Role::Turn:
        return turning(start, snap);
    case Handle::Role::Corner:
    case Handle::Role::NewCorner:
        return movingCorner(handle, snap);
    case Handle::Role::End:
        return movingEnd(handle, snap);
    case Handle::Role::Place:
    case Handle::Role::Facing:
        return changingPlace(handle, snap);
    case Handle::Role::PathEnd:
    case Handle::Role::Bend:
        return bendingPath(handle, snap);
    case Handle::Role::Aim:
    case Handle::Role::Lens:
        return cameraDragOf(handle, stage, options);
    case Handle::Role::Switch:
        return {};
    default:
        return changingPerson(handle, start, snap);
    }
}

Vec2 velocityToward(const Pointer& pointer, const Agent& agent, Vec2 centre, const Stage& stage,
                    const ToolOptions& options) {
    const Circle body{centre, agent.radius};
    const Behaviour& behaviour = profileNamed(agent.kind, stage.document.scene().profiles).behaviour;
    const double maxSpeed = behaviour.locomotion == Locomotion::Bounces ? fastestBall : agent.maxSpeed;
    const Framing& framing = stage.framing;
    const double pixels =
        distance(pointer.place, body.centre) * framing.scale - shownRadius(framing, body.radius);
    const double speed = std::clamp(std::round(pixels / arrowScale(framing) * 20) / 20, 0.0, maxSpeed);
    return directionAt(Snapper{stage, options}.angle(pointer, angleOf(pointer.place - body.centre))) * speed;
}

QString velocityText(Vec2 velocity) {
    return Text::tr("%1 m/s at %2°")
        .arg(numberText(length(velocity)), numberText(toDegrees(angleOf(velocity)), 0));
}

std::optional<Actor> withoutCorner(Actor actor, const Handle& corner) {
    const auto eraseFrom = [&](auto& items) {
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(corner.corner));
    };
    if (corner.role == Handle::Role::Place) {
        actor.as<Area>() ? eraseFrom(actor.as<Area>()->heights) : eraseFrom(actor.as<Goal>()->places);
        return actor;
    }
    if (auto* link = actor.as<Link>()) {
        Ring course = courseOf(*link);
        eraseFrom(course);
        setCourse(*link, course);
        return actor;
    }
    Ring& ring = ringOf(actor, corner);
    const bool loops = isOnLine(actor, corner) && isLoop(ring);
    if (loops)
        ring.pop_back();
    eraseFrom(ring);
    if (isOnLine(actor, corner) && !loops ? ring.size() < 2 || ring == Ring(ring.size(), ring[0])
                                          : std::abs(signedArea(ring)) < squared(leastSize))
        return {};
    if (loops)
        ring.push_back(ring.front());
    refitDoor(actor);
    return actor;
}

} // namespace throng::ui
