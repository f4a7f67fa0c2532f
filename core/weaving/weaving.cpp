#include "core/weaving/weaving.h"

#include "geometry/portable_math.h"

#include <array>
#include <queue>
#include <utility>

namespace throng {
namespace {

/// In metres: an overlap that a take may have, and the gap that someone keeps who has left their own path.
constexpr double toleratedOverlap = 0.008;
constexpr double leastGap = 0.015;

constexpr int stepsInMove = 10;
constexpr double secondsInMove = stepsInMove * TimeStep::seconds;
constexpr int stepsOfForewarning = 7 * stepsInMove;

/// The pace is counted in so many parts of the path's own, and the drift in units of so many m/s.
constexpr int fullPace = 8;
constexpr double driftUnit = 0.15;
constexpr int mostDrift = 4;

constexpr double longestLag = 8;    ///< Seconds.
constexpr double widestStray = 1.6; ///< Metres.

/// A search takes each move that is left to cost so much. So it runs straight through what is free, and looks
/// further back only as the way on gets dearer. In a dense crowd it has to take what it can get.
constexpr std::array usualMoveCosts{0.45, 1.0, 2.0, 6.0};
constexpr int mostTriedInOnePlace = 5000;
constexpr int mostTriedForEachMove = 250;

/// How far someone is from where their path has them.
struct Departure {
    int lag = 0; ///< In units of the time that a move loses for each part of the pace, at each of its ends.
    int pace = fullPace;
    int stray = 0; ///< To the left, in units that follow from the drift in the same way.
    int drift = 0;

    bool operator==(const Departure&) const = default;

    Departure after(int paceChange, int driftChange) const {
        return {lag + 2 * (fullPace - pace) - paceChange, pace + paceChange, stray + 2 * drift + driftChange,
                drift + driftChange};
    }

    double lagSeconds() const { return lag * secondsInMove / (2 * fullPace); }
    double strayMetres() const { return stray * driftUnit * secondsInMove / 2; }
};

/// The same within a move, in seconds, metres and m/s.
struct Offset {
    double lag;
    double pace;
    double stray;
    double drift;

    Offset(const Departure& from, const Departure& to, int steps) {
        const double share = static_cast<double>(steps) / stepsInMove;
        pace = std::lerp<double>(from.pace, to.pace, share) / fullPace;
        drift = std::lerp<double>(from.drift, to.drift, share) * driftUnit;
        lag = from.lagSeconds() +
              share * secondsInMove * (1 - (pace + static_cast<double>(from.pace) / fullPace) / 2);
        stray = from.strayMetres() + share * secondsInMove * (drift + from.drift * driftUnit) / 2;
    }
};

/// Whether they have less of a gap to a wall than that.
bool hitsWall(const Track::Point& point, const RouteMap& map, double gap) {
    return point.activity != Activity::Seated &&
           !map.chart(point.patch)
                .floor()
                .hasRoom(point.position, std::max(point.radius + gap, point.radius / 2));
}

class Weaver {
public:
    Weaver(const Track& track, const Traffic& traffic, const RouteMap& map, std::int64_t start)
        : _track(track), _traffic(traffic), _map(map), _start(start),
          _longestStride(std::max(1.04 * track.path().topSpeed(), 0.7) * TimeStep::seconds) {
        findLefts();
    }

    std::optional<Path> weave(double usualMoveCost, int earliestLag) {
        _usualMoveCost = usualMoveCost;
        _nodes.clear();
        _open = {};
        _closed.clear();
        offerStarts(earliestLag);
        int triedHere = 0;
        for (int furthest = 0, tried = 0; !_open.empty() && triedHere < mostTriedInOnePlace &&
                                          tried < mostTriedInOnePlace + furthest * mostTriedForEachMove;) {
            const std::uint32_t index = _open.top().second;
            _open.pop();
            const Node node = _nodes[index];
            if (isClosed(node))
                continue;
            ++tried;
            ++triedHere;
            const std::optional<double> squeeze = node.moves > 0 ? squeezeOf(node) : 0;
            if (!squeeze)
                continue;
            if (node.moves > furthest) {
                furthest = node.moves;
                triedHere = 0;
            }
            isClosed(node) = true;
            if (movesLeft(node) <= 0)
                return pathTo(index);
            offerMoves(index, node.cost + *squeeze);
        }
        return std::nullopt;
    }

private:
    struct Node {
        Departure departure;
        int moves;
        std::uint32_t parent;
        double cost;
    };

