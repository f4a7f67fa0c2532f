#include "core/simulation/directing/cues.h"
#include "core/simulation/directing/doors.h"
#include "core/simulation/directing/groups.h"
#include "core/simulation/directing/pins.h"
#include "core/simulation/directing/venues.h"
#include "core/simulation/stages.h"

namespace throng {

void direct(World& world) {
    soundCues(world);
    announcePins(world);
    keepGroupsTogether(world);
    serveVenues(world);
    if (workDoors(world))
        relayFloor(world);
}

} // namespace throng
