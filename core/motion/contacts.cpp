// The stage that finds what each body could touch within the step.

#include "core/motion/stages.h"
#include "core/state/prefetching.h"
#include "core/steering/near_pairs.h"

namespace throng {
namespace {

using Contact = ContactSolver::Contact;

/// The ordinary are found a vector at a time. They go no further than this in a step...
constexpr double longestOrdinaryStride = 0.11;

/// ...and with it reach no further than this from their centre.
constexpr double ordinaryReach = SearchGrid::adjacency / 2;

/// The feet of two ordinary bodies that touch differ in height by no more than this.
constexpr double steepestTouch = 1.2;

/// One batch's work.
class ContactFinder {
public:
    ContactFinder(ContactFinding world, std::vector<Contact>& contacts)
        : _world(world), _bodies(world.bodies()), _contacts(contacts),
          _isLayered(world.view().grid.isLayered()),
          _stride(std::min(longestOrdinaryStride,
                           1.001 * pushAllowance * world.compiled()->topSpeed() * TimeStep::seconds)) {
        _contacts.clear();
    }

    void addOrdinaryPairs(std::uint32_t firstSlot, std::uint32_t endSlot) {
        thread_local std::vector<std::pair<BodyIndex, BodyIndex>> pairs;
        pairs.clear();
        findNearPairs(_world.view(), firstSlot, endSlot, 2 * _stride + ContactSolver::tolerance, pairs);
        for (const auto& pair : pairs)
            if (isOrdinary(pair.first) && isOrdinary(pair.second) &&
                (!_isLayered || areInOneLayer(pair.first, pair.second)))
                ContactSolver::constrainPair(_bodies, pair.first, pair.second, TimeStep::seconds, _contacts);
    }

    /// Those pairs are all within one layer of the grid. Of a pair in two layers, the lower finds the other.
    void addPairsAbove(BodyIndex body) {
        if (!_isLayered || !isOrdinary(body))
            return;
        const double height = _bodies.height[body];
        const int above = layerOf(height + steepestTouch);
        if (above == layerOf(height))
            return;
        const SearchGrid& grid = _world.view().grid;
        grid.forEachRun(
            SearchGrid::inLayer(boxAround(_bodies.position[body], reachOf(body) + ordinaryReach), above),
            [&](std::uint32_t first, std::uint32_t end) {
                for (const BodyIndex other : std::span(grid.order()).subspan(first, end - first))
                    if (areLevel(height, _bodies.height[other]) && layerOf(_bodies.height[other]) == above &&
                        isOrdinary(other))
                        ContactSolver::constrainPair(_bodies, body, other, TimeStep::seconds, _contacts);
            });
    }

    /// Of two that are not ordinary, the one that reaches further finds the other.
    void addIfExtraordinary(BodyIndex body) {
        if (isOrdinary(body) || _bodies.drive[body] == Drive::Free)
            return;
        const std::pair own(reachOf(body), body);
        _world.view().forEachNear(
            boxAround(_bodies.position[body], own.first + std::max(own.first, ordinaryReach)), body,
            [&](BodyIndex other) {
                if (isOrdinary(other) || std::pair(reachOf(other), other) < own)
                    ContactSolver::constrainPair(_bodies, body, other, TimeStep::seconds, _contacts);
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

private:
    bool areInOneLayer(BodyIndex one, BodyIndex other) const {
        return areLevel(_bodies.height[one], _bodies.height[other]) &&
               layerOf(_bodies.height[one]) == layerOf(_bodies.height[other]);
    }

    bool isClearOfWalls(BodyIndex body) const {
        return _bodies.walked[body] + strideOf(body) < _world.contacts().clearOfWallsUntil[body];
    }

    double strideOf(BodyIndex body) const { return _bodies.speedLimit[body] * TimeStep::seconds; }
    double reachOf(BodyIndex body) const { return _bodies.radius[body] + strideOf(body); }
    bool isOrdinary(BodyIndex body) const {
        return strideOf(body) <= _stride && reachOf(body) < ordinaryReach;
    }

    ContactFinding _world;
    const Bodies& _bodies;
    std::vector<Contact>& _contacts;
    bool _isLayered;
    double _stride;
};

} // namespace

void findContacts(ContactFinding world) {
    const std::size_t count = world.steered().empty() ? 0 : world.present().size();
    world.contacts().byBatch.resize(batchesFor(count));
    world.contacts().clearOfWallsUntil.resize(world.bodyCount(), -infinity);
    forEachBatch(count, [&](std::size_t first, std::size_t end) {
        ContactFinder finder(world, world.contacts().byBatch[first / batchSize]);
        finder.addOrdinaryPairs(first, end);
        const auto batch = std::span(world.present()).subspan(first, end - first);
        if (outgrowsCache(*world.map()))
            finder.prefetchWallsBeside(batch);
        for (const BodyIndex body : batch) {
            finder.addPairsAbove(body);
            finder.addIfExtraordinary(body);
            finder.addWalls(body);
        }
    });
}

} // namespace throng
