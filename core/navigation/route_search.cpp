#include "core/navigation/route_search.h"

#include "core/navigation/turn_queue.h"

namespace throng {
namespace {

enum class Then { Expand, Skip, Stop };

/// Best-first search. It tidies up only what it touched, so a short one is cheap on a large floor.
class Search {
public:
    /// `settle(turn, distance, estimatedTotal)` sees each turn once its distance is final.
    /// The result holds until the next run.
    template <class Estimate, class Settle>
    const std::vector<Visit>& run(const CornerGraph& graph, std::span<const Sightline> starts, double width,
                                  Estimate estimate, Settle settle) {
        reset(graph.turnCount());
        const auto follow = [&](std::span<const Sightline> sightlines, Turn from, Visit so) {
            for (const Sightline& sightline : sightlines) {
                const float reached = so.distance + sightline.length;
                Visit& visit = _visits[sightline.to.index()];
                if (reached >= visit.distance || sightline.width < width)
                    continue;
                if (visit.distance == Visit{}.distance)
                    _touched.push_back(sightline.to);
                visit = {reached, std::min(so.narrowest, sightline.width), from};
                _open.offer(sightline.to, reached + estimate(sightline.to));
            }
        };
        follow(starts, {}, {0, std::numeric_limits<float>::infinity(), {}});
        while (!_open.empty()) {
            const auto [turn, total] = _open.pop();
            const Then then = settle(turn, _visits[turn.index()].distance, total);
            if (then == Then::Stop)
                break;
            if (then == Then::Expand)
                follow(graph.sightlinesFrom(turn), turn, _visits[turn.index()]);
        }
        return _visits;
    }

private:
    void reset(std::size_t turnCount) {
        for (const Turn turn : _touched)
            _visits[turn.index()] = {};
        _touched.clear();
        _visits.resize(turnCount);
        _open.reset(turnCount);
    }

    std::vector<Visit> _visits;
    std::vector<Turn> _touched;
    TurnQueue _open;
};

Search& searchOfThisThread() {
    thread_local Search search;
    return search;
}

/// The route to the nearest spot in plain sight, if that is shorter than `limit`.
std::optional<Route> straightRoute(const CornerGraph& graph, Vec2 from, const Destination& destination,
                                   double limit) {
    std::optional<Route> route;
    for (const Vec2 spot : destination.spots()) {
        if (distance(from, spot) >= limit)
            continue;
        const double width = graph.floor().passage(from, spot, destination.width()).width;
        if (width >= destination.width()) {
            limit = distance(from, spot);
            route = Route{{}, spot, width};
        }
    }
    return route;
}

Vec2 nearestOf(const std::vector<Vec2>& spots, Vec2 point) {
    return *std::min_element(spots.begin(), spots.end(), [&](Vec2 a, Vec2 b) {
        return lengthSquared(a - point) < lengthSquared(b - point);
    });
}

} // namespace

std::optional<Route> searchRoute(const CornerGraph& graph, Vec2 from, const Destination& destination,
                                 const std::function<bool(Turn)>& isKnown) {
    if (destination.spots().empty())
        return std::nullopt;
    std::optional<Route> route = straightRoute(graph, from, destination, infinity);
    double shortest = route ? distance(from, route->end) : infinity;
    Turn last;
    const auto estimate = [&](Turn turn) {
        return static_cast<float>(destination.leastDistanceFrom(graph.cornerOf(turn).position));
    };
    const auto settle = [&](Turn turn, double reached, double total) {
        if (total >= shortest)
            return Then::Stop;
        const Vec2 corner = graph.cornerOf(turn).position;
        const bool known = !isKnown || isKnown(turn);
        const Destination::Leg* leg = known ? destination.legFrom(turn) : nullptr;
        if (!known || leg != nullptr) {
            const Vec2 end = known ? leg->spot : nearestOf(destination.spots(), corner);
            if (reached + distance(corner, end) < shortest) {
                shortest = reached + distance(corner, end);
                last = turn;
                route = Route{{}, end, known ? leg->from.width : infinity};
            }
        }
        return known ? Then::Expand : Then::Skip;
    };
    const std::vector<Visit>& visits = searchOfThisThread().run(
        graph, graph.sightlinesFrom(from, destination.width()), destination.width(), estimate, settle);
    if (!route)
        return route;
    std::vector<Subgoal> subgoals;
    for (Turn turn = last; turn.exists(); turn = visits[turn.index()].previous) {
        subgoals.push_back({turn, static_cast<float>(shortest - visits[turn.index()].distance)});
        route->narrowest = std::min<double>(route->narrowest, visits[turn.index()].narrowest);
    }
    route->stack = SubgoalStack(subgoals);
    return route;
}

RouteTree::RouteTree(const CornerGraph& graph, Destination destination)
    : _destination(std::move(destination)) {
    std::vector<Sightline> starts;
    for (const Destination::Leg& leg : _destination.legs())
        starts.push_back({leg.from.to.reversed(), leg.from.length, leg.from.width});
    _visits = searchOfThisThread().run(
        graph, starts, _destination.width(), [](Turn) { return 0.0F; },
        [](Turn, double, double) { return Then::Expand; });
}

std::optional<Route> RouteTree::routeFrom(const CornerGraph& graph, Vec2 from) const {
    const auto visitOf = [&](Turn turn) -> const Visit& { return _visits[turn.reversed().index()]; };
    const std::optional<Sightline> first = graph.bestSightlineFrom(
        from, _destination.width(), [&](Turn turn) { return visitOf(turn).distance; },
        [&](Vec2 place) { return _destination.leastDistanceFrom(place); });
    const double shortest = first ? first->length + visitOf(first->to).distance : infinity;
    if (auto straight = straightRoute(graph, from, _destination, shortest); straight || !first)
        return straight;
    thread_local std::vector<Subgoal> subgoals;
    subgoals.clear();
    for (Turn turn = first->to;; turn = visitOf(turn).previous.reversed()) {
        subgoals.push_back({turn, visitOf(turn).distance});
        if (!visitOf(turn).previous.exists())
            break;
    }
    std::ranges::reverse(subgoals);
    return Route{SubgoalStack(subgoals), _destination.legFrom(subgoals.front().turn)->spot,
                 std::min(first->width, visitOf(first->to).narrowest)};
}

} // namespace throng
