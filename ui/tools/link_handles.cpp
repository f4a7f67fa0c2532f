#include "ui/tools/handles.h"

#include "core/scene/limits.h"
#include "geometry/portable_math.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/links.h"
#include "ui/document/text.h"
#include "ui/tools/snapping.h"

namespace throng::ui {
namespace {

/// In pixels.
constexpr double leastFlightForLanding = 44;
constexpr double spiralEndOffset = 9;

constexpr double narrowestOpening = 0.4;

double widthAt(double metres, const Pointer& pointer) {
    const double steps = pointer.isFree() ? 100 : 10;
    return std::max(std::round(metres * steps) / steps, narrowestOpening);
}

Proposal judged(const Stage& stage, const QString& step, const Actor& actor, const QString& label = {}) {
    const Verdict verdict = verdictOn(stage.document, actor);
    return {
        {.label = label.isEmpty() ? verdict.summary : label, .fault = verdict.fault}, step, putting({actor})};
}

Proposal changingDoor(Actor actor, const Handle& handle, const Pointer& pointer, const Snapper& snap) {
    Lift& lift = *actor.as<Lift>();
    if (handle.role == Handle::Role::Course) {
        lift.door = doorOn(lift.shaft, snap(pointer), length(lift.door));
        return judged(snap.stage, Text::tr("Move Door"), actor);
    }
    const Vec2 middle = middleOf(lift.door);
    lift.door = doorOn(lift.shaft, middle, widthAt(2 * distance(pointer.place, middle), pointer));
    return judged(snap.stage, Text::tr("Change Width"), actor, metresText(length(lift.door)));
}

Proposal changingWidth(Actor actor, const Handle& handle, const Pointer& pointer, const Stage& stage) {
    Link& link = *actor.as<Link>();
    const Segment edge = (handle.corner == 0 ? link.from : link.to).edge;
    double width = 2 * std::abs(dot(pointer.place - middleOf(edge), unit(edge.to - edge.from)));
    if (link.spiral)
        width = distance(pointer.place, link.spiral->centre) - distance(edge, link.spiral->centre);
    setWidth(link, widthAt(width, pointer));
    return judged(stage, Text::tr("Change Width"), actor,
                  Text::tr("%1 wide").arg(metresText(length(link.from.edge))));
}

/// It follows the pointer round and round, so it goes on from where it has got to.
Drag winding(Actor original, const Handle& handle, const Snapper& snap) {
    return [=, actor = std::move(original)](const Pointer& pointer) mutable {
        Link& link = *actor.as<Link>();
        if (handle.corner == 0)
            reverse(link);
        const Spiral spiral = *link.spiral;
        const double wanted = snap.angle(pointer, angleOf(pointer.place - spiral.centre));
        const double more = wrapped(wanted - angleOf(middleOf(link.to.edge) - spiral.centre));
        setSweep(link, std::round((spiral.sweep + toDegrees(more)) * 100) / 100);
        if (handle.corner == 0)
            reverse(link);
        return judged(snap.stage, Text::tr("Wind Spiral"), actor,
                      Text::tr("%1°").arg(numberText(link.spiral->sweep, 0)));
    };
}

Proposal changingCourse(Actor actor, const Handle& handle, const Pointer& pointer, const Snapper& snap) {
    Ring course = courseOf(*actor.as<Link>());
    const std::size_t i = handle.corner;
    if (handle.role == Handle::Role::NewCorner)
        course.insert(course.begin() + static_cast<std::ptrdiff_t>(i), Vec2{});
    course[i] = snap(pointer, course[i > 0 ? i - 1 : 1]);
    if (std::adjacent_find(course.begin(), course.end()) != course.end())
        return {};
    setCourse(*actor.as<Link>(), course);
    return judged(snap.stage,
                  handle.role == Handle::Role::Course   ? Text::tr("Move End")
                  : handle.role == Handle::Role::Corner ? Text::tr("Move Landing")
                                                        : Text::tr("Add Landing"),
                  actor);
}

} // namespace

void addLinkHandles(std::vector<Handle>& handles, const Framing& framing, const Actor& actor) {
    const auto add = [&](Handle::Role role, Vec2 place, std::size_t index) {
        handles.push_back({role, framing.toPixel(place), {}, actor.id, 0, index});
    };
    if (const auto* lift = actor.as<Lift>()) {
        add(Handle::Role::Width, lift->door.from, 0);
        add(Handle::Role::Width, lift->door.to, 1);
        add(Handle::Role::Course, middleOf(lift->door), 0);
        return;
    }
    const Link& link = *actor.as<Link>();
    for (std::size_t end = 0; end < 2; ++end) {
        const Segment& edge = (end == 0 ? link.from : link.to).edge;
        for (const Vec2 corner : {edge.from, edge.to})
            if (!link.spiral ||
                distance(corner, link.spiral->centre) > distance(middleOf(edge), link.spiral->centre))
                add(Handle::Role::Width, corner, end);
        if (!link.spiral)
            continue;
        // After a whole turn the two ends are in one place, so each has its handle a little way in.
        const double inward =
            std::copysign(spiralEndOffset, end == 0 ? link.spiral->sweep : -link.spiral->sweep);
        add(Handle::Role::Course,
            middleOf(edge) + leftOf(unit(middleOf(edge) - link.spiral->centre)) * (inward / framing.scale),
            end);
    }
    const Ring course = link.spiral ? Ring() : courseOf(link);
    for (std::size_t i = 0; i < course.size(); ++i) {
        if (i > 0 && distance(course[i - 1], course[i]) * framing.scale >= leastFlightForLanding &&
            link.landings.size() < mostLandings)
            add(Handle::Role::NewCorner, lerp(course[i - 1], course[i], 0.5), i);
        add(i == 0 || i + 1 == course.size() ? Handle::Role::Course : Handle::Role::Corner, course[i], i);
    }
}

Drag linkDragOf(const Handle& handle, const Stage& stage, const ToolOptions& options) {
    const Snapper snap{stage, options, true};
    const Actor& actor = *stage.document.find(handle.actor);
    if (actor.as<Link>() && actor.as<Link>()->spiral && handle.role == Handle::Role::Course)
        return winding(actor, handle, snap);
    return [=](const Pointer& pointer) {
        return actor.as<Lift>()                     ? changingDoor(actor, handle, pointer, snap)
               : handle.role == Handle::Role::Width ? changingWidth(actor, handle, pointer, snap.stage)
                                                    : changingCourse(actor, handle, pointer, snap);
    };
}

} // namespace throng::ui
