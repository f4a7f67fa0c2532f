#pragma once

#include "core/navigation/route_map.h"

namespace throng {

/// What a door or an edit has changed from one map to the next, and so which routes still hold.
class FloorChanges {
public:
    /// It keeps both alive. `before` may be null.
    FloorChanges(SharedMap before, SharedMap after);

    /// The same route over the new map. None if something new is near its way, if something that has gone
    /// could have made it shorter, or if it leads on beyond its chart.
    std::optional<Route> carriedOver(const Route& route, ChartIndex chart, const Disk& walker) const;

private:
    struct Changes {
        std::vector<Box> added;
        std::vector<Box> removed;
    };

    SharedMap _before;
    SharedMap _after;
    std::vector<Changes> _byLevel; ///< Empty if more than obstacles have changed.
};

} // namespace throng
