#pragma once

// What one person sees when they look round. Nobody senses through a wall or a floor.

#include "core/steering/motor.h"
#include "geometry/wall_index.h"

#include <bit>

namespace throng {

struct Observer {
    BodyIndex body = 0;
    Vec2 position;
    double reach = 0; ///< Nobody whose centre is further off is within earshot.
};

/// The people and the walls in view, measured from the observer. It keeps its memory from look to look.
class Sight {
public:
    /// The field of view is a disk of this radius, about a point so far ahead that it holds the observer.
    static constexpr double radius = WallIndex::quickReach;
    static constexpr double focusAhead = 1.25;

    enum Field : std::uint8_t { X, Y, VelocityX, VelocityY, WishX, WishY, Touching, Body, FieldCount };

    std::uint32_t count = 0;
    std::vector<Segment> screens; ///< The walls that face the observer.

    /// One number for each person. A vector load may read past the last.
    const float* column(Field field) const { return _columns.data() + field * _capacity; }

    Vec2 offsetOf(std::uint32_t seen) const { return {column(X)[seen], column(Y)[seen]}; }
    Vec2 velocityOf(std::uint32_t seen) const { return {column(VelocityX)[seen], column(VelocityY)[seen]}; }
    BodyIndex bodyOf(std::uint32_t seen) const { return std::bit_cast<BodyIndex>(column(Body)[seen]); }

    /// The distance from one column to the next.
    std::size_t capacity() const { return _capacity; }

    /// Counts in up to a vector of people more, and returns where they go in the first column.
    float* append(std::size_t more) {
        if (count + 2 * CrowdView::padding > _capacity)
            grow();
        count += more;
        return &_columns[count - more];
    }

private:
    void grow();

    std::size_t _capacity = 80;
    std::vector<float> _columns = std::vector<float>(FieldCount * _capacity);
};

/// Looks in the unit direction `gaze`. Returns whether anyone within earshot may be asking for way.
bool look(const CrowdView& view, const WallIndex& walls, const Observer& observer, Vec2 gaze, Sight& sight);

/// The same answer, for someone who stands and has no need to look.
bool hearsCall(const CrowdView& view, const Observer& observer);

/// Lists those in sight and within earshot. Most people have no need to know, most of the time.
std::span<const BodyIndex> listClose(const CrowdView& view, const WallIndex& walls, const Observer& observer,
                                     std::vector<BodyIndex>& memory);

} // namespace throng
