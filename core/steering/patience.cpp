#include "core/steering/patience.h"

#include <algorithm>

namespace throng {

void Patience::note(const Moment& moment, float seconds, RandomStream& dice) {
    _stalled = moment.heldUp ? _stalled + seconds : 0;
    if (moment.toGo < _record - 0.15) {
        _record = moment.toGo;
        _futile = 0;
        _pressing = 0;
        if (_record < _concededAt - 1)
            _concessions = 0;
        return;
    }
    // Walking back over lost ground is neither progress nor futile.
    _futile = std::min(_futile + (moment.unhindered ? 0 : seconds), moment.othersFutile + seconds);
    _pressing = moment.goesFirst ? _pressing + seconds : std::max(0.0F, _pressing - seconds / 2);
    // Those in the way may be cornered. The dice keep two who wait for each other from conceding in step.
    if (_pressing > 2.5 && dice.uniform() < seconds) {
        ++_concessions;
        _concededAt = _record;
        _pressing = 0;
    }
}

} // namespace throng
