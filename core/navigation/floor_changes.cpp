#include "core/navigation/floor_changes.h"

#include <map>
#include <utility>

namespace throng {
namespace {

/// Something new that is no further than this from a walker's side may change how they round a corner.
constexpr double clearOfWay = 1;

/// The bounds of those shapes that are not among the others.
std::vector<Box> boundsOfMissing(std::span<const Polygon> shapes, std::span<const Polygon> others) {
    const auto keyOf = [](const Polygon& shape) {
        const Vec2 centre = boundsOf(shape.outline).centre();
        return std::pair(centre.x, centre.y);
    };
    std::multimap<std::pair<double, double>, const Polygon*> known;
    for (const Polygon& other : others)
        known.emplace(keyOf(other), &other);
    std::vector<Box> missing;
    for (const Polygon& shape : shapes)
        if (const auto [first, end] = known.equal_range(keyOf(shape));
            std::none_of(first, end, [&](const auto& entry) { return *entry.second == shape; }))
            missing.push_back(boundsOf(shape.outline));
    return missing;
}

double reachOf(const Box& box) {
    return length(box.size()) / 2;
}

/// None if the corner is gone.
std::optional<Turn> sameTurnIn(const CornerGraph& graph, const Corner& corner, bool onLeft) {
    std::optional<Turn> turn;
    graph.floor().walls().forEachCandidate(corner.position, 0, [&](WallIndex::Id wall) {
        if (const Corner* found = graph.cornerAtStartOf(wall); found != nullptr &&
                                                               found->position == corner.position &&
                                                               dot(found->outward, corner.outward) > 0.999)
            turn = Turn(static_cast<std::int32_t>(found - graph.corners().data()), onLeft);
    });
    return turn;
}

} // namespace

FloorChanges::FloorChanges(SharedMap before, SharedMap after)
    : _before(std::move(before)), _after(std::move(after)) {
    if (!_before || !_before->isOfSameGround(*_after))
        return;
    for (PatchIndex level = 0; level < _after->obstacles().size(); ++level) {
        const auto& old = _before->obstacles()[level];
        const auto& now = _after->obstacles()[level];
        _byLevel.push_back(old == now ? Changes{}
                                      : Changes{boundsOfMissing(now, old), boundsOfMissing(old, now)});
    }
}

std::optional<Route> FloorChanges::carriedOver(const Route& route, ChartIndex chart,
                                               const Disk& walker) const {
    if (_byLevel.empty() || route.beyond > 0 || route.gate != noGate || route.guessed)
        return std::nullopt;
    const CornerGraph& old = *_before->chart(chart).graph;
    const double toGo = remainingLength(route, old, walker.centre);
    const auto mayShorten = [&](const Box& gone) {
        return distance(walker.centre, gone.centre()) + distance(gone.centre(), route.end) <
               toGo + 2 * (reachOf(gone) + walker.width());
    };
    const std::vector<Vec2> points = pointsOf(route, old, walker.radius);
    const auto isInTheWay = [&](const Box& added) {
        Vec2 from = walker.centre;
        return std::ranges::any_of(points, [&](Vec2 to) {
            return distance({std::exchange(from, to), to}, added.centre()) <
                   reachOf(added) + walker.radius + clearOfWay;
        });
    };
    for (const PatchIndex level : levelsInFloorOf(_after->patchOf(chart), _after->building()))
        if (std::ranges::any_of(_byLevel[level].removed, mayShorten) ||
            std::ranges::any_of(_byLevel[level].added, isInTheWay))
            return std::nullopt;

    std::vector<Subgoal> subgoals(route.stack.begin(), route.stack.end());
    for (Subgoal& subgoal : subgoals) {
        const auto turn =
            sameTurnIn(*_after->chart(chart).graph, old.cornerOf(subgoal.turn), subgoal.turn.onLeft());
        if (!turn)
            return std::nullopt;
        subgoal.turn = *turn;
    }
    Route carried = route;
    carried.stack = SubgoalStack(subgoals);
    return carried;
}

} // namespace throng
