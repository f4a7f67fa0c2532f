#pragma once

#include "core/formats/glb/document.h"
#include "core/formats/glb/thinned_curve.h"
#include "core/simulation/frame.h"

namespace throng::glb {

/// One person's motion, as the keys of a glTF node.
class Track {
public:
    void add(std::int64_t frame, const Pose& pose);

    bool empty() const { return _toggles.empty(); }

    /// Positions are taken from the scene's point `origin`.
    Document::Channel translation(double fps, Vec2 origin) const;
    Document::Channel rotation(double fps) const;

    /// `size` while present and 0 while not, in a file of that many frames. One key if never absent.
    Document::Channel scale(double fps, std::int64_t frames, const Float3& size) const;

private:
    // These leave room for rounding, and for players that blend rotations linearly, within 1 cm and 1 degree.
    ThinnedCurve<2> _position{0.0066};
    ThinnedCurve<1> _heading{0.85, 40};

    std::vector<std::int64_t> _toggles; ///< The first frame present, the first absent, and so on.
};

} // namespace throng::glb
