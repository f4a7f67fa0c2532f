#pragma once

#include "core/formats/glb/document.h"

namespace throng::glb {

/// When a stepped key for this frame falls. Right on the frame it could be rounded to just after, and act
/// late.
inline double stepTimeOf(std::int64_t frame, double fps) {
    return std::max(0.0, static_cast<double>(frame) - 0.5) / fps;
}

/// The frames in which a node is to be seen.
class Presence {
public:
    void add(std::int64_t frame) {
        if (empty() || _toggles.back() != frame)
            _toggles.insert(_toggles.end(), {frame, frame});
        ++_toggles.back();
    }

    bool empty() const { return _toggles.empty(); }

    /// `size` while present and 0 while not, in a file of that many frames. One key if never absent.
    Document::Channel scale(double fps, std::int64_t frames, const Float3& size) const {
        Document::Channel channel{"scale", "STEP"};
        if (_toggles.front() > 0)
            channel.addKey(0, {0, 0, 0});
        for (std::size_t i = 0; i < _toggles.size() && _toggles[i] < frames; ++i) {
            const double present = i % 2 == 0 ? 1 : 0;
            channel.addKey(stepTimeOf(_toggles[i], fps),
                           {size[0] * present, size[1] * present, size[2] * present});
        }
        return channel;
    }

private:
    std::vector<std::int64_t> _toggles; ///< The first frame present, the first absent, and so on.
};

} // namespace throng::glb
