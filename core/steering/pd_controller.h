#pragma once

#include "geometry/vec2.h"

namespace throng {

/// Makes the acceleration that follows a reference point, which moves at the wanted velocity.
class PdController {
public:
    struct Gains {
        double kp = 0;
        double kv = 0;
    };

    /// kp times the position error, plus kv times the velocity error, plus `forces`. The errors are those
    /// at the end of the step, which keeps the loop stable at any gains.
    Vec2 acceleration(Gains gains, Vec2 velocityError, Vec2 forces, double seconds) const {
        const double damping = gains.kv + gains.kp * seconds;
        return (_positionError * gains.kp + velocityError * damping + forces) / (1 + damping * seconds);
    }

    void advance(Vec2 velocityError, double seconds) {
        _positionError = capped(_positionError + velocityError * seconds, leash);
    }

    void reset() { _positionError = {}; }

private:
    /// The reference never gets further ahead than this, so that waiting stores up no push.
    static constexpr double leash = 0.05;

    Vec2 _positionError;
};

} // namespace throng
