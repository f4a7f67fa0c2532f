#pragma once

#include "core/formats/glb/presence.h"
#include "core/formats/glb/thinned_curve.h"
#include "core/simulation/frame.h"

namespace throng::glb {

/// One person's motion, as the keys of a glTF node.
class Track {
public:
    void add(std::int64_t frame, const Pose& pose);

    bool empty() const { return _presence.empty(); }
    const Presence& presence() const { return _presence; }

    /// Positions are taken from the scene's point `origin`.
    Document::Channel translation(double fps, Vec2 origin) const;
    Document::Channel rotation(double fps) const;

private:
    // These leave room for rounding, and for players that blend rotations linearly, within 1 cm and 1 degree.
    ThinnedCurve<2> _position{0.0066};
    ThinnedCurve<1> _heading{0.85, 40};

    Presence _presence;
};

} // namespace throng::glb
