#include "core/collision/island_solver.h"

#include "core/collision/event_solver.h"
#include "core/collision/impact_time.h"
#include "core/threads/parallel.h"

#include <numeric>

namespace throng {
namespace {

constexpr int mostSlices = 16;

/// Flies those of `flyers` that are `chosen`, alone, from `from` seconds into the step to `until`.
void flyTogether(std::span<const Flyer> flyers, std::span<const FlyerIndex> chosen, const Arena& arena,
                 double from, double until, std::span<Motion> ends, FlightLog& log) {
    thread_local std::vector<Flyer> group;
    thread_local EventSolver solver;
    group.clear();
    for (const FlyerIndex flyer : chosen)
        group.push_back(flyers[flyer]);
    const std::size_t legsBefore = log.legs.size();
    const std::size_t hitsBefore = log.hits.size();
    solver.load(group, until - from);
    solver.fly(arena, until - from, log);
    for (FlyerIndex i = 0; i < chosen.size(); ++i)
        ends[chosen[i]] = solver.motionOf(i);
    for (Leg& leg : std::span(log.legs).subspan(legsBefore)) {
        leg.flyer = chosen[leg.flyer];
        leg.until = std::min(until, from + leg.until);
    }
    for (Hit& hit : std::span(log.hits).subspan(hitsBefore))
        hit.impact = {chosen[hit.impact.one], chosen[hit.impact.other], hit.impact.place};
}

void flyAllTogether(std::span<const Flyer> flyers, const Arena& arena, double from, double until,
                    const IslandSolver::Outcome& outcome) {
    std::vector<FlyerIndex> everyone(flyers.size());
    std::iota(everyone.begin(), everyone.end(), 0);
    FlightLog log;
    flyTogether(flyers, everyone, arena, from, until, outcome.ends, log);
    for (const Leg& leg : log.legs)
        outcome.trails.add(leg);
    outcome.hits.insert(outcome.hits.end(), log.hits.begin(), log.hits.end());
}

} // namespace

class IslandSolver::Slice {
public:
    Slice(IslandSolver& solver, const Arena& arena, double from, double until, const Outcome& outcome)
        : _solver(solver), _flyers(solver._flyers), _members(solver._members), _arena(arena), _from(from),
          _until(until), _outcome(outcome) {}

    /// How often a flyer has been flown in an island, on average.
    double effort() const { return static_cast<double>(_flown) / static_cast<double>(_flyers.size()); }

    /// False, with nothing done, if the islands grow into a continent.
    bool run(std::span<const FlyerIndex> unconstrained) {
        flyStraight(unconstrained);
        for (findMeetings(); joinIslands(); findMeetings()) {
            if (effort() > 2) {
                for (FlyerIndex flyer = 0; flyer < _flyers.size(); ++flyer)
                    _outcome.trails.rewind(flyer, _members[flyer].trailAtStart);
                return false;
            }
            flyIslands();
        }
        for (const auto& [hit, round] : _solver._hits)
            if (_members[hit.impact.one].round == round)
                _outcome.hits.push_back(hit);
        return true;
    }

private:
    Trails::Cursor wayOf(FlyerIndex flyer) const {
        return {_outcome.trails, {flyer, _until, _outcome.ends[flyer]}};
    }

    CellLists::Thing sweepOf(FlyerIndex flyer, const Box& way) const {
        return {way.centre(), _flyers[flyer].radius + std::max(way.size().x, way.size().y) / 2};
    }