    /// They turn more gently than the path does, so that a way beside it is smooth.
    void findLefts() {
        const Path& path = _track.path();
        std::vector<Vec2> aheads;
        Vec2 ahead = unit(_track.at(_track.last()).position - _track.at(_track.first()).position, {1, 0});
        for (std::int64_t step = _track.first(); step <= _track.last(); ++step) {
            const std::optional<double> heading = path.at(secondsIn(step)).heading;
            ahead = heading ? directionAt(toRadians(*heading))
                            : unit(_track.at(step + 1).position - _track.at(step).position, ahead);
            aheads.push_back(ahead);
        }
        constexpr std::int64_t reach = 20;
        for (std::int64_t i = 0; i < std::ssize(aheads); ++i) {
            Vec2 sum;
            for (std::int64_t offset = 1 - reach; offset < reach; ++offset)
                sum += aheads[std::clamp<std::int64_t>(i + offset, 0, std::ssize(aheads) - 1)] *
                       static_cast<double>(reach - std::abs(offset));
            _lefts.push_back(leftOf(sum) / (reach * reach));
        }
    }

    std::int64_t stepOf(int moves) const { return _start + std::int64_t{moves} * stepsInMove; }

    double movesLeft(const Node& node) const {
        const double own =
            static_cast<double>(_track.last()) + node.departure.lagSeconds() * TimeStep::perSecond;
        const double end = _track.stays() ? std::max(own, static_cast<double>(_traffic.endOf(_track))) : own;
        return (end - static_cast<double>(stepOf(node.moves))) / stepsInMove;
    }

    /// Departures that are much alike count as one.
    std::vector<bool>::reference isClosed(const Node& node) {
        constexpr int lags = 32;
        constexpr int paces = 4;
        constexpr int strays = 24;
        constexpr int drifts = 5;
        constexpr std::size_t kinds = lags * paces * strays * drifts + 1;
        const Departure& is = node.departure;
        const int kind =
            (((is.lag / 10) * paces + (is.pace + 1) / 3) * strays + (is.stray + 46) / 4) * drifts +
            (is.drift + mostDrift + 1) / 2;
        _closed.resize(std::max(_closed.size(), (node.moves + 1) * kinds));
        return _closed[node.moves * kinds + (is == Departure{} ? 0 : kind + 1)];
    }

    void offer(const Node& node) {
        if (isClosed(node))
            return;
        _open.emplace(node.cost + _usualMoveCost * std::max(0.0, movesLeft(node)), _nodes.size());
        _nodes.push_back(node);
    }

    /// Someone who has yet to be seen may come later, or a little to one side.
    void offerStarts(int earliestLag) {
        const bool isUnseen = _start == _track.first();
        const bool mayWait = isUnseen && (_traffic.loops() || _start != 0);
        for (int lag = mayWait ? earliestLag : 0; lag <= (mayWait ? earliestLag + 96 : 0); lag += 8)
            for (int stray = isUnseen ? -24 : 0; stray <= (isUnseen ? 24 : 0); stray += 4) {
                const Departure departure{.lag = lag, .stray = stray};
                if (stray == 0 || isOpenTo(pointAt(_start, {{.stray = stray}, {.stray = stray}, 0})))
                    offer({departure, 0, 0, squared(departure.strayMetres())});
            }
    }

    bool isOpenTo(const Track::Point& point) const {
        const Track::Point& own = _track.at(_start);
        return _map.chart(own.patch).floor().isOpen(own.position, point.position, 1e-3);
    }

    void offerMoves(std::uint32_t parent, double cost) {
        const Node from = _nodes[parent];
        for (const int paceChange : {0, -1, 1, -3, 3})
            for (const int driftChange : {0, -1, 1, -2, 2}) {
                const Departure next = from.departure.after(paceChange, driftChange);
                if (next.pace < 0 || next.pace > fullPace + 1 || std::abs(next.drift) > mostDrift ||
                    next.lag < 0 || next.lagSeconds() > longestLag ||
                    std::abs(next.strayMetres()) > widestStray)
                    continue;
                const double jolt = 0.06 * squared(paceChange) + 0.06 * squared(driftChange);
                const double oddness = 0.03 * squared(fullPace - next.pace) + 0.02 * squared(next.drift);
                const double distance =
                    0.25 * squared(next.strayMetres()) + (_traffic.loops() ? 0 : 0.03 * next.lagSeconds());
                offer({next, from.moves + 1, parent, cost + jolt + oddness + distance});
            }
    }

