#include "core/collision/contact_solver.h"

namespace throng {
namespace {

using Contact = ContactSolver::Contact;

constexpr int slidingSweeps = 60;
constexpr int brakingSweeps = 20;
constexpr double wallTolerance = ContactSolver::tolerance / 4;

bool givesWay(const Bodies& bodies, BodyIndex other) {
    return other != Contact::wall && bodies.drive[other] == Drive::Steered;
}

} // namespace

void ContactSolver::findContacts(const Bodies& bodies, const WallIndex& walls, BodyIndex body,
                                 std::span<const BodyIndex> others, double seconds,
                                 std::vector<Contact>& contacts) {
    const Vec2 position = bodies.position[body];
    const double radius = bodies.radius[body];
    for (const BodyIndex other : others) {
        const bool fixed = bodies.drive[other] == Drive::Fixed;
        if (!fixed && (other <= body || bodies.drive[other] == Drive::Free))
            continue;
        const Vec2 offset = bodies.position[other] - position;
        const double gap = length(offset) - radius - bodies.radius[other];
        // The speed of a fixed body in this step is not known yet.
        if (fixed || gap < (bodies.speedLimit[body] + bodies.speedLimit[other]) * seconds)
            contacts.push_back({body, other, unit(offset, {1, 0}), gap});
    }
    walls.forEachWithin(position, radius + bodies.speedLimit[body] * seconds,
                        [&](WallIndex::Id, Vec2 nearest) {
                            contacts.push_back({body, Contact::wall, unit(nearest - position),
                                                distance(position, nearest) - radius});
                        });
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
        double share = 1;
        if (givesWay(bodies, contact.other)) {
            share = bodies.mass[contact.other] / (bodies.mass[contact.body] + bodies.mass[contact.other]);
            push(contact.other, excess * (1 - share));
        }
        push(contact.body, -excess * share);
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
