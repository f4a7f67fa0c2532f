// The stage that finds what each body could touch within the step.

#include "core/motion/ordinary.h"
#include "core/motion/stages.h"
#include "core/state/prefetching.h"
#include "core/steering/near_pairs.h"

namespace throng {
namespace {

using Contact = ContactSolver::Contact;

/// The feet of two ordinary bodies that touch differ in height by no more than this.
constexpr double steepestTouch = 1.2;

/// A sleeper is roused so many steps before they would be touched.
constexpr double stepsOfWarning = 3;

/// With fewer than this share awake, each of them looks round, which spares a search among all.
constexpr double fewAwake = 0.15;

/// One batch's work.
class ContactFinder {
public:
    ContactFinder(ContactFinding world, std::size_t batch)
        : _world(world), _bodies(world.bodies()), _contacts(world.contacts().constraints[batch]),
          _meetings(world.contacts().meetings[batch]), _isLayered(world.view().grid.isLayered()),
          _isAnyAsleep(world.isAnyAsleep()), _ordinary(world) {
        _contacts.clear();
        _meetings.clear();
    }

    void addOrdinaryPairs(std::uint32_t firstSlot, std::uint32_t endSlot) {
        thread_local std::vector<std::pair<BodyIndex, BodyIndex>> pairs;
        pairs.clear();
        findNearPairs(_world.view(), firstSlot, endSlot, 2 * _ordinary.stride() + ContactSolver::tolerance,
                      pairs);
        for (const auto& [one, other] : pairs)
            if (!(_isAnyAsleep && _world.isAsleep(one) && _world.isAsleep(other)) && isOrdinary(one) &&
                isOrdinary(other) && (!_isLayered || areInOneLayer(one, other)))
                addPair(one, other);
    }

    /// Those pairs are all within one layer of the grid. Of a pair in two, the lower finds the other, unless
    /// they are asleep.
    void addPairsAcrossLayers(BodyIndex body) {
        if (!_isLayered || !isOrdinary(body))
            return;
        const double height = _bodies.height[body];
        const int own = layerOf(height);
        if (layerOf(height + steepestTouch) != own)
            addPairsIn(own + 1, body, [](BodyIndex) { return true; });
        else if (_isAnyAsleep && layerOf(height - steepestTouch) != own)
            addPairsIn(own - 1, body, [&](BodyIndex other) { return _world.isAsleep(other); });
    }

    /// In place of `addOrdinaryPairs`, for one who is awake.
    void addOwnPairs(BodyIndex body) {
        if (isOrdinary(body))
            addPairsIn(_isLayered ? layerOf(_bodies.height[body]) : 0, body,
                       [&](BodyIndex other) { return other > body || _world.isAsleep(other); });
    }

    /// Of two that are not ordinary, the one that reaches further finds the other. So they look even in their
    /// sleep.
    void addIfExtraordinary(BodyIndex body) {
        if (!isOrdinary(body) && _bodies.drive[body] != Drive::Free)
            addExtraordinaryPairs(body);
    }

    void addExtraordinaryPairs(BodyIndex body) {
        const std::pair own(reachOf(body), body);
        _world.view().forEachNear(
            boxAround(_bodies.position[body], own.first + std::max(own.first, Ordinary::reach)), body,
            [&](BodyIndex other) {
                if (isOrdinary(other) || std::pair(reachOf(other), other) < own)
                    addPair(body, other);
            });
    }

    /// Most are clear of the walls, and know how far they can walk before they have to ask again.
    void addWalls(BodyIndex body) {
        if (isClearOfWalls(body) || _bodies.drive[body] != Drive::Steered)
            return;
        const double gap = ContactSolver::constrainToWalls(_bodies, _world.floorOf(body).walls(), body,
                                                           TimeStep::seconds, _contacts);
        _world.contacts().clearOfWallsUntil[body] = _bodies.walked[body] + gap - ContactSolver::tolerance;
    }

    void prefetchWallsBeside(std::span<const BodyIndex> batch) const {
        thread_local std::array<Vec2, batchSize> places;
        std::size_t count = 0;
        for (const BodyIndex body : batch) {
            places[count] = _bodies.position[body];
            count += isClearOfWalls(body) ? 0 : 1;
        }
        _world.map()->chart(0).floor().walls().prefetchAt({places.data(), count});
    }

