#pragma once

#include "core/collision/flyer.h"

namespace throng {

/// The bounces of one step, by flyer. Each one's legs are chained from the latest back.
class Trails {
public:
    /// Names a leg, and with it all before it.
    using Mark = std::uint32_t;
    static constexpr Mark start = ~Mark{0};

    /// Follows a flyer's way back in time from its final leg, which no bounce ended.
    class Cursor {
    public:
        Cursor(const Trails& trails, const Leg& finalLeg)
            : _trails(trails), _leg(finalLeg), _before(trails.latestOf(finalLeg.flyer)) {}

        const Leg& leg() const { return _leg; }
        bool isAtFirstLeg() const { return _before == start; }
        double since() const { return isAtFirstLeg() ? 0 : _trails._links[_before].leg.until; }

        void goBack() {
            _leg = _trails._links[_before].leg;
            _before = _trails._links[_before].before;
        }

    private:
        const Trails& _trails;
        Leg _leg;
        Mark _before;
    };

    void clear(std::size_t flyers) {
        for (const Link& link : _links)
            _latest[link.leg.flyer] = start;
        _links.clear();
        _latest.resize(flyers, start);
    }

    void add(const Leg& leg) {
        _links.push_back({leg, _latest[leg.flyer]});
        _latest[leg.flyer] = static_cast<Mark>(_links.size() - 1);
    }

    Mark latestOf(FlyerIndex flyer) const { return _latest[flyer]; }
    bool isBent(FlyerIndex flyer) const { return flyer < _latest.size() && _latest[flyer] != start; }

    /// Forgets the flyer's legs after that one.
    void rewind(FlyerIndex flyer, Mark mark) { _latest[flyer] = mark; }

    Motion motionAt(double time, const Leg& finalLeg) const {
        Cursor cursor(*this, finalLeg);
        while (!cursor.isAtFirstLeg() && cursor.since() > time)
            cursor.goBack();
        return {cursor.leg().positionAt(time), cursor.leg().last.velocity};
    }

    double lengthOf(const Leg& finalLeg) const {
        double sum = 0;
        for (Cursor cursor(*this, finalLeg);; cursor.goBack()) {
            sum += length(cursor.leg().last.velocity) * (cursor.leg().until - cursor.since());
            if (cursor.isAtFirstLeg())
                return sum;
        }
    }

private:
    struct Link {
        Leg leg;
        Mark before;
    };

    std::vector<Link> _links;
    std::vector<Mark> _latest;
};

} // namespace throng