    void flyStraight(std::span<const FlyerIndex> unconstrained) {
        _solver._sweeps.resize(_flyers.size());
        forEachBatch(_flyers.size(), [&](std::size_t first, std::size_t end) {
            for (auto flyer = static_cast<FlyerIndex>(first); flyer < end; ++flyer) {
                const Motion& start = _flyers[flyer].motion;
                _outcome.ends[flyer] = {start.position + start.velocity * (_until - _from), start.velocity};
                _members[flyer] = {flyer, flyer, _outcome.trails.latestOf(flyer)};
                Box way{start.position, start.position};
                way.add(_outcome.ends[flyer].position);
                _solver._sweeps[flyer] = sweepOf(flyer, way);
            }
        });
        _solver._cells.lay(_solver._sweeps, 0);
        _solver._hits.clear();
        _solver._suspects.clear();
        auto next = unconstrained.begin();
        for (FlyerIndex flyer = 0; flyer < _flyers.size(); ++flyer) {
            const bool listed = next != unconstrained.end() && *next == flyer;
            if (listed || _outcome.trails.isBent(flyer)) {
                _solver._suspects.push_back(flyer);
                _members[flyer].round = 0;
            }
            if (listed)
                ++next;
        }
    }

    bool waysMeet(FlyerIndex one, FlyerIndex other) const {
        if ((_flyers[one].drive == Drive::Fixed && _flyers[other].drive == Drive::Fixed) ||
            !_flyers[one].deck.meets(_flyers[other].deck))
            return false;
        const double reach = _flyers[one].radius + _flyers[other].radius;
        Trails::Cursor a = wayOf(one);
        Trails::Cursor b = wayOf(other);
        for (double until = _until;;) {
            const double since = std::max({_from, a.since(), b.since()});
            const Pass pass(b.leg().positionAt(since) - a.leg().positionAt(since),
                            b.leg().last.velocity - a.leg().last.velocity, reach);
            if (pass.timeToTouch() <= until - since)
                return true;
            if (since == _from)
                return false;
            (a.since() > b.since() ? a : b).goBack();
            until = since;
        }
    }

    void findMeetingsOf(FlyerIndex flyer, std::vector<Meeting>& meetings) const {
        thread_local CellLists::Scratch scratch;
        const CellLists::Thing& sweep = _solver._sweeps[flyer];
        const auto overlaps = [&](FlyerIndex other) {
            const CellLists::Thing& theirs = _solver._sweeps[other];
            const Vec2 offset = theirs.centre - sweep.centre;
            return std::max(std::abs(offset.x), std::abs(offset.y)) <= sweep.extent + theirs.extent;
        };
        for (const FlyerIndex other :
             _solver._cells.near(boxAround(sweep.centre, sweep.extent), scratch, overlaps)) {
            const bool looksToo = _members[other].round == _round;
            if ((other > flyer || !looksToo) && _members[other].parent != _members[flyer].parent &&
                waysMeet(flyer, other))
                meetings.emplace_back(flyer, other);
        }
        const Flyer& self = _flyers[flyer];
        if (_round == 0 && firstWallAhead(_arena.enclosures[self.deck.chart], self.drive, self.motion,
                                          self.radius, _until - _from)
                                   .time < infinity)
            meetings.emplace_back(flyer, flyer);
    }

    void findMeetings() {
        const auto& suspects = _solver._suspects;
        _solver._meetingsByBatch.resize(std::max<std::size_t>(1, batchesFor(suspects.size())));
        forEachBatch(suspects.size(), [&](std::size_t first, std::size_t end) {
            auto& meetings = _solver._meetingsByBatch[first / batchSize];
            meetings.clear();
            for (std::size_t i = first; i < end; ++i)
                findMeetingsOf(suspects[i], meetings);
        });
    }

    FlyerIndex islandOf(FlyerIndex flyer) {
        while (_members[flyer].parent != flyer)
            flyer = _members[flyer].parent = _members[_members[flyer].parent].parent;
        return flyer;
    }

    template <class Visit>
    void forEachMemberOf(FlyerIndex island, Visit visit) const {
        visit(island);
        for (FlyerIndex flyer = _members[island].next; flyer != island; flyer = _members[flyer].next)
            visit(flyer);
    }

