#include "core/collision/rebounds.h"

namespace throng {
namespace {

// Each bounce strains a body, and no body takes more than `stallingStrain` in a step. That bounds the
// events of a step, whatever collapses, is wedged or is squeezed.
constexpr int ballStrain = 1;
constexpr int instantStrain = 16; ///< Of a ball that has flown for less than `instant` seconds.
constexpr int steeredStrain = 32;
constexpr double instant = 1e-6;

constexpr int elasticStrain = 64;    ///< From here on a ball loses no energy, which ends a collapse.
constexpr int wedgedStrain = 960;    ///< It stops rattling between walls, and slides along them.
constexpr int stallingStrain = 1024; ///< It is held still, and others bounce off it.

/// Balls that close in slower than this, in m/s, bounce elastically.
constexpr double creepingSpeed = 1e-3;

/// Steered bodies part at up to this speed however dull they are, so that a knock passes through a crowd in
/// few bounces.
constexpr double partingSpeed = 0.2;

int strainOfBounce(double secondsFlown, bool withBall) {
    return !withBall ? steeredStrain : secondsFlown < instant ? instantStrain : ballStrain;
}

double steeredPartingSpeed(double closing, double bounce) {
    return std::max(closing > Rebounds::leaningSpeed ? closing * bounce : 0, std::min(closing, partingSpeed));
}

} // namespace

/// Brings a flyer up to now, before its velocity changes.
inline void Rebounds::endLeg(FlyerIndex flyer, double now) {
    FlyingDisk& disk = _disks[flyer];
    ++disk.bounces;
    if (disk.since == now && disk.strain > 0) // it has only just bounced
        return;
    disk.position = disk.positionAt(now);
    disk.since = now;
    _log.legs.push_back({flyer, now, {_origin + disk.position, disk.velocity}});
}

inline void Rebounds::addStrain(FlyerIndex flyer, int strain) {
    FlyingDisk& disk = _disks[flyer];
    disk.strain = static_cast<std::uint16_t>(disk.strain + strain);
    if (disk.strain >= stallingStrain) {
        holdBack(flyer, disk.velocity);
        disk.immovable = true;
    }
}

void Rebounds::holdBack(FlyerIndex flyer, Vec2 velocity) {
    _pent.push_back({flyer, velocity});
    _disks[flyer].velocity -= velocity;
}

double Rebounds::ballsPartingSpeed(double closing, int strain) const {
    return strain >= elasticStrain || closing < creepingSpeed ? closing : closing * _restitution;
}

void Rebounds::offWall(FlyerIndex flyer, const Segment& wall, double now) {
    FlyingDisk& disk = _disks[flyer];
    const bool ball = disk.drive == Drive::Free;
    const int strain = strainOfBounce(now - disk.since, ball);
    endLeg(flyer, now);
    const Segment nearby{wall.from - _origin, wall.to - _origin};
    const Vec2 nearest = nearestPoint(nearby, disk.position);
    const Vec2 normal = nearest == nearby.from || nearest == nearby.to
                            ? unit(nearest - disk.position)
                            : leftOf(unit(nearby.from - nearby.to));
    const double closing = std::max(0.0, dot(disk.velocity, normal));
    if (ball && disk.strain >= wedgedStrain)
        holdBack(flyer, normal * closing);
    else
        disk.velocity -= normal * (closing + (ball ? ballsPartingSpeed(closing, disk.strain)
                                                   : steeredPartingSpeed(closing, _bounces[flyer])));
    addStrain(flyer, strain);
}

inline double Rebounds::partingSpeedOf(FlyerIndex one, FlyerIndex other, double closing) const {
    const FlyingDisk& a = _disks[one];
    const FlyingDisk& b = _disks[other];
    if (a.drive != Drive::Free && b.drive != Drive::Free) {
        const auto bounceOf = [&](FlyerIndex flyer) {
            return _disks[flyer].drive == Drive::Steered ? _bounces[flyer] : 0;
        };
        return steeredPartingSpeed(closing, std::max(bounceOf(one), bounceOf(other)));
    }
    const int strain = std::max(a.drive == Drive::Free ? a.strain : 0, b.drive == Drive::Free ? b.strain : 0);
    const auto pushes = [](const FlyingDisk& disk) {
        return disk.drive == Drive::Fixed && disk.velocity != Vec2{};
    };
    if (strain >= elasticStrain && (pushes(a) || pushes(b)))
        return 0; // or a ball that it squeezes would gain speed without end
    return ballsPartingSpeed(closing, strain);
}

void Rebounds::apart(FlyerIndex one, FlyerIndex other, double now) {
    FlyingDisk& a = _disks[one];
    FlyingDisk& b = _disks[other];
    // A giant takes many small hits in a step and is none the worse.
    const auto strainOf = [&](const FlyingDisk& disk, const FlyingDisk& partner) {
        const bool spared = disk.immovable || (disk.radius > 2 * partner.radius && !partner.immovable);
        return spared ? 0
                      : strainOfBounce(now - disk.since, a.drive == Drive::Free || b.drive == Drive::Free);
    };
    const int strainOfOne = strainOf(a, b);
    const int strainOfOther = strainOf(b, a);
    endLeg(one, now);
    endLeg(other, now);
    const Vec2 normal = unit(b.position - a.position);
    if (const double closing = dot(a.velocity - b.velocity, normal); closing > 0) {
        const double yieldOfOne = a.immovable ? 0 : a.inverseMass;
        const double yieldOfOther = b.immovable ? 0 : b.inverseMass;
        const double impulse = (closing + partingSpeedOf(one, other, closing)) / (yieldOfOne + yieldOfOther);
        a.velocity -= normal * (impulse * yieldOfOne);
        b.velocity += normal * (impulse * yieldOfOther);
        _log.hits.push_back({{one, other, _origin + a.position + normal * a.radius}, closing});
    }
    if (strainOfOne > 0)
        addStrain(one, strainOfOne);
    if (strainOfOther > 0)
        addStrain(other, strainOfOther);
}

std::vector<FlyerIndex> Rebounds::release(double now) {
    std::vector<FlyerIndex> released;
    for (const Pent& pent : _pent) {
        FlyingDisk& disk = _disks[pent.flyer];
        endLeg(pent.flyer, now);
        const double speed = std::sqrt(lengthSquared(disk.velocity) + lengthSquared(pent.velocity));
        disk.velocity = unit(disk.velocity + pent.velocity, unit(pent.velocity)) * speed;
        disk.immovable = false;
        released.push_back(pent.flyer);
    }
    _pent.clear();
    return released;
}

} // namespace throng