    /// How far along the track someone is, in steps.
    static double progressAt(std::int64_t step, const Offset& offset) {
        return static_cast<double>(step) - offset.lag * TimeStep::perSecond;
    }

    Track::Point pointAt(std::int64_t step, const Offset& offset) const {
        const double progress = std::clamp(progressAt(step, offset), static_cast<double>(_track.first()),
                                           static_cast<double>(_track.last()));
        const auto before = static_cast<std::int64_t>(std::floor(progress));
        const double share = progress - static_cast<double>(before);
        const auto placeAt = [&](std::int64_t i) {
            return _track.at(i).position + _lefts[std::min(i, _track.last()) - _track.first()] * offset.stray;
        };
        Track::Point point = _track.at(before);
        point.position = lerp(placeAt(before), placeAt(before + 1), share);
        point.radius = std::max(point.radius, _track.at(before + 1).radius);
        if (const Building& building = _map.building(); !building.isFlat() && !isInLift(point)) {
            point.patch = building.patchUnder(point.patch, point.position);
            point.z = building.heightAt(point.patch, point.position);
        }
        return point;
    }

    bool isInLift(const Track::Point& point) const {
        return _map.building().shaftAt(point.position, point.z) != nullptr;
    }

    /// A seat, a belt and a lift each take some of the freedom away.
    bool allows(const Track::Point& point, const Offset& offset) const {
        const Linkway* link = _map.building().linkOf(point.patch);
        return !(point.activity == Activity::Seated && std::abs(offset.stray) > 0.02) &&
               !(link != nullptr && link->speed > 0 && offset.pace != 1) &&
               !(isInLift(point) && (offset.lag != 0 || offset.stray != 0));
    }

    /// What the nearness of others adds to the cost of a node's last move. None if it cannot be made.
    std::optional<double> squeezeOf(const Node& node) const {
        const Departure& from = _nodes[node.parent].departure;
        const bool isOwn = from == Departure{} && node.departure == from;
        double squeeze = 0;
        Vec2 later;
        for (int steps = stepsInMove; steps >= 0; --steps) { // most fail at the end
            const std::int64_t step = stepOf(node.moves - 1) + steps;
            const Offset offset(from, node.departure, steps);
            const Track::Point point = isOwn ? _track.at(step) : pointAt(step, offset);
            const Vec2 next = std::exchange(later, point.position);
            if (const double progress = progressAt(step, offset);
                progress <= static_cast<double>(_track.first() - 1) ||
                (progress >= static_cast<double>(_track.last() + 1) && !_track.stays()))
                continue;
            const double gap = _traffic.gapAt(step, point, _track.id());
            // Those who were close in the take cannot part at once.
            const double toWalls = std::abs(offset.stray) < 0.05 ? -toleratedOverlap / 2 : leastGap;
            if (gap < (offset.lag < 0.05 ? toWalls : leastGap) ||
                ((step >= 0 || _traffic.loops() || !isOwn) && hitsWall(point, _map, toWalls)))
                return std::nullopt;
            if (isOwn)
                continue;
            if (!allows(point, offset) ||
                (steps < stepsInMove && distance(point.position, next) > _longestStride))
                return std::nullopt;
            squeeze += 0.8 * squared(Traffic::widestGap - gap);
        }
        return squeeze;
    }

