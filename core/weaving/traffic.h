#pragma once

#include "core/tasks/eyelines.h"
#include "core/weaving/track.h"

namespace throng {

/// Where the pinned are at each step of a shot, and the eyelines of its heroes.
class Traffic {
public:
    /// In metres. No gap is told more exactly than that it is so wide.
    static constexpr double widestGap = 0.25;

    /// From step 0 up to but not including `steps`. If it loops, every other step is one of those.
    Traffic(std::int64_t steps, bool loops);

    std::int64_t steps() const { return std::ssize(_moments); }
    bool loops() const { return _loops; }

    /// The last step at which someone on this track is of any concern.
    std::int64_t endOf(const Track& track) const;

    void add(const Track& track);
    void remove(const Track& track);

    /// Adds the eyelines of each camera that has this person as a hero.
    void keepClear(const Track& track, const Scene& scene);

    /// From someone's body to the nearest other, or to what has to stay clear. Negative for an overlap.
    double gapAt(std::int64_t step, const Track::Point& point, ActorId self) const;

private:
    struct Presence {
        Vec2 position;
        float z;
        float radius;
        ActorId id;
    };

    struct Moment {
        mutable std::vector<Presence> people; ///< By x, as far as `sorted`.
        mutable std::size_t sorted = 0;
        std::vector<Eyeline> eyelines;
    };

    void addEyelines(const Camera& camera, const Track& hero);

    /// Negative for a step outside the shot.
    std::int64_t indexOf(std::int64_t step) const;

    std::vector<Moment> _moments;
    bool _loops;
    double _largestRadius = 0;
    std::vector<ActorId> _heroes;
};

} // namespace throng
