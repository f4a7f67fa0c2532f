#pragma once

#include "core/formats/glb/document.h"
#include "core/formats/pose_words.h"
#include "core/formats/spatial/figures.h"
#include "core/formats/spatial/steps.h"
#include "core/formats/spatial/thinned_curve.h"

namespace throng::glb {

/// When a stepped key for this frame falls. Right on the frame it could be rounded to just after, and act
/// late.
inline double stepTimeOf(std::int64_t frame, double fps) {
    return std::max(0.0, static_cast<double>(frame) - 0.5) / fps;
}

/// `size` while present, and 0 while not.
Document::Channel scaleChannel(const spatial::Presence& presence, double fps, const Float3& size = {1, 1, 1});

/// One person's motion, as the keys and the extras of a glTF node.
class Track {
public:
    explicit Track(CastMember member) : _member(std::move(member)) {}

    void enter(std::int64_t frame) { _presence.set(frame, true); }
    void leave(std::int64_t frame) { _presence.set(frame, false); }

    /// `isEdited` if the names of goals may have changed with this frame.
    void add(std::int64_t frame, const Pose& pose, const GoalNames& goals, bool isEdited);

    const CastMember& member() const { return _member; }

    /// Positions are taken from the scene's point `origin`.
    Document::Channel translation(double fps, Vec2 origin) const;
    Document::Channel rotation(double fps) const;
    Document::Channel scale(double fps) const {
        return scaleChannel(_presence, fps, spatial::sizeOf(_member));
    }

    /// Those that they take, and when.
    std::map<spatial::Figure, spatial::Presence> figures() const;

    /// What glTF has no channel for.
    Document::Extras extras() const;

private:
    CastMember _member;

    // These leave room for rounding, and for players that blend rotations linearly, within 1 cm and 1 degree.
    spatial::ThinnedCurve<2> _position{0.0067, 0.95};
    spatial::ThinnedCurve<1> _heading{0.93, 0.95, 30};

    spatial::ThinnedCurve<1> _walked{0.009};
    spatial::ThinnedCurve<1> _speed{0.145};
    std::optional<PoseState> _state;
    spatial::Presence _presence;
    spatial::Steps<Activity> _activity;
    spatial::Steps<std::string> _goal;
    spatial::Steps<int> _injuries;
};

} // namespace throng::glb
