#pragma once

#include "core/collision/calendar.h"
#include "core/collision/cell_lists.h"
#include "core/collision/flyer.h"

namespace throng {

/// Flies disks exactly, from one impact to the next in the order of time.
///
/// Each disk has one event: the first that it foresees with a neighbour, a wall or the edge of its cell. An
/// event whose partner has bounced in the meantime is stale, and its owner looks again. A disk's position is
/// brought up to date only when it bounces. Events outlast a step, so a disk that meets nothing costs next
/// to nothing.
class EventSolver {
public:
    /// A steered body that closes in slower than this, in m/s, leans and does not bounce.
    static constexpr double leaningSpeed = 0.5;

    /// Starts anew, for steps of about `seconds`. Flyers are known by their index in the list.
    void load(std::span<const Flyer> flyers, double seconds);

    /// Between two steps: takes on a flyer's new motion and bounce. Its size, mass and drive stay.
    void redirect(FlyerIndex flyer, const Motion& motion, float bounce);

    /// Flies a step, and adds to the log.
    void fly(const Arena& arena, double seconds, FlightLog& log);

    Motion motionOf(FlyerIndex flyer) const {
        return {_origin + _disks[flyer].position, _disks[flyer].velocity};
    }

private:
    /// All that an impact reads of a flyer, in one cache line.
    struct alignas(64) Disk {
        Vec2 position; ///< At `since`, and measured from the origin.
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

    struct Event {
        static constexpr double unknown = -1;

        // Partners that are no flyers.
        static constexpr FlyerIndex wall = ~FlyerIndex{0};
        static constexpr FlyerIndex nextColumn = wall - 1;
        static constexpr FlyerIndex nextRow = wall - 2;

        double time = unknown;
        FlyerIndex partner = 0;
        std::uint32_t detail = 0; ///< The partner's count of bounces, or the wall's id.
    };

    /// Velocity that a wedged flyer cannot use, and gets back at the end of the step.
    struct Pent {
        FlyerIndex flyer;
        Vec2 velocity;
    };

    class Step;

    Vec2 _origin; ///< Near the flyers, so that survey coordinates lose no digits.
    std::vector<Disk> _disks;
    std::vector<float> _bounce;
    std::vector<Event> _events;
    std::vector<std::uint8_t>
        _openCells;          ///< Through how many cells, its own the first, each can meet no wall.
    bool _usesCells = false; ///< A few flyers just look at each other, and no further than the step.
    CellLists _cells;
    CellLists::Scratch _scratch; ///< Without cells, it lists everyone.
    Calendar _calendar;
    std::vector<Pent> _pent;
};

} // namespace throng
