#pragma once

// The times that actors hold, as the timeline shows and changes them.

#include "ui/document/document.h"

namespace throng::ui {

struct Marker {
    enum class Role { Cue, Opens, Shuts, Start, End, Arrival, PathStart, PathEnd, CameraKey };

    ActorId actor = 0;
    Role role = Role::Cue;
    double time = 0;
    std::size_t index = 0; ///< Of the door's switch, the stack's entry or the camera's key.
};

std::vector<Marker> markersOf(const Actor& actor);

/// Such as "Gate opens".
QString markerText(const Document& document, const Marker& marker);

/// As near to `time` as the actor's other times allow. The start of a path takes the rest along.
void retime(Actor& actor, const Marker& marker, double time);

/// Does nothing for the ends of a path.
Edit markerRemoved(const Document& document, const Marker& marker);

Edit cueAdded(const Document& document, double time);

/// Adds a switch to each door among `actors`, or takes away the one that it has then.
/// At time 0 it changes how they start.
Edit doorsSwitched(std::vector<Actor> actors, double time);

/// Whether the actor has a goal, and is free to pace the walk there.
bool canArriveOnTime(const Actor& actor);

/// Has each among `actors` reach a goal at that time: the first entry of their stack that names their present
/// goal, if `present` knows one, and else their first.
Edit arrivalsTimed(std::vector<Actor> actors, double time, const std::function<ActorId(ActorId)>& present);

} // namespace throng::ui