    Path pathTo(std::uint32_t last) const {
        std::vector<Departure> departures(_nodes[last].moves + 1);
        for (std::uint32_t index = last, i = departures.size(); i-- > 0; index = _nodes[index].parent)
            departures[i] = _nodes[index].departure;
        const Path& path = _track.path();
        const bool keepsStart = departures[0] == Departure{};
        std::vector<PathKey> keys;
        std::ranges::copy_if(path.keys(), std::back_inserter(keys), [&](const PathKey& key) {
            return keepsStart && key.time < secondsIn(_start) - instant;
        });
        std::vector<std::pair<double, double>> times; // the path's own, and the new one
        for (std::int64_t step = _start; step <= stepOf(_nodes[last].moves); ++step) {
            const auto move =
                std::min<std::int64_t>((step - _start) / stepsInMove, std::ssize(departures) - 2);
            const Offset offset(departures[move], departures[move + 1],
                                static_cast<int>(step - stepOf(static_cast<int>(move))));
            const double progress = progressAt(step, offset);
            if (progress < static_cast<double>(_track.first()) - 1e-6 ||
                (progress > static_cast<double>(_track.last()) + 1e-6 && !_track.stays()))
                continue;
            times.emplace_back(secondsIn(step) - offset.lag, secondsIn(step));
            keys.push_back(keyAt(step, offset, keys.empty() ? nullptr : &keys.back()));
        }
        return Path(std::move(keys), retimed(path.states(), times), retimed(path.glances(), times));
    }

    PathKey keyAt(std::int64_t step, const Offset& offset, const PathKey* before) const {
        PathKey key = _track.path().at(secondsIn(step) - offset.lag);
        key.time = secondsIn(step);
        if (offset.lag == 0 && offset.stray == 0 && offset.drift == 0 && offset.pace == 1)
            return key;
        const Track::Point point = pointAt(step, offset);
        key.position = point.position;
        if (key.z)
            key.z = point.z;
        if (key.velocity && before != nullptr)
            key.velocity = (key.position - before->position) / (key.time - before->time);
        // The body turns less than the way does.
        const double speed = std::max(0.7, length(key.velocity.value_or(Vec2{})));
        if (key.heading)
            key.heading = std::remainder(*key.heading + 0.8 * toDegrees(angleOf({speed, offset.drift})), 360);
        return key;
    }

    /// Each takes effect at the first step that has got as far as its time.
    template <class Item>
    std::vector<Item> retimed(std::span<const Item> items,
                              std::span<const std::pair<double, double>> times) const {
        std::vector<Item> moved;
        for (Item item : items) {
            const auto reached = std::ranges::lower_bound(times, item.time - sameMoment, {},
                                                          &std::pair<double, double>::first);
            if (item.time >= secondsIn(_start) - sameMoment)
                item.time = (reached != times.end() ? *reached : times.back()).second;
            if (!moved.empty() && moved.back().time >= item.time)
                moved.pop_back();
            moved.push_back(item);
        }
        return moved;
    }

    using Offer = std::pair<double, std::uint32_t>;

    const Track& _track;
    const Traffic& _traffic;
    const RouteMap& _map;
    std::int64_t _start;
    double _longestStride;
    std::vector<Vec2> _lefts; ///< For each point of the track.
    std::vector<Node> _nodes;
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> _open;
    std::vector<bool> _closed;
    double _usualMoveCost = 0;
};

} // namespace

std::optional<std::int64_t> firstClashOf(const Track& track, const Traffic& traffic, const RouteMap& map) {
    for (std::int64_t step = traffic.loops() ? track.first() : std::max<std::int64_t>(track.first(), 0);
         step <= traffic.endOf(track); ++step)
        if (traffic.gapAt(step, track.at(step), track.id()) < -toleratedOverlap ||
            hitsWall(track.at(step), map, -toleratedOverlap))
            return step;
    return std::nullopt;
}

std::optional<Path> woven(const Track& track, const Traffic& traffic, const RouteMap& map) {
    const std::optional<std::int64_t> clash = firstClashOf(track, traffic, map);
    if (!clash)
        return track.path();
    const std::int64_t start =
        traffic.loops() ? track.first() : std::max(track.first(), *clash - stepsOfForewarning);
    if (start >= traffic.endOf(track))
        return std::nullopt;
    Weaver weaver(track, traffic, map, start);
    // What blocks someone on an escalator is escaped only by coming later, which is too far back to be found.
    constexpr int laterEachTime = 40;
    for (int attempt = 0; attempt < std::ssize(usualMoveCosts); ++attempt)
        if (std::optional<Path> path =
                weaver.weave(usualMoveCosts[attempt], traffic.loops() ? attempt * laterEachTime : 0))
            return path;
    return std::nullopt;
}

} // namespace throng
