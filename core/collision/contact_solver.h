#pragma once

#include "core/collision/bodies.h"
#include "geometry/wall_index.h"

#include <array>

namespace throng {

/// Keeps the moves of one step from taking bodies into each other or into walls.
///
/// Each thing that a body might meet becomes a constraint: a straight line that touches it. Staying behind
/// that line keeps the body clear for the whole step, however fast it goes, and standing still always does.
/// The exception is a fixed body that comes on: whoever cannot make way for it keeps out of all else.
class ContactSolver {
public:
    /// A constraint between two bodies, or between a body and a wall.
    struct Contact {
        static constexpr BodyIndex wall = ~BodyIndex{0};

        BodyIndex body; ///< A steered one.
        BodyIndex other;
        Vec2 normal; ///< From the body to the other.
        double gap;

        /// How far the two close in along the normal in one second.
        double closingSpeed(const std::vector<Vec2>& velocities) const {
            return dot(velocities[body] - (other == wall ? Vec2{} : velocities[other]), normal);
        }
    };

    using Contacts = std::vector<Contact>;

    /// Bodies overlap by no more than this.
    static constexpr double tolerance = 0.001;

    /// Bodies with no more than this between them touch.
    static constexpr double touchingGap = 2 * tolerance;

    /// Adds the constraint between two bodies if they could reach it in a step of `seconds`, and one is
    /// steered and the other is no ball.
    static void constrainPair(const Bodies& bodies, BodyIndex one, BodyIndex other, double seconds,
                              Contacts& contacts);

    /// Adds the constraints at the walls that a body could reach. Returns a gap within which it has no wall.
    static double constrainToWalls(const Bodies& bodies, const WallIndex& walls, BodyIndex body,
                                   double seconds, Contacts& contacts);

    /// Bends the velocities, without friction, until every constraint of these lists holds. It works on all
    /// threads, and their number makes no difference.
    void resolve(const Bodies& bodies, std::span<const Contacts> lists, double seconds,
                 std::vector<Vec2>& velocities);

private:
    /// The ground is cut into squares, each of which belongs to one of so many tiles.
    static constexpr std::size_t tileCount = 64;

    /// Contacts that are swept together: those within a tile, or all that span two.
    struct Group {
        Contacts contacts;
        std::uint64_t lastSweep = 0;
        bool isQuiet = true;
    };

    void sortIntoGroups(const Bodies& bodies, std::span<const Contacts> lists);

    template <class Mend>
    void sweep(Group& group, std::uint64_t firstSweep, Mend mend);

    template <class Mend>
    bool sweepUntilQuiet(const Bodies& bodies, int sweeps, Mend mend);

    std::array<Group, tileCount> _tiles;
    Group _border;
    std::vector<std::uint64_t> _lastChange; ///< The sweep in which each body's velocity last changed.
    std::uint64_t _sweep = 0;
};

} // namespace throng
