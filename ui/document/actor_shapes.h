#pragma once

// Actors of every kind as shapes: to measure, to pick and to transform.

#include "core/scene/actor_parts.h"

#include <functional>

namespace throng::ui {

/// What an actor is outlined, picked and handled by. A cue and a level have none.
using Shape = std::variant<std::monostate, Circle, const Polygon*, const Wall*, const Segment*,
                           const Underlay*, const Link*>;
Shape shapeOf(const Actor& actor);

/// The body of a person or of a camera, or a point goal.
std::optional<Circle> circleOf(const Actor& actor);

const Wall* wallOf(const Actor& actor);

/// That of a door or a counting line, else null.
const Segment* spanOf(const Actor& actor);
Segment* spanOf(Actor& actor);

/// Of a wall or a door, else 0.
double thicknessOf(const Actor& actor);

/// The lists of corners that can be edited: a polygon's outline and holes, or a wall's line.
std::vector<const Ring*> ringsOf(const Actor& actor);
std::vector<Ring*> ringsOf(Actor& actor);

/// Calls `visit` for each side of the actor's polygon, of its wall's line or of a link's outline, or for its
/// span.
void forEachEdge(const Actor& actor, const std::function<void(const Segment&)>& visit);

/// Walls count by their lines, which is what snaps. A cue has an empty box.
Box boundsOf(const Actor& actor);
Box boundsOf(std::span<const Actor> actors);

/// A box in a frame whose x runs along `axis`.
struct OrientedBox {
    Vec2 axis{1, 0};
    Box box;

    Vec2 toLocal(Vec2 point) const { return rotated(point, {axis.x, -axis.y}); }
    Vec2 toWorld(Vec2 point) const { return rotated(point, axis); }
};

/// The box by which actors are resized. That of a single rectangle turns with it.
OrientedBox frameOf(std::span<const Actor> actors);

/// No shape is resized to less than this, in metres.
inline constexpr double leastSize = 0.02;

/// To the micrometre, so that saved scenes hold 0.3 and not 0.30000000000000004, and within
/// the range that they can be read back with.
Vec2 tidied(Vec2 point);

/// Queues, places, spot heights and pinned paths go along.
void move(Actor& actor, Vec2 offset);
void turn(Actor& actor, Vec2 pivot, double radians);

/// Stretches the actor as the frame's box becomes `to`. People keep their size.
void stretch(Actor& actor, const OrientedBox& frame, const Box& to);

/// Sets a number of the property table, as near to `value` as its range allows.
void setWithinRange(Actor& actor, std::string_view key, double value);

} // namespace throng::ui
