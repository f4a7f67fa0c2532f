#pragma once

#include "core/simulation/frame.h"

namespace throng {

/// A frame in about a fifth of the memory, good to 1 mm, 1 cm/s, 0.1 m/s², 1 degree and 1 cm walked.
class PackedFrame {
public:
    explicit PackedFrame(const Frame& frame);

    Frame unpacked() const;
    std::size_t bytes() const;

private:
    double _time;
    std::shared_ptr<const Cast> _cast;
    std::size_t _count;
    std::vector<ActorId> _shutDoors;
    std::vector<Vec2> _impacts;
    std::vector<ActorId> _impactLevels;
    std::vector<CarPose> _cars;
    std::size_t _numbers; ///< For each pose.

    /// Each holds whole poses. All but the last take the same memory, so that the holes that dropped
    /// frames leave in the heap fit new ones.
    std::vector<std::vector<std::uint8_t>> _pages;
};

/// The likely frame at a time between two others. It holds the people, doors and impacts of the nearer one.
Frame frameBetween(const Frame& earlier, const Frame& later, double time);

} // namespace throng
