#include "core/navigation/route_search.h"

#include <queue>

namespace throng {
namespace {

enum class Then { Expand, Skip, Stop };

/// Best-first search. `settle(turn, estimate)` sees each turn once its distance is final.
template <class Estimate, class Settle>
std::vector<Visit> search(const CornerGraph& graph, std::span<const Link> starts, double width,
                          Estimate estimate, Settle settle) {
    std::vector<Visit> visits(graph.turnCount());
    using Entry = std::tuple<float, Turn, float>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto follow = [&](std::span<const Link> links, Turn from, const Visit& so) {
        for (const Link& link : links) {
            const float reached = so.distance + link.length;
            if (link.width >= width && reached < visits[link.to.index()].distance) {
                visits[link.to.index()] = {reached, std::min(so.narrowest, link.width), from};
                open.emplace(reached + estimate(link.to), link.to, reached);
            }
        }
    };
    follow(starts, {}, {0, std::numeric_limits<float>::infinity(), {}});
    while (!open.empty()) {
        const auto [total, turn, reached] = open.top();
        open.pop();
        const Visit visit = visits[turn.index()];
        const Then then = reached > visit.distance ? Then::Skip : settle(turn, reached, total);
        if (then == Then::Stop)
            break;
        if (then == Then::Expand)
            follow(graph.linksFrom(turn), turn, visit);
    }
    return visits;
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
    const auto visits =
        search(graph, graph.linksFrom(from, destination.width()), destination.width(), estimate, settle);
    for (Turn turn = last; route && turn.exists(); turn = visits[turn.index()].previous) {
        route->stack.push_back({turn, static_cast<float>(shortest - visits[turn.index()].distance)});
        route->narrowest = std::min<double>(route->narrowest, visits[turn.index()].narrowest);
    }
    return route;
}

RouteTree::RouteTree(const CornerGraph& graph, Destination destination)
    : _destination(std::move(destination)) {
    std::vector<Link> starts;
    for (const Destination::Leg& leg : _destination.legs())
        starts.push_back({leg.from.to.reversed(), leg.from.length, leg.from.width});
    _visits = search(
        graph, starts, _destination.width(), [](Turn) { return 0.0F; },
        [](Turn, double, double) { return Then::Expand; });
}

std::optional<Route> RouteTree::routeFrom(const CornerGraph& graph, Vec2 from) const {
    const auto visitOf = [&](Turn turn) -> const Visit& { return _visits[turn.reversed().index()]; };
    Link first;
    double shortest = infinity;
    for (const Link& link : graph.linksFrom(from, _destination.width()))
        if (const double total = link.length + visitOf(link.to).distance; total < shortest) {
            shortest = total;
            first = link;
        }
    if (auto straight = straightRoute(graph, from, _destination, shortest); straight || !first.to.exists())
        return straight;
    Route route{{}, {}, std::min(first.width, visitOf(first.to).narrowest)};
    for (Turn turn = first.to;; turn = visitOf(turn).previous.reversed()) {
        route.stack.push_back({turn, visitOf(turn).distance});
        if (!visitOf(turn).previous.exists())
            break;
    }
    route.end = _destination.legFrom(route.stack.back().turn)->spot;
    std::reverse(route.stack.begin(), route.stack.end());
    return route;
}

} // namespace throng
