#pragma once

#include "core/analysis/measures.h"
#include "core/simulation/frame.h"

#include <set>

namespace throng {

/// Follows each person from frame to frame, for as long as they are present.
class Journeys {
public:
    /// Someone who still has somewhere to go waits while they are slower than this, in m/s.
    static constexpr double waitingSpeed = 0.2;

    /// Someone stalls while they try to walk and stay within this many metres of one place, for longer
    /// than this many seconds.
    static constexpr double stallReach = 0.5;
    static constexpr double shortestStall = 2;

    /// Whoever goes and is no part of this scene was deleted, and has not arrived.
    explicit Journeys(const Scene& scene);

    /// Takes in a later frame, and returns the strides since the last. They hold until the next call.
    std::span<const Stride> follow(const Frame& frame);

    std::size_t present() const { return _tracks.size(); }
    Outcomes outcomes() const;

private:
    struct Track {
        Pose last;
        ActorId actor = 0; ///< Their own, or their crowd or source.
        Vec2 stallPlace;
        double stallsSince = 0;
        std::optional<double> setOut = {};
        std::optional<double> arrival = {};
        bool hasArrived = false; ///< Perhaps before the measuring began.
        bool wasHurt = false;
        bool wasStuck = false;
    };

    bool isAtLastGoal(const Track& track, const Pose& pose) const;
    Track begin(const Pose& pose, const Frame& frame);
    void advance(Track& track, const Pose& pose, const Frame& frame);
    void noteTrouble(Track& track, const Pose& pose, const Frame& frame);
    void end(Track& track, double time);
    static void addTo(Outcomes& outcomes, const Track& track);

    std::vector<ActorId> _actors;                     ///< In order.
    std::set<std::pair<ActorId, ActorId>> _lastSeats; ///< Actors, or 0 for cues, with their last goals.
    std::optional<double> _time;
    std::vector<Track> _tracks; ///< In the order of the cast.

    std::vector<Stride> _strides;
    Outcomes _outcomes; ///< Without what `addTo` adds for those present.
};

} // namespace throng