    /// Keeps the constraints that are needed, makes walls of the sleepers, and lists who is about to meet.
    void sift() {
        std::size_t kept = 0;
        for (Contact contact : _contacts) {
            const double closing = contact.closingSpeed(_world.intended());
            if (!needsConstraint(_world, contact, closing))
                continue;
            if (contact.other != Contact::wall) {
                if (_world.isAsleep(contact.body))
                    contact = {contact.other, contact.body, -contact.normal, contact.gap};
                if (_world.isAsleep(contact.body) || _bodies.drive[contact.body] != Drive::Steered)
                    continue;
                const bool sleeps = _world.isAsleep(contact.other);
                if (sleeps ? closing > 0 && closing * stepsOfWarning * TimeStep::seconds > contact.gap
                           : closing > _world.settings().impactSpeed)
                    _meetings.push_back(contact);
                if (sleeps)
                    contact.other = Contact::wall;
            }
            _contacts[kept++] = contact;
        }
        _contacts.resize(kept);
    }

private:
    bool isOrdinary(BodyIndex body) const { return _ordinary.includes(body); }

    void addPair(BodyIndex one, BodyIndex other) {
        ContactSolver::constrainPair(_bodies, one, other, TimeStep::seconds, _contacts);
    }

    /// With the ordinary ones of a layer whom `accepts` does.
    void addPairsIn(int layer, BodyIndex body, auto accepts) {
        const CrowdView& view = _world.view();
        const double reach = reachOf(body) + Ordinary::reach;
        const Kinematics& own = view.kinematics[body];
        const auto isNear = [limit = static_cast<std::uint32_t>(reach / Kinematics::resolution) +
                                     1](std::uint32_t one, std::uint32_t other) {
            return one - other + limit <= 2 * limit;
        };
        view.grid.forEachRun(
            SearchGrid::inLayer(boxAround(_bodies.position[body], reach), layer),
            [&](std::uint32_t slot, std::uint32_t end) {
                for (; slot < end; ++slot) {
                    const BodyIndex other = view.body[slot];
                    if (isNear(view.x[slot], own.x) && isNear(view.y[slot], own.y) &&
                        (!_isLayered || (areLevel(_bodies.height[body], _bodies.height[other]) &&
                                         layerOf(_bodies.height[other]) == layer)) &&
                        accepts(other) && isOrdinary(other))
                        addPair(body, other);
                }
            });
    }

    bool areInOneLayer(BodyIndex one, BodyIndex other) const {
        return areLevel(_bodies.height[one], _bodies.height[other]) &&
               layerOf(_bodies.height[one]) == layerOf(_bodies.height[other]);
    }

    bool isClearOfWalls(BodyIndex body) const {
        return _bodies.walked[body] + strideOf(body) < _world.contacts().clearOfWallsUntil[body];
    }

    double strideOf(BodyIndex body) const { return _bodies.speedLimit[body] * TimeStep::seconds; }
    double reachOf(BodyIndex body) const { return _bodies.radius[body] + strideOf(body); }

    ContactFinding _world;
    const Bodies& _bodies;
    ContactSolver::Contacts& _contacts;
    ContactSolver::Contacts& _meetings;
    bool _isLayered;
    bool _isAnyAsleep;
    Ordinary _ordinary;
};

} // namespace

void findContacts(ContactFinding world) {
    const std::size_t count = world.steered().empty() ? 0 : world.present().size();
    const std::size_t awake = std::min(count, world.awake().size());
    const bool areFewAwake = static_cast<double>(awake) < fewAwake * static_cast<double>(count);
    Contacts& contacts = world.contacts();
    contacts.meetings.resize(batchesFor(areFewAwake ? awake : count));
    contacts.constraints.resize(contacts.meetings.size() + 1);
    contacts.constraints.back() = contacts.thresholds;
    contacts.clearOfWallsUntil.resize(world.bodyCount(), -infinity);
    const bool hasWalls = !world.map()->isSingle() || !world.map()->chart(0).floor().walls().walls().empty();
    forEachBatch(areFewAwake ? awake : count, [&](std::size_t first, std::size_t end) {
        ContactFinder finder(world, first / batchSize);
        if (!areFewAwake)
            finder.addOrdinaryPairs(first, end);
        const auto batch =
            std::span(world.awake())
                .subspan(std::min(first, awake), std::min(end, awake) - std::min(first, awake));
        if (outgrowsCache(*world.map()))
            finder.prefetchWallsBeside(batch);
        for (const BodyIndex body : batch) {
            finder.addIfExtraordinary(body);
            if (areFewAwake)
                finder.addOwnPairs(body);
            if (!hasWalls)
                continue;
            finder.addPairsAcrossLayers(body);
            finder.addWalls(body);
        }
        finder.sift();
    });
}

} // namespace throng
