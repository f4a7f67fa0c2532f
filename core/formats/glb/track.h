#pragma once

#include "core/formats/glb/document.h"
#include "core/formats/pose_words.h"
#include "core/formats/spatial/figures.h"
#include "core/formats/spatial/steps.h"
#include "core/formats/spatial/thinned_curve.h"

namespace throng::glb {

/// When a stepped key for this frame falls. Right on the frame it could be rounded to just after, and act
/// late.
double stepTimeOf(std::int64_t frame, double fps);

/// `size` while present, and 0 while not.
Document::Channel scaleChannel(const spatial::Presence& presence, double fps, const Float3& size = {1, 1, 1});

/// One person's motion, as the keys and the extras of a glTF node.
class Track {
public:
    /// Positions are taken from the scene's point `origin`.
    Document::Channel translation(double fps, Vec2 origin) const;
    Document::Channel rotation(double fps) const;
    Document::Channel scale(double fps, const Float3& size) const {
        return scaleChannel(_presence, fps, size);
    }

    /// Those that they take, and when.
    std::map<spatial::Figure, spatial::Presence> figures(Likeness likeness) const;

    /// What glTF has no channel for.
    Document::Extras extras(const CastMember& member, const Float3& size) const;

private:
    friend class TrackLog;

    std::vector<spatial::Thinner<3>::Key> _position;
    std::vector<spatial::Thinner<1>::Key> _heading, _walked, _speed;
    spatial::Presence _presence;
    spatial::Steps<Activity> _activity;
    spatial::Steps<std::string> _goal;
    spatial::Steps<int> _injuries;
};

/// A track in the making. What is settled of it waits on a spool, so that a million fit in memory.
class TrackLog {
public:
    /// Where a log goes, and how many of its bytes may wait in memory.
    struct Store {
        Spool& spool;
        std::size_t mostHeld;
    };

    void setPresent(const Store& store, std::int64_t frame, bool isPresent);

    /// `isEdited` if the names of goals may have changed with this frame.
    void add(const Store& store, std::int64_t frame, const Pose& pose, const GoalNames& goals, bool isEdited);

    Track read(Spool& spool) const;

private:
    Spool::Text _entries;
    spatial::Thinner<3> _position;
    spatial::Thinner<1> _heading, _walked, _speed;
    std::optional<PoseState> _state;
};

} // namespace throng::glb
