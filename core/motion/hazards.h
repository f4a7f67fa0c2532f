#pragma once

// The few bodies that people have to see from further off than they see each other.

#include "core/state/access.h"
#include "core/steering/evasion.h"

namespace throng {

/// The large, and the fast that stop for nobody, sorted by place. It holds for one step.
class Hazards {
public:
    explicit Hazards(TaskReader world);

    bool empty() const { return _grid.order().empty(); }

    /// No body that comes within `gap` of this one has a greater radius.
    double largestNear(BodyIndex body, double gap) const;

    /// Those in sight that someone at this speed could meet soon, but for one that they seek or that seeks
    /// them.
    std::span<const Hazard> before(BodyIndex body, double speed) const;

private:
    template <class Visit>
    void forEachWithin(BodyIndex body, double gap, Visit visit) const;

    TaskReader _world;
    SearchGrid _grid;
    double _largestOrdinary = 0;
    double _largest = 0;
    double _fastest = 0;
};

} // namespace throng
