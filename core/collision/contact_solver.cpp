#include "core/collision/contact_solver.h"

namespace throng {
namespace {

using Contact = ContactSolver::Contact;

constexpr int slidingSweeps = 60;
constexpr int brakingSweeps = 20;
constexpr double wallTolerance = ContactSolver::tolerance / 4;

/// How far the bodies close in along the normal in one second.
double closingSpeed(const Contact& contact, const std::vector<Vec2>& velocities) {
    const Vec2 other = contact.other == Contact::wall ? Vec2{} : velocities[contact.other];
    return dot(velocities[contact.body] - other, contact.normal);
}

} // namespace

void ContactSolver::findContacts(const Bodies& bodies, const WallIndex& walls, BodyIndex body,
                                 std::span<const BodyIndex> others, double seconds,
                                 std::vector<Contact>& contacts) {
    const Vec2 position = bodies.position[body];
    const double radius = bodies.radius[body];
    for (const BodyIndex other : others) {
        if (other <= body)
            continue;
        const Vec2 offset = bodies.position[other] - position;
        const double gap = length(offset) - radius - bodies.radius[other];
        if (gap < (bodies.speedLimit[body] + bodies.speedLimit[other]) * seconds)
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

std::uint64_t ContactSolver::resolve(const Bodies& bodies, std::span<const Contact> contacts, double seconds,
                                     std::vector<Vec2>& velocities) {
    _lastChange.assign(velocities.size(), 0);
    _sweep = 0;
    const double rate = 1 / seconds;
    const auto impacts = std::count_if(contacts.begin(), contacts.end(), [&](const Contact& contact) {
        return contact.other != Contact::wall && contact.gap > 2 * tolerance &&
               closingSpeed(contact, velocities) > std::max(impactSpeed, contact.gap * rate);
    });

    const auto slide = [&](const Contact& contact) {
        const double excess = closingSpeed(contact, velocities) - contact.gap * rate;
        if (excess < wallTolerance / 2 * rate)
            return false;
        const auto push = [&](BodyIndex body, double speed) {
            velocities[body] = capped(velocities[body] + contact.normal * speed, bodies.speedLimit[body]);
        };
        double share = 1;
        if (contact.other != Contact::wall) {
            share = bodies.mass[contact.other] / (bodies.mass[contact.body] + bodies.mass[contact.other]);
            push(contact.other, excess * (1 - share));
        }
        push(contact.body, -excess * share);
        return true;
    };
    if (sweepUntilQuiet(contacts, slidingSweeps, slide))
        return impacts;

    // In a wedge, sliding converges slowly. Slowing down cannot take anyone into a wall, and stopping always
    // works.
    const auto brake = [&](const Contact& contact, bool gently) {
        const double slack = contact.other == Contact::wall ? wallTolerance : tolerance;
        const double allowed = std::max(0.0, contact.gap + slack) * rate;
        const double closing = closingSpeed(contact, velocities);
        if (closing <= allowed)
            return false;
        const double share = gently ? 0.9 * allowed / closing : 0;
        velocities[contact.body] = velocities[contact.body] * share;
        if (contact.other != Contact::wall)
            velocities[contact.other] = velocities[contact.other] * share;
        return true;
    };
    if (!sweepUntilQuiet(contacts, brakingSweeps,
                         [&](const Contact& contact) { return brake(contact, true); }))
        sweepUntilQuiet(contacts, std::numeric_limits<int>::max(),
                        [&](const Contact& contact) { return brake(contact, false); });
    return impacts;
}

} // namespace throng
