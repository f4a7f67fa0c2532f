#include "core/collision/contact_solver.h"

namespace throng {
namespace {

using Contact = ContactSolver::Contact;

constexpr int slidingSweeps = 60;
constexpr int brakingSweeps = 20;
constexpr double wallTolerance = ContactSolver::tolerance / 4;

/// From this speed on, someone is walking into a contact, and not just standing in it.
constexpr double walkingSpeed = 0.08;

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
                                  std::vector<Contact>& contacts) {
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
                                       double seconds, std::vector<Contact>& contacts) {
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

/// Calls `mend` on each contact, then again on those whose bodies it changed. False if that went on too long.
template <class Mend>
bool ContactSolver::sweepUntilQuiet(std::span<const Contact> contacts, int limit, Mend mend) {
    for (int sweep = 0; sweep < limit; ++sweep) {
        const std::uint32_t previous = _sweep++;
        bool quiet = true;
        for (const Contact& contact : contacts) {
            const BodyIndex other = contact.other == Contact::wall ? contact.body : contact.other;
            if ((sweep == 0 || std::max(_lastChange[contact.body], _lastChange[other]) >= previous) &&
                mend(contact)) {
                _lastChange[contact.body] = _lastChange[other] = _sweep;
                quiet = false;
            }
        }
        if (quiet)
            return true;
    }
    return false;
}

void ContactSolver::resolve(const Bodies& bodies, std::span<const Contact> contacts, double seconds,
                            std::vector<Vec2>& velocities) {
    _lastChange.assign(velocities.size(), 0);
    _sweep = 0;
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
    if (sweepUntilQuiet(contacts, slidingSweeps, slide))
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
    if (!sweepUntilQuiet(contacts, brakingSweeps,
                         [&](const Contact& contact) { return brake(contact, true); }))
        sweepUntilQuiet(contacts, std::numeric_limits<int>::max(),
                        [&](const Contact& contact) { return brake(contact, false); });
}

} // namespace throng
