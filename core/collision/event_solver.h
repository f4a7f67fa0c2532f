#pragma once

#include "core/collision/calendar.h"
#include "core/collision/cell_lists.h"
#include "core/collision/rebounds.h"

namespace throng {

/// Flies disks exactly, from one impact to the next in the order of time.
///
/// Each disk foresees its first impact with a neighbour or a wall, and when it will leave its cell. An impact
/// whose partner has bounced in the meantime is stale, and its owner looks again. A disk's position is
/// brought up to date only when it bounces. Outlooks outlast a step, so a disk that meets nothing costs next
/// to nothing.
class EventSolver {
public:
    /// Starts anew, for steps of about `seconds`. Flyers are known by their index in the list.
    void load(std::span<const Flyer> flyers, double seconds);

    /// Between two steps: takes on a flyer's new motion, bounce and height. Its size, mass, drive and chart
    /// stay.
    void redirect(FlyerIndex flyer, const Motion& motion, float bounce, float height = 0);

    /// Flies a step, and adds to the log.
    void fly(const Arena& arena, double seconds, FlightLog& log);

    Motion motionOf(FlyerIndex flyer) const {
        return {_origin + _disks[flyer].position, _disks[flyer].velocity};
    }

private:
    /// The cells in which a flyer can meet no wall: those nearer to one than a radius, measured in cells.
    struct Clearing {
        std::uint8_t radiusSquared = 0;
        std::int8_t column = 0; ///< Of the flyer, counted from that cell.
        std::int8_t row = 0;

        bool exists() const { return radiusSquared > 0; }

        bool holdsAfter(CellLists::Shift shift) {
            column = static_cast<std::int8_t>(column + shift.right);
            row = static_cast<std::int8_t>(row + shift.up);
            return column * column + row * row < radiusSquared;
        }
    };

    /// What a flyer foresees.
    struct alignas(32) Outlook {
        static constexpr double unknown = -1;
        static constexpr FlyerIndex wall = ~FlyerIndex{0}; ///< As a partner.

        double impact = unknown;
        double crossing = 0; ///< Into the next cell.
        FlyerIndex partner = 0;
        std::uint32_t detail = 0; ///< The partner's count of bounces, or the wall's id.
        std::int16_t right = 0;   ///< The way to the next cell.
        std::int16_t up = 0;
        Clearing clearing;

        double time() const { return std::min(impact, crossing); }
    };

    class Step;

    Vec2 _origin; ///< Near the flyers, so that survey coordinates lose no digits.
    std::vector<FlyingDisk> _disks;
    std::vector<float> _bounce;
    std::vector<Deck> _decks; ///< Empty if all are on the first chart.
    std::vector<Outlook> _outlooks;
    bool _usesCells = false; ///< A few flyers just look at each other, and no further than the step.
    CellLists _cells;
    CellLists::Scratch _scratch;
    Calendar _calendar;
    std::vector<FlyerIndex> _due;
};

} // namespace throng
