#pragma once

// Plans where and when a person's feet land. The path is known ahead, so each foot is put where the body will
// be.

#include "core/animation/foot.h"
#include "core/animation/gait.h"
#include "core/scene/random_stream.h"

namespace throng::animation {

/// What the steps make the rest of the body do.
struct Rhythm {
    Wave height; ///< Of the pelvis over the path, in metres.
    Wave sway;   ///< Of the pelvis to the left, in metres.
    Wave lead;   ///< How far the left foot is ahead of the right, in lengths of a leg.
};

/// The share of its length that a leg reaches at most, at which the knee is bent by 6 degrees.
inline constexpr double fullReach = 0.9985;

class Footsteps {
public:
    /// The legs are in metres.
    Footsteps(const std::array<LegShape, 2>& legs, const Gait& gait, std::uint64_t seed,
              Trajectory& trajectory);

    /// After this, all up to that time is final.
    void planFor(double time);

    std::span<const Foot, 2> feet() const { return _feet; }
    const Rhythm& rhythm() const { return _rhythm; }

    /// It rises evenly between landings, and is whole at those of the left foot.
    double stridesAt(double time) const;

    void forgetBefore(double time);

private:
    /// A step with the timing of the gait about it.
    struct Plan {
        int side = 0;
        Step step = {};
        double period = 0;
        double running = 0;
    };

    struct Landing {
        double time;
        double strides;
        int side;
    };

    void putDown();
    void stepOn();
    void considerStarting();
    double cadenceAt(double time);
    double strainOn(int side, double time, const Station& station) const;
    double timeToOverrun(int side, double now, double longest);
    Footprint homeOf(int side, const Station& station, double period) const;
    Footprint placeFor(int side, double land, double period);
    Plan planOf(int side, double lift, double land, double period);
    bool isWorthTaking(const Plan& plan) const;
    void shape(Plan& plan);
    Vec2 detourFor(const Plan& plan) const;
    void take(Plan plan);
    void addRhythmOf(const Plan& plan, double nextLift);
    void addRest(double time);
    double highestPelvisAt(double time, double reach);

    std::array<LegShape, 2> _legs;
    double _legLength;
    Gait _gait;
    RandomStream _random;
    Trajectory& _trajectory;
    std::array<Foot, 2> _feet;
    Rhythm _rhythm;
    Timeline<Landing> _landings;

    std::optional<double> _clock; ///< The last landing, or how far the standing has been planned.
    std::optional<Plan> _last;    ///< Unset while they stand.
};

} // namespace throng::animation
