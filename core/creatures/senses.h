#pragma once

// Who can see whom, among those who chase and flee.

#include "core/state/access.h"

namespace throng {

/// The index of the kind that stands for everyone with a person's likeness.
inline constexpr KindIndex anyPerson = 0;

/// Whether `other` is alive and of the kind that `seeker` minds. A kind is not among its own "any person".
inline bool isOfKind(const Instinct& other, KindIndex kind, const Instinct& seeker) {
    return !other.dead && kind != noKind &&
           (other.kind == kind || (kind == anyPerson && other.human && other.kind != seeker.kind));
}

/// The living of each kind that anyone minds, sorted by place. It holds for one step.
class Senses {
public:
    using Few = boost::container::small_vector<BodyIndex, 4>;

    explicit Senses(TaskReader world);

    /// The nearest of a kind within sight, or nobody. Gaps narrower than `width` hide them too.
    BodyIndex nearest(BodyIndex seeker, KindIndex kind, double width = 0) const;

    /// The same for the nearest few, in order.
    Few nearestFew(BodyIndex seeker, KindIndex kind, std::size_t most, double width = 0) const;

    bool sees(BodyIndex seeker, BodyIndex other, double width = 0) const;

    /// Whether the one who was sighted is still there, alive and of that kind.
    bool stillCounts(const Sighting& sighting, BodyIndex seeker, KindIndex kind) const;

private:
    TaskReader _world;
    std::vector<SearchGrid> _grids; ///< By kind.
};

} // namespace throng
