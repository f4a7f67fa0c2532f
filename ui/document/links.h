#pragma once

// The shapes of links and lifts, as they are drawn and changed.

#include "core/levels/link_shape.h"
#include "ui/document/document.h"

namespace throng::ui {

/// In plan.
Polygon outlineOf(const Link& link);

/// The middles of its first edge, of its landings and of its last edge.
Ring courseOf(const Link& link);

/// Along a course of two points or more, with edges that are square to it.
Link linkAlong(const Ring& course, double width);

/// Three quarters of a turn counter-clockwise, from the point `rim` of its outer railing. The last quarter
/// is left to step off on, where one stands on another.
Link spiralRound(Vec2 centre, Vec2 rim, double width);

/// Each edge turns with the flight that it ends. Not for a spiral.
void setCourse(Link& link, const Ring& course);

/// About its middle line. A spiral keeps its inner railing.
void setWidth(Link& link, double width);

/// Of a spiral, in degrees. Its last edge moves round.
void setSweep(Link& link, double sweep);

/// Makes its end its start, which turns an escalator round.
void reverse(Link& link);

/// On the side of the shaft that is nearest to the point, and as near to it as fits.
Segment doorOn(const Polygon& shaft, Vec2 near, double width);

/// Brings the door of a lift back onto its shaft, after that has changed. Other actors stay as they are.
void refitDoor(Actor& actor);

/// What a link or a lift would come to.
struct Verdict {
    QString summary;
    QString fault;                  ///< Empty if people can use it.
    std::optional<LinkShape> shape; ///< Of a link.
};

/// `additions` are levels and areas that the scene does not have yet.
Verdict verdictOn(const Document& document, const Actor& actor, std::span<const Actor> additions = {});

} // namespace throng::ui
