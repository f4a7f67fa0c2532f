#include "core/collision/contact_solver.h"

#include "core/threads/parallel.h"
#include "geometry/layers.h"

#include <utility>

namespace throng {
namespace {

using Contact = ContactSolver::Contact;

constexpr int slidingSweeps = 60;
constexpr int brakingSweeps = 21;
constexpr double wallTolerance = ContactSolver::tolerance / 4;

/// From this speed on, someone is walking into a contact, and not just standing in it.
constexpr double walkingSpeed = 0.08;

/// The tiles are swept so often side by side, and then their borders.
constexpr int sweepsInRound = 3;

/// Fewer contacts than this are swept sooner than another thread could take them up.
constexpr std::size_t worthSharing = 1000;

/// Squares of 16 m and four layers, in a pattern that repeats after eight of them.
inline std::size_t tileOf(const Bodies& bodies, BodyIndex body) {
    const auto squareOf = [](double metres, double side) {
        return static_cast<std::size_t>(static_cast<std::int64_t>(metres * (1 / side) + (0x1p32 + 0.37)));
    };
    const std::size_t storeys = squareOf(bodies.height[body], 8 * verticalReach);
    return (squareOf(bodies.position[body].x, 16) + storeys) % 8 +
           (squareOf(bodies.position[body].y, 16) + storeys / 8) % 8 * 8;
}

bool givesWay(const Bodies& bodies, BodyIndex other) {
    return other != Contact::wall && bodies.drive[other] == Drive::Steered;
}

/// How much of the closing speed that is too much the first of two bodies gives up. The heavier gives less.
/// But people who bump into each other stop short, and neither is thrown back, which would look like a jolt.
double ownPartOf(double excess, const Bodies& bodies, const Contact& contact,
                 const std::vector<Vec2>& velocities) {
    const double share =
        bodies.mass[contact.other] / (bodies.mass[contact.body] + bodies.mass[contact.other]);
    const double own = excess * share;
    if (std::abs(share - 0.5) > 0.25) // one is no match for the other
        return own;
    const auto spareSpeedOf = [&](BodyIndex body, Vec2 toward) {
        return dot(bodies.velocity[body], toward) > walkingSpeed
                   ? std::max(0.0, dot(velocities[body], toward))
                   : excess;
    };
    const double most = spareSpeedOf(contact.body, contact.normal);
    const double least = excess - spareSpeedOf(contact.other, -contact.normal);
    return least <= most ? std::clamp(own, least, most) : own;
}

} // namespace

void ContactSolver::constrainPair(const Bodies& bodies, BodyIndex one, BodyIndex other, double seconds,
                                  Contacts& contacts) {
    if (bodies.drive[one] != Drive::Steered)
        std::swap(one, other);
    if (bodies.drive[one] != Drive::Steered || bodies.drive[other] == Drive::Free)
        return;
    const Vec2 offset = bodies.position[other] - bodies.position[one];
    const double touching = bodies.radius[one] + bodies.radius[other];
    const double reach = (bodies.speedLimit[one] + bodies.speedLimit[other]) * seconds;
    if (lengthSquared(offset) < squared(touching + reach))
        contacts.push_back({one, other, unit(offset, {1, 0}), length(offset) - touching});
}

double ContactSolver::constrainToWalls(const Bodies& bodies, const WallIndex& walls, BodyIndex body,
                                       double seconds, Contacts& contacts) {
    const Vec2 position = bodies.position[body];
    const double radius = bodies.radius[body];
    const double reach = radius + bodies.speedLimit[body] * seconds;
    const double range = std::max(reach, WallIndex::quickReach);
    double leastSquared = squared(range);
    walls.forEachCandidate(position, range, [&](WallIndex::Id id) {
        const Vec2 toward = nearestPoint(walls.walls()[id], position) - position;
        leastSquared = std::min(leastSquared, lengthSquared(toward));
        if (lengthSquared(toward) <= squared(reach))
            contacts.push_back({body, Contact::wall, unit(toward), length(toward) - radius});
    });
    return std::sqrt(leastSquared) - radius;
}

void ContactSolver::sortIntoGroups(const Bodies& bodies, std::span<const Contacts> lists) {
    for (Group& tile : _tiles)
        tile.contacts.clear();
    _border.contacts.clear();
    std::size_t count = 0;
    for (const Contacts& list : lists)
        count += list.size();
    for (const Contacts& list : lists) {
        if (count < 4 * worthSharing) {
            _tiles[0].contacts.insert(_tiles[0].contacts.end(), list.begin(), list.end());
            continue;
        }
        for (const Contact& contact : list) {
            const std::size_t tile = tileOf(bodies, contact.body);
            const bool isWithin = contact.other == Contact::wall || tileOf(bodies, contact.other) == tile;
            (isWithin ? _tiles[tile] : _border).contacts.push_back(contact);
        }
    }
}

/// Calls `mend` on each contact whose bodies have changed since the last sweep, for up to a round.
template <class Mend>
void ContactSolver::sweep(Group& group, std::uint64_t firstSweep, Mend mend) {
    for (std::uint64_t now = firstSweep; now < firstSweep + sweepsInRound && !group.isQuiet; ++now) {
        const std::uint64_t previous = std::exchange(group.lastSweep, now);
        bool isQuiet = true;
        for (const Contact& contact : group.contacts) {
            const BodyIndex other = contact.other == Contact::wall ? contact.body : contact.other;
            if (std::max(_lastChange[contact.body], _lastChange[other]) >= previous && mend(contact)) {
                _lastChange[contact.body] = _lastChange[other] = now;
                isQuiet = false;
            }
        }
        group.isQuiet = isQuiet;
    }
}

/// Calls `mend` on each contact, then again on those whose bodies it changed. False if that went on too long.
template <class Mend>
bool ContactSolver::sweepUntilQuiet(const Bodies& bodies, int sweeps, Mend mend) {
    for (Group& tile : _tiles) {
        tile.lastSweep = 0;
        tile.isQuiet = tile.contacts.empty();
    }
    _border.lastSweep = 0;
    for (;; sweeps -= sweepsInRound) {
        std::array<Group*, tileCount> restless;
        std::size_t count = 0;
        std::size_t contacts = 0;
        for (Group& tile : _tiles)
            if (!tile.isQuiet) {
                restless[count++] = &tile;
                contacts += tile.contacts.size();
            }
        if (count == 0 && _border.isQuiet && _border.lastSweep != 0)
            return true;
        if (sweeps <= 0)
            return false;
        forEachJob(count, contacts >= worthSharing,
                   [&](std::size_t i) { sweep(*restless[i], _sweep + 1, mend); });
        _border.isQuiet = false;
        sweep(_border, _sweep + 1 + sweepsInRound, [&](const Contact& contact) {
            if (!mend(contact))
                return false;
            _tiles[tileOf(bodies, contact.body)].isQuiet = _tiles[tileOf(bodies, contact.other)].isQuiet =
                false;
            return true;
        });
        _sweep += std::uint64_t{2} * sweepsInRound;
    }
}

void ContactSolver::resolve(const Bodies& bodies, std::span<const Contacts> lists, double seconds,
                            std::vector<Vec2>& velocities) {
    sortIntoGroups(bodies, lists);
    _lastChange.resize(velocities.size());
    const double rate = 1 / seconds;
    const auto slide = [&](const Contact& contact) {
        const double excess = contact.closingSpeed(velocities) - contact.gap * rate;
        if (excess < wallTolerance / 2 * rate)
            return false;
        const auto push = [&](BodyIndex body, double speed) {
            velocities[body] = capped(velocities[body] + contact.normal * speed, bodies.speedLimit[body]);
        };
        double own = excess;
        if (givesWay(bodies, contact.other)) {
            own = ownPartOf(excess, bodies, contact, velocities);
            push(contact.other, excess - own);
        }
        push(contact.body, -own);
        return true;
    };
    if (sweepUntilQuiet(bodies, slidingSweeps, slide))
        return;

    // In a wedge, sliding converges slowly. Slowing down cannot take anyone into a wall, and stopping always
    // works.
    const auto brake = [&](const Contact& contact, bool gently) {
        const double slack = contact.other == Contact::wall ? wallTolerance : tolerance;
        const double allowed = std::max(0.0, contact.gap + slack) * rate;
        double closing = contact.closingSpeed(velocities);
        if (!givesWay(bodies, contact.other)) // braking is no help against what comes on
            closing = std::min(closing, dot(velocities[contact.body], contact.normal));
        if (closing <= allowed)
            return false;
        const double share = gently ? 0.9 * allowed / closing : 0;
        velocities[contact.body] = velocities[contact.body] * share;
        if (givesWay(bodies, contact.other))
            velocities[contact.other] = velocities[contact.other] * share;
        return true;
    };
    if (!sweepUntilQuiet(bodies, brakingSweeps, [&](const Contact& contact) { return brake(contact, true); }))
        sweepUntilQuiet(bodies, std::numeric_limits<int>::max(),
                        [&](const Contact& contact) { return brake(contact, false); });
}

} // namespace throng
