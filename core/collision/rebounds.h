#pragma once

#include "core/collision/flyer.h"

namespace throng {

/// All that an impact reads of a flyer, in one cache line.
struct alignas(64) FlyingDisk {
    Vec2 position; ///< At `since`, and measured from the origin of the flight.
    Vec2 velocity;
    double since = 0;
    double radius = 0;
    double inverseMass = 0;
    std::uint32_t bounces = 0;
    std::uint16_t strain = 0; ///< Rises with each bounce of a step. The guards go by it.
    Drive drive = Drive::Free;
    bool immovable = false; ///< Fixed, or held still for the rest of the step.

    Vec2 positionAt(double time) const { return position + velocity * (time - since); }
};

/// What the impacts of one step do to the disks, with the guards that keep their number finite.
class Rebounds {
public:
    /// A steered body that closes in slower than this, in m/s, leans and does not bounce.
    static constexpr double leaningSpeed = 0.5;

    /// `bounces` are as in `Bodies`, and `restitution` is that of balls.
    Rebounds(std::span<FlyingDisk> disks, std::span<const float> bounces, double restitution, Vec2 origin,
             FlightLog& log)
        : _disks(disks), _bounces(bounces), _restitution(restitution), _origin(origin), _log(log) {}

    void offWall(FlyerIndex flyer, const Segment& wall, double now);
    void apart(FlyerIndex one, FlyerIndex other, double now);

    /// At the end of the step, gives back the velocity that the guards took. Returns from whom.
    std::vector<FlyerIndex> release(double now);

private:
    /// Velocity that a wedged flyer cannot use.
    struct Pent {
        FlyerIndex flyer;
        Vec2 velocity;
    };

    void endLeg(FlyerIndex flyer, double now);
    void addStrain(FlyerIndex flyer, int strain);
    void holdBack(FlyerIndex flyer, Vec2 velocity);
    double ballsPartingSpeed(double closing, int strain) const;
    double partingSpeedOf(FlyerIndex one, FlyerIndex other, double closing) const;

    std::span<FlyingDisk> _disks;
    std::span<const float> _bounces;
    double _restitution;
    Vec2 _origin;
    FlightLog& _log;
    std::vector<Pent> _pent;
};

} // namespace throng