    /// Lists the islands that have changed, and makes their members the suspects. False if there are none.
    bool joinIslands() {
        for (const auto& batch : _solver._meetingsByBatch)
            for (const Meeting& meeting : batch) {
                const FlyerIndex one = islandOf(meeting.first);
                const FlyerIndex other = islandOf(meeting.second);
                _members[other].parent = one;
                std::swap(_members[one].next, _members[other].next);
            }
        ++_round;
        _solver._islands.clear();
        _solver._suspects.clear();
        for (const auto& batch : _solver._meetingsByBatch)
            for (const Meeting& meeting : batch) {
                if (_members[meeting.first].round == _round)
                    continue;
                const FlyerIndex island = islandOf(meeting.first);
                _solver._islands.push_back(island);
                forEachMemberOf(island, [&](FlyerIndex flyer) {
                    _members[flyer].parent = island;
                    _members[flyer].round = _round;
                    _solver._suspects.push_back(flyer);
                });
            }
        _flown += _solver._suspects.size();
        return !_solver._islands.empty();
    }

    void flyIslands() {
        const auto& islands = _solver._islands;
        _solver._logsByBatch.resize(batchesFor(islands.size()));
        forEachBatch(islands.size(), [&](std::size_t first, std::size_t end) {
            thread_local std::vector<FlyerIndex> members;
            FlightLog& log = _solver._logsByBatch[first / batchSize];
            log.clear();
            for (std::size_t i = first; i < end; ++i) {
                members.clear();
                forEachMemberOf(islands[i], [&](FlyerIndex flyer) {
                    members.push_back(flyer);
                    _outcome.trails.rewind(flyer, _members[flyer].trailAtStart);
                });
                flyTogether(_flyers, members, _arena, _from, _until, _outcome.ends, log);
            }
        });
        for (const FlightLog& log : _solver._logsByBatch) {
            for (const Leg& leg : log.legs)
                _outcome.trails.add(leg);
            for (const Hit& hit : log.hits)
                _solver._hits.emplace_back(hit, _round);
        }
        for (const FlyerIndex flyer : _solver._suspects)
            sweepAnew(flyer);
    }

    void sweepAnew(FlyerIndex flyer) {
        Box way{_flyers[flyer].motion.position, _flyers[flyer].motion.position};
        for (Trails::Cursor cursor = wayOf(flyer);; cursor.goBack()) {
            way.add(cursor.leg().last.position);
            if (cursor.since() <= _from)
                break;
        }
        _solver._sweeps[flyer] = sweepOf(flyer, way);
        _solver._cells.move(flyer, _solver._sweeps[flyer]);
    }

    IslandSolver& _solver;
    std::span<const Flyer> _flyers;
    std::span<Member> _members;
    const Arena& _arena;
    double _from;
    double _until;
    const Outcome& _outcome;
    int _round = 0;
    std::size_t _flown = 0;
};

int IslandSolver::fly(std::span<const Flyer> flyers, std::span<const FlyerIndex> unconstrained,
                      const Arena& arena, double seconds, int slices, const Outcome& outcome) {
    outcome.ends.resize(flyers.size());
    if (flyers.size() <= batchSize) { // too few to share out
        flyAllTogether(flyers, arena, 0, seconds, outcome);
        return 1;
    }
    _flyers.assign(flyers.begin(), flyers.end());
    _members.resize(flyers.size());
    double effort = 0;
    for (int number = 0; number < slices; ++number) {
        if (number > 0)
            for (FlyerIndex flyer = 0; flyer < _flyers.size(); ++flyer)
                _flyers[flyer].motion = outcome.ends[flyer];
        const double from = seconds * number / slices;
        Slice slice(*this, arena, from, seconds * (number + 1) / slices, outcome);
        if (!slice.run(unconstrained)) {
            flyAllTogether(_flyers, arena, from, seconds, outcome);
            return std::min(2 * slices, mostSlices);
        }
        effort += slice.effort() / slices;
    }
    return std::clamp(effort > 1 ? 2 * slices : effort < 0.25 ? slices / 2 : slices, 1, mostSlices);
}

} // namespace throng
