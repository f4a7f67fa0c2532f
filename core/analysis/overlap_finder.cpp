#include "core/analysis/overlap_finder.h"

namespace throng {

void OverlapFinder::look(const Frame& frame) {
    const auto memberAt = [&](std::uint32_t i) -> const CastMember& {
        return (*frame.cast)[frame.poses[i].member];
    };
    _positions.clear();
    _radii.clear();
    _living.clear();
    for (std::uint32_t i = 0; i < frame.poses.size(); ++i) {
        _positions.push_back(frame.poses[i].position);
        _radii.push_back(memberAt(i).radius);
        if (frame.poses[i].activity != Activity::Dead)
            _living.push_back(i);
    }
    _grid.sort(_positions, _living);

    // The larger of each pair finds the other, so that one giant does not widen everyone's search.
    for (const std::uint32_t one : _grid.order()) {
        const Vec2 place = _positions[one];
        _grid.forEachRun(boxAround(place, 2 * _radii[one]), [&](std::uint32_t first, std::uint32_t end) {
            for (std::uint32_t slot = first; slot < end; ++slot) {
                const std::uint32_t other = _grid.order()[slot];
                const double touching = _radii[one] + _radii[other];
                if (other == one || lengthSquared(_positions[other] - place) >= squared(touching))
                    continue;
                if (const double depth = touching - distance(place, _positions[other]);
                    depth > _worst.size + 1e-9)
                    _worst = {depth,
                              frame.time,
                              lerp(place, _positions[other], 0.5),
                              {memberAt(std::min(one, other)).name, memberAt(std::max(one, other)).name}};
            }
        });
    }
}

} // namespace throng
